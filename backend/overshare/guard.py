"""All protection of requests. Every route passes through here, and needs a token unless marked `@public`."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, g, request

from overshare.config import HOST
from overshare.credentials import Credentials
from overshare.errors import OvershareError
from overshare.services import Services

MAX_PUBLIC_BODY_BYTES = 4096
EXTENSION_SCHEMES = ("chrome-extension://", "moz-extension://")
RESPONSE_HEADERS = {
    # No inline or remote code, so markup in a post can never run; no framing, so no click can be stolen.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Not `no-referrer`, under which browsers may send our own pages' writes with `Origin: null`.
    "Referrer-Policy": "same-origin",
    # Answers hold drafts and posts, which must not reach the browser's disk cache.
    "Cache-Control": "no-store",
}


def public[View: Callable[..., object]](view: View) -> View:
    """Marks a view that needs no token. It must give nothing away, or check a code of its own."""
    vars(view)["is_public"] = True
    return view


def install_guard(app: Flask, services: Services) -> None:
    @app.before_request
    def admit() -> None:
        environ = request.environ  # Every keystroke comes through here, and `request.headers` is slower.
        _refuse_other_sites(environ, services.config.port)
        endpoint = request.endpoint
        if endpoint is None or hasattr(app.view_functions[endpoint], "is_public"):
            request.max_content_length = MAX_PUBLIC_BODY_BYTES  # Parsed JSON can take thirty times its size in memory.
        else:
            g.client_id = _require_token(environ, services.credentials)

    app.wsgi_app = _with_headers(app.wsgi_app)  # type: ignore[method-assign, assignment]


def _refuse_other_sites(environ: WSGIEnvironment, port: int) -> None:
    host = environ.get("HTTP_HOST", "").lower()
    # DNS rebinding: a site that points its own name at 127.0.0.1 still sends that name as Host.
    if host not in (f"{HOST}:{port}", f"localhost:{port}"):
        raise OvershareError(f"Overshare answers only at {HOST}:{port}.", code="foreign_host", status=403)
    # Request forgery: any page can post here, but the browser names it in Origin.
    origin = environ.get("HTTP_ORIGIN")
    if origin is not None and origin != f"http://{host}" and not origin.startswith(EXTENSION_SCHEMES):
        raise OvershareError("Other websites cannot call Overshare.", code="cross_site", status=403)


def _require_token(environ: WSGIEnvironment, credentials: Credentials) -> str:
    """The id of the client."""
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    version = environ.get("HTTP_X_OVERSHARE_EXTENSION", "")[:32]
    if scheme.lower() == "bearer" and (client_id := credentials.authenticate(token.strip(), version)):
        return client_id
    message = "This needs a valid token: pair the browser, or get one from `overshare token`."
    raise OvershareError(message, code="unauthorized", status=401)


def _with_headers(app: WSGIApplication) -> WSGIApplication:
    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Callable[[bytes], object]:
            others = [header for header in headers if header[0] not in RESPONSE_HEADERS]
            return start_response(status, [*others, *RESPONSE_HEADERS.items()], *error)

        return app(environ, start)

    return respond
