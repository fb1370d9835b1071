"""All protection of requests. Every route passes through here, and needs a token unless marked `@public`."""

from collections.abc import Callable

from flask import Flask, Response, current_app, g, request

from overshare.config import HOST
from overshare.errors import OvershareError
from overshare.services import services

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


def install_guard(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.before_request(_require_token)
    app.after_request(_add_headers)


def _refuse_other_sites() -> None:
    port = services().config.port
    host = request.headers.get("Host", "").lower()
    # DNS rebinding: a site that points its own name at 127.0.0.1 still sends that name as Host.
    if host not in (f"{HOST}:{port}", f"localhost:{port}"):
        raise OvershareError(f"Overshare answers only at {HOST}:{port}.", code="foreign_host", status=403)
    # Request forgery: any page can post here, but the browser names it in Origin.
    origin = request.headers.get("Origin")
    if origin is not None and origin != f"http://{host}" and not origin.startswith(EXTENSION_SCHEMES):
        raise OvershareError("Other websites cannot call Overshare.", code="cross_site", status=403)


def _require_token() -> None:
    if request.endpoint is None or hasattr(current_app.view_functions[request.endpoint], "is_public"):
        request.max_content_length = MAX_PUBLIC_BODY_BYTES  # Parsed JSON can take thirty times its size in memory.
        return
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    version = request.headers.get("X-Overshare-Extension", "")[:32]
    g.client_id = scheme.lower() == "bearer" and services().credentials.authenticate(token.strip(), version)
    if not g.client_id:
        message = "This needs a valid token: pair the browser, or get one from `overshare token`."
        raise OvershareError(message, code="unauthorized", status=401)


def _add_headers(response: Response) -> Response:
    response.headers.update(RESPONSE_HEADERS)
    return response
