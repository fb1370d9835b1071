"""A post reduced to what it gives away."""

import re
import time
from dataclasses import dataclass

from grha.verdict import WARNING_RISK, Verdict
from overshare.phrases import phrase_key

DAY = 24 * 60 * 60
SURE = 0.4  # Doubtful findings are listed last, and raise no alarm about a combination.

# "About to move to Leeds", "it's Leeds" and "we live in Leeds" all name the same place.
_LEAD_IN = re.compile(
    r"^(?:(?:we|re|it|s|is|the|about|just|now|off|back|here|to|in|at|on|live|living|mov(?:e|ed|ing)"
    r"|going|heading|visiting|arrived) )+"
)

type FactKey = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Fact:
    aspect: str
    gist: str  # Equal for two wordings of one fact.
    phrase: str
    risk: int
    confidence: float  # From 0 to 1: that the post has the aspect, and that these words show it.

    @property
    def key(self) -> FactKey:
        return self.aspect, self.gist

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    account_id: int
    posted_at: int | None
    day: str  # YYYY-MM-DD in this computer's time zone; empty for profile fields and undated posts.
    risk: int
    facts: tuple[Fact, ...]
    clues: tuple[str, ...]
    text: str
    folded_text: str  # For search.
    scan_id: int | None
    added_at: int
    decision: str | None
    decided_at: int | None

    @property
    def is_public(self) -> bool:
        """A post marked as fine needs no more attention, but a stranger can still read it."""
        return self.decision is None or self.decision == "fine"


def facts_in(text: str, verdict: Verdict, place: str | None = None) -> tuple[Fact, ...]:
    """The highlights worth a warning, once each. A geotag's span is empty."""
    facts: dict[FactKey, Fact] = {}
    for highlight in verdict["highlights"]:
        if highlight["risk"] >= WARNING_RISK:
            phrase = text[highlight["start"] : highlight["end"]] or place or ""
            key = highlight["aspect"], _LEAD_IN.sub("", phrase_key(phrase)) or phrase
            # The user's own watch list is never in doubt.
            confidence = 1.0 if highlight.get("watched") else highlight["weight"] * verdict["scores"][key[0]]
            if key not in facts or facts[key].risk < highlight["risk"]:
                facts[key] = Fact(*key, phrase, highlight["risk"], confidence)
    return tuple(facts.values())


def local_day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))
