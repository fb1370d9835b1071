from flask import Blueprint
from flask.typing import ResponseReturnValue

from overshare import __version__
from overshare.config import extension_dir
from overshare.guard import public
from overshare.services import services

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"app": "overshare", "status": "ok", "version": __version__}


@blueprint.get("/api/v1/about")
def about() -> ResponseReturnValue:
    detector = services().detector
    return {
        "version": __version__,
        "model": detector.version,
        "device": detector.device,
        "home": str(services().config.home),
        "extension_dir": str(extension_dir()),
    }
