"""Waitress, set up so that nothing a user wrote is ever spooled to disk, and a draft is answered quickly."""

import logging
import socket
import sys
from typing import cast
from wsgiref.types import WSGIApplication

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from overshare.config import MAX_BODY_BYTES

NEVER = sys.maxsize
THREADS = 8  # More than the six connections of a browser, so a busy page leaves room for drafts.


class _CappedBuffer(OverflowableBuffer):
    """Drops what is past the limit. Waitress would hang up instead, and the sender would never see our 413."""

    def append(self, s: bytes) -> None:
        if len(self) <= MAX_BODY_BYTES:
            super().append(s)


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _CappedBuffer(overflow=NEVER)


class _Task(WSGITask):
    def write(self, data: bytes) -> None:
        """Sends the headers and the body together. Apart, each would wake the client."""
        is_whole_body = self.complete and len(data) == self.content_length
        if self.wrote_header or not is_whole_body or not self.may_send_body:  # type: ignore[attr-defined]
            super().write(data)
            return
        self.channel.write_soon(self.build_response_header() + data)
        self.wrote_header, self.content_bytes_written = True, len(data)


class _Channel(HTTPChannel):
    parser_class = _Parser
    task_class = _Task


def create_http_server(app: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no news to the user.
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        outbuf_overflow=NEVER,
        recv_bytes=64 * 1024,
        channel_request_lookahead=1,  # Lets a slow route see that its client has hung up.
        ident="overshare",
        clear_untrusted_proxy_headers=False,  # Nothing reads them.
    )
    server = cast(BaseWSGIServer, server)
    server.channel_class = _Channel
    return server
