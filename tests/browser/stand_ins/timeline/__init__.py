"""X's profile pages: virtualised, paged and rate-limited. Active while a test has set `TIMELINE`."""

import json
from pathlib import Path

from flask import Blueprint, Response, current_app, make_response, request, send_file
from flask.typing import ResponseReturnValue

from tests.browser.stand_ins.timeline.world import World

blueprint = Blueprint("timeline", __name__)
HERE = Path(__file__).parent


@blueprint.before_app_request
def serve() -> ResponseReturnValue | None:
    world: World | None = current_app.config.get("TIMELINE")
    if world is None or request.host != "x.com":
        return None
    if request.path == "/timeline.js":
        return send_file(HERE / "timeline.js")
    if request.path.startswith("/i/api/"):
        return call_api(world, request.path.rsplit("/", 1)[1])
    if request.path == "/favicon.ico":
        return "", 404
    return page(world)


def page(world: World) -> Response:
    user = world.signed_in
    setup = {
        "user": {"id": user.id, "handle": user.handle},
        "operations": world.operations,
        "transport": world.transport,
        "renders": world.renders,
    }
    html = (HERE / "timeline.html").read_text(encoding="utf-8")
    response = make_response(html.replace("SETUP", json.dumps(setup)))
    response.set_cookie("twid", f"u%3D{user.id}")
    response.headers["Cache-Control"] = "no-store"
    response.headers["Content-Security-Policy"] = "script-src 'self'; connect-src 'self'"
    return response


def call_api(world: World, operation: str) -> ResponseReturnValue:
    # Only the page's own script knows this header, as with X's `x-client-transaction-id`.
    if request.headers.get("x-client-transaction-id") != "signed-by-the-page":
        world.foreign_requests.append(operation)
        return "", 404
    if request.method == "POST":
        return world.change(operation, request.get_json()["variables"])
    return world.read(operation, json.loads(request.args["variables"]))
