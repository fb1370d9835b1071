"""What the detector says about one text. Offsets count code points of the text as given."""

from typing import Literal, NotRequired, TypedDict

from grha.aspects import NAMES

WARNING_RISK = 2
SERIOUS_RISK = 3
MAX_TEXT_LENGTH = 100_000  # Four times the longest post that X allows.

Reason = Literal["language", "too_long", "bad_input"]


class Highlight(TypedDict):
    start: int
    end: int
    aspect: str
    weight: float
    risk: int


class Sentence(TypedDict):
    start: int
    end: int
    attention: float


class Verdict(TypedDict):
    """`risk` is the highest risk among the highlights, or 0 or 1 when there are none.

    Highlights are in text order, and may overlap where their aspects differ. A text in another
    language is `not_checked`, yet still warns when it holds an identifier.
    """

    status: Literal["checked", "not_checked"]
    reason: NotRequired[Reason]
    scores: dict[str, float]
    aspects: list[str]
    risk: int
    warn: bool
    sentences: list[Sentence]
    highlights: list[Highlight]


def not_checked(reason: Reason) -> Verdict:
    return {
        "status": "not_checked",
        "reason": reason,
        "scores": dict.fromkeys(NAMES, 0.0),
        "aspects": [],
        "risk": 0,
        "warn": False,
        "sentences": [],
        "highlights": [],
    }
