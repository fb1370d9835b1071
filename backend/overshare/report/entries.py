"""A post reduced to what it gives away."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from grha.verdict import WARNING_RISK, Verdict
from overshare.phrases import phrase_key

DAY = 24 * 60 * 60

FactKey = tuple[str, str]


class Fact(NamedTuple):
    key: FactKey  # The aspect and the phrase's key: equal for two wordings of one fact.
    phrase: str
    risk: int

    @property
    def aspect(self) -> str:
        return self.key[0]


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

    @property
    def recency(self) -> tuple[int, int]:
        return self.posted_at or 0, self.id


def facts_in(text: str, verdict: Verdict, place: str | None = None) -> tuple[Fact, ...]:
    """The highlights worth a warning, once each. A geotag's span is empty."""
    facts: dict[FactKey, Fact] = {}
    for highlight in verdict["highlights"]:
        if highlight["risk"] >= WARNING_RISK:
            phrase = text[highlight["start"] : highlight["end"]] or place or ""
            key = highlight["aspect"], phrase_key(phrase) or phrase
            if key not in facts or facts[key].risk < highlight["risk"]:
                facts[key] = Fact(key, phrase, highlight["risk"])
    return tuple(facts.values())


def local_day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))
