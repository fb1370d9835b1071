"""Safer wording for a draft. Nothing here stores or logs a text."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from grha.verdict import MAX_TEXT_LENGTH
from overshare.api import read_body
from overshare.errors import OvershareError
from overshare.reasons import REASONS
from overshare.safer import suggest
from overshare.services import services

blueprint = Blueprint("suggest", __name__, url_prefix="/api/v1")


class SuggestRequest(BaseModel):
    text: str
    dismissed: list[str] = Field([], max_length=1000)


@blueprint.post("/suggest")
def suggest_wording() -> ResponseReturnValue:
    body = read_body(SuggestRequest)
    if max(len(body.text), sum(map(len, body.dismissed))) > MAX_TEXT_LENGTH:
        raise OvershareError(REASONS["too_long"], code="too_large", status=413)
    has_hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
    return dict(suggest(body.text, services().detector, services().policy, body.dismissed, has_hung_up))
