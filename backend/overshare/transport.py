"""Waitress, set up so that nothing a user wrote is ever spooled to disk, and a draft is answered quickly."""

import logging
import socket
import sys
import threading
from typing import cast
from wsgiref.types import WSGIApplication

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ThreadedTaskDispatcher, WSGITask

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
        if self.wrote_header or not (self.complete and self.may_send_body and len(data) == self.content_length):
            super().write(data)
            return
        self.channel.write_soon(self.build_response_header() + data)
        self.wrote_header, self.content_bytes_written = True, len(data)


class _Channel(HTTPChannel):
    parser_class = _Parser
    task_class = _Task


class _NewestFirst(threading.Condition):
    """Wakes the thread that worked last, whose memory is still in the processor's cache."""

    def notify(self, n: int = 1) -> None:
        self._waiters.rotate()  # type: ignore[attr-defined]
        super().notify(n)


def _workers() -> ThreadedTaskDispatcher:
    workers = ThreadedTaskDispatcher()
    workers.queue_cv = _NewestFirst(workers.lock)
    workers.set_thread_count(THREADS)
    return workers


def create_http_server(app: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no news to the user.
    server = create_server(
        app,
        sockets=[listener],
        _dispatcher=_workers(),
        outbuf_overflow=NEVER,
        recv_bytes=64 * 1024,
        ident="overshare",
        clear_untrusted_proxy_headers=False,  # Nothing reads them.
    )
    server = cast(BaseWSGIServer, server)
    server.channel_class = _Channel
    return server
