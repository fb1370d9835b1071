from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from overshare import autostart
from overshare.api import read_body
from overshare.errors import OvershareError
from overshare.services import services

blueprint = Blueprint("autostart", __name__, url_prefix="/api/v1")


class Switch(BaseModel):
    enabled: bool


@blueprint.get("/autostart")
def state() -> ResponseReturnValue:
    return {"enabled": autostart.for_this_system().is_enabled(), "obstacle": autostart.obstacle(services().config)}


@blueprint.put("/autostart")
def switch() -> ResponseReturnValue:
    enabled = read_body(Switch).enabled
    if obstacle := autostart.obstacle(services().config):
        raise OvershareError(obstacle, code="unavailable", status=409)
    if enabled:
        autostart.for_this_system().enable(autostart.serve_command(services().config))
    else:
        autostart.for_this_system().disable()
    return state()
