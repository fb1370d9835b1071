"""Pairing a browser, proving to it that this is its backend, and listing and revoking who has access."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from overshare import __version__
from overshare.api import read_body
from overshare.credentials import sign
from overshare.errors import OvershareError
from overshare.guard import public
from overshare.services import services

blueprint = Blueprint("pairing", __name__, url_prefix="/api/v1")


class Claim(BaseModel):
    code: str
    browser: str = Field(min_length=1, max_length=64)
    version: str = Field(min_length=1, max_length=32)


class Challenge(BaseModel):
    client_id: str
    nonce: str = Field(min_length=1, max_length=256)


@blueprint.post("/pairing/offers")
def offer() -> ResponseReturnValue:
    if services().config.demo:
        raise OvershareError("This is only a demo. Run `overshare open` to pair.", code="demo", status=409)
    return {"code": services().credentials.offers.issue(g.client_id)}


@blueprint.post("/pairing/claim")
@public
def claim() -> ResponseReturnValue:
    body = read_body(Claim)
    credentials = services().credentials
    if not credentials.is_current(credentials.offers.redeem(body.code)):
        raise OvershareError("This approval was already used or has expired.", code="unauthorized", status=401)
    client = credentials.add("browser", body.browser, body.version)
    return {"client_id": client.id, "secret": client.secret}


@blueprint.post("/pairing/proof")
@public
def prove() -> ResponseReturnValue:
    body = read_body(Challenge)
    client = services().credentials.clients().get(body.client_id)
    if client is None:
        raise OvershareError("This browser is not paired.", code="unpaired", status=401)
    # The port is signed too, so a program on another port cannot relay the challenge here and pass as us.
    return {"proof": sign(client.secret, f"proof:{services().config.port}:{body.nonce}"), "version": __version__}


@blueprint.get("/clients")
def list_clients() -> ResponseReturnValue:
    credentials = services().credentials
    silent = [browser for browser in credentials.browsers() if browser.is_silent]
    return {"clients": [client.describe() | {"silent": client in silent} for client in credentials.clients().values()]}


@blueprint.delete("/clients/<client_id>")
def revoke_client(client_id: str) -> ResponseReturnValue:
    services().credentials.revoke(client_id)
    return {"revoked": client_id}
