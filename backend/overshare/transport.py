"""Waitress, set up so that nothing a user wrote is ever spooled to disk."""

import logging
import socket
import sys
from typing import cast
from wsgiref.types import WSGIApplication

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server

from overshare.config import MAX_BODY_BYTES

NEVER = sys.maxsize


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


class _Channel(HTTPChannel):
    parser_class = _Parser


def create_http_server(app: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no news to the user.
    server = create_server(
        app,
        sockets=[listener],
        threads=8,  # More than the six connections of a browser, so a busy page leaves room for drafts.
        outbuf_overflow=NEVER,
        recv_bytes=64 * 1024,
        ident="overshare",
        clear_untrusted_proxy_headers=False,  # Nothing reads them.
    )
    server = cast(BaseWSGIServer, server)
    server.channel_class = _Channel
    return server
