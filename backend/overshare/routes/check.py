"""Checking drafts. Nothing here stores or logs a text."""

from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from grha.aspects import ASPECTS
from overshare.api import read_body
from overshare.config import MAX_BATCH_CHARACTERS, MAX_BATCH_TEXTS
from overshare.errors import OvershareError
from overshare.policy import UserVerdict
from overshare.reasons import REASONS
from overshare.services import Services, services

blueprint = Blueprint("check", __name__, url_prefix="/api/v1")


class CheckRequest(BaseModel):
    texts: list[str] = Field(max_length=MAX_BATCH_TEXTS)
    dismissed: list[str] = Field([], max_length=1000)
    history: bool = False


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    body = read_body(CheckRequest)
    if sum(map(len, body.texts + body.dismissed)) > MAX_BATCH_CHARACTERS:
        message = f"Send at most {MAX_BATCH_CHARACTERS:,} characters in one request."
        raise OvershareError(message, code="too_large", status=413)
    parts = services()
    policy, found = parts.policy, parts.detector.check_many(body.texts)
    verdicts = [policy.apply(text, raw, body.dismissed) for text, raw in zip(body.texts, found, strict=True)]
    if body.history:
        return {"verdicts": list(map(partial(_with_notes, parts), body.texts, verdicts, strict=True))}
    return {"verdicts": verdicts}


def _with_notes(parts: Services, text: str, verdict: UserVerdict) -> dict[str, object]:
    if not parts.has_built("report"):  # The history is still loading, or its database cannot be opened.
        return {**verdict, "notes": []}
    from overshare.report.history import history_notes

    return {**verdict, "notes": history_notes(text, verdict, parts.report)}


@blueprint.get("/aspects")
def aspects() -> ResponseReturnValue:
    wording = {name: {"label": aspect.label, "misuse": aspect.misuse} for name, aspect in ASPECTS.items()}
    return {"aspects": wording, "reasons": REASONS}
