"""The local pages. They are static and hold no data: a one-time link gives them a token to fetch it with."""

import mimetypes

from flask import Blueprint, g, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from overshare.api import read_body
from overshare.config import WEB_DIR
from overshare.errors import OvershareError
from overshare.guard import public
from overshare.peers import is_another_user
from overshare.services import Services, services

PAGES = sorted(path.stem for path in WEB_DIR.glob("*.html"))

blueprint = Blueprint("pages", __name__)

# Some Windows registries call scripts plain text, which browsers then refuse to run.
mimetypes.add_type("text/javascript", ".js")


class LinkRequest(BaseModel):
    page: str


class SessionRequest(BaseModel):
    code: str


def one_time_link(services: Services, page: str, client_id: str) -> str:
    if page not in PAGES:
        raise OvershareError(f"There is no such page. Choose one of {', '.join(PAGES)}.")
    return f"{services.config.origin}/{page}#code={services.credentials.links.issue(client_id)}"


@blueprint.get("/")
@public
def home() -> ResponseReturnValue:
    return redirect("/welcome")


@blueprint.get(f"/<any({','.join(PAGES)}):name>")
@public
def page(name: str) -> ResponseReturnValue:
    return send_from_directory(WEB_DIR, f"{name}.html")


@blueprint.get("/static/<path:name>")
@public
def asset(name: str) -> ResponseReturnValue:
    return send_from_directory(WEB_DIR, name)


@blueprint.post("/api/v1/links")
def create_link() -> ResponseReturnValue:
    return {"url": one_time_link(services(), read_body(LinkRequest).page, g.client_id)}


@blueprint.post("/api/v1/sessions")
@public
def open_session() -> ResponseReturnValue:
    if is_another_user(int(request.environ.get("REMOTE_PORT", 0)), services().config.port):
        raise OvershareError("This link belongs to another user of this computer.", code="forbidden", status=403)
    credentials = services().credentials
    opener = credentials.links.redeem(read_body(SessionRequest).code)
    if opener is None:
        raise OvershareError("This link was already used or has expired.", code="unauthorized", status=401)
    return {"token": credentials.sessions.issue(opener)}
