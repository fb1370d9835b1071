"""Reading and changing the user's settings. Every route answers with all of them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ConfigDict

from overshare.api import read_body
from overshare.phrases import fold
from overshare.services import services
from overshare.settings import AspectName, PublicPhrase, Rule, Sensitivity, Settings, WatchTerm

blueprint = Blueprint("settings", __name__, url_prefix="/api/v1/settings")


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sensitivity: Sensitivity = "balanced"
    aspects: dict[AspectName, Rule | None] = {}  # Merged into the present rules; None removes one.
    public_phrases: list[PublicPhrase] = []
    watch_terms: list[WatchTerm] = []
    rescan_hours: int = 24


@blueprint.get("")
def read() -> ResponseReturnValue:
    return services().settings.load().model_dump()


@blueprint.patch("")
def change() -> ResponseReturnValue:
    changes = read_body(Changes)

    def merged(current: Settings) -> dict[str, object]:
        rules = {aspect: rule for aspect, rule in {**current.aspects, **changes.aspects}.items() if rule}
        return {**changes.model_dump(exclude_unset=True), "aspects": rules}

    return services().settings.update(merged).model_dump()


@blueprint.route("/public_phrases", methods=["POST", "DELETE"])
def public_phrases() -> ResponseReturnValue:
    return _add_or_remove("public_phrases", read_body(PublicPhrase))


@blueprint.route("/watch_terms", methods=["POST", "DELETE"])
def watch_terms() -> ResponseReturnValue:
    return _add_or_remove("watch_terms", read_body(WatchTerm))


def _add_or_remove(field: str, entry: PublicPhrase | WatchTerm) -> ResponseReturnValue:
    def changed(current: Settings) -> dict[str, object]:
        same = (fold(entry.phrase), entry.aspect)
        others = [old for old in getattr(current, field) if (fold(old.phrase), old.aspect) != same]
        return {field: [*others, entry] if request.method == "POST" else others}

    return services().settings.update(changed).model_dump()
