"""A geotag reveals where the user was, whatever the words say."""

import re

from grha.aspects import NAMES, NEUTRAL
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight, Verdict

ASPECT = "current_location"
_COORDINATES = re.compile(r"\d\.\d{5}, -?\d+\.\d{5}")


def describe_place(name: str | None, latitude_longitude: tuple[float, float] | None) -> str | None:
    point = "{:.5f}, {:.5f}".format(*latitude_longitude) if latitude_longitude else None
    return f"{name} ({point})" if name and point else name or point


def with_geotag(verdict: Verdict, text: str, place: str | None) -> Verdict:
    """Add the geotag as a highlight of no words, so that the user's policy applies to it too."""
    if not place:
        return verdict
    risk = SERIOUS_RISK if _COORDINATES.search(place) else WARNING_RISK
    tag: Highlight = {"start": len(text), "end": len(text), "aspect": ASPECT, "weight": 1.0, "risk": risk}
    found = {*verdict["aspects"], ASPECT} - {NEUTRAL}
    return {
        **verdict,
        "scores": verdict["scores"] | {ASPECT: 1.0, NEUTRAL: 0.0},
        "aspects": [name for name in NAMES if name in found],
        "risk": max(verdict["risk"], risk),
        "warn": True,
        "highlights": [*verdict["highlights"], tag],
    }
