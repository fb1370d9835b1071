"""The browsers' whole internet: a loopback proxy that answers for the stand-in hosts itself."""

import importlib
import pkgutil
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus

import trustme
from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.browser import stand_ins

HOSTS = ("x.com", "twitter.com", "bsky.app", "mastodon.example")


@dataclass
class Sites:
    app: Flask
    port: int


def create_app() -> Flask:
    app = Flask(__name__, host_matching=True, static_folder=None)
    for module in pkgutil.iter_modules(stand_ins.__path__):
        stand_in = importlib.import_module(f"{stand_ins.__name__}.{module.name}")
        if hasattr(stand_in, "blueprint"):
            app.register_blueprint(stand_in.blueprint)
    return app


@contextmanager
def serve_sites() -> Iterator[Sites]:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(*HOSTS).configure_cert(tls)

    class Handler(WSGIRequestHandler):
        def do_CONNECT(self) -> None:
            if self.path.removesuffix(":443") not in HOSTS:
                self.send_error(HTTPStatus.FORBIDDEN)
                return
            self.send_response(HTTPStatus.OK)
            self.end_headers()
            # Browsers open spare connections and drop them unused.
            with suppress(OSError), tls.wrap_socket(self.connection, server_side=True) as tunnel:
                Handler(tunnel, self.client_address, self.server)
            self.close_connection = True

        def log(self, *_: object) -> None:
            pass

    app = create_app()
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield Sites(app, server.port)
    finally:
        server.shutdown()
