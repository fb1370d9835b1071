"""Orders posts by how much their removal hides."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from grha.verdict import SERIOUS_RISK
from overshare.report.combinations import Combination
from overshare.report.entries import DAY, Entry, FactKey

LEADING_POSTS = 25
_CONTENDERS = 200  # Only these are weighed again after each pick.

type WorryName = Literal["found", "employers", "fraud"]

_WEIGHTS: dict[WorryName, dict[str, float]] = {
    "found": {
        "home_address": 10, "contact": 6, "place_to_go": 5, "current_location": 5, "employer": 5,
        "full_name": 4, "education": 4, "other_person": 3, "family": 2, "occupation": 1.5,
    },
    "employers": {
        "drugs_alcohol": 10, "legal": 10, "direct_complaint": 10, "health_condition": 7, "treatment": 7,
        "politics": 5, "sexuality": 5, "salary": 5, "becoming_parent": 5, "employer": 4, "religion": 3,
        "origin": 3, "finances": 2,
    },
    "fraud": {
        "contact": 10, "birthday": 10, "full_name": 8, "home_address": 6, "age": 5, "finances": 5,
        "salary": 4, "family": 3, "employer": 3, "education": 2, "origin": 2, "passing_away": 2,
    },
}  # fmt: skip
_OTHER_WEIGHT = 0.5
_SERIOUS_FACTOR = 4
_COMBINATION_FACTOR = 2
_CLUE_WORTH = 4.0  # Of a post that is harmless alone, but completes a combination.

# After this many days a fact matters half as much. Some never fade.
_HALF_LIFE_DAYS = {
    "current_location": 14, "place_to_go": 21, "becoming_parent": 365, "status_change": 365,
    "career_promotion": 365, "finances": 730, "salary": 730, "direct_complaint": 730,
    "birthday": float("inf"), "age": float("inf"), "full_name": float("inf"),
}  # fmt: skip
_USUAL_HALF_LIFE_DAYS = 3650
_UNDATED_AGE_DAYS = 365


def rank(
    candidates: Sequence[Entry],
    stated: Counter[FactKey],
    combinations: Iterable[Combination],
    worry: WorryName,
    now: float,
) -> list[Entry]:
    """`stated` counts the public posts behind each fact.

    A fact stays known until its last post is gone, so a post counts for less the more posts repeat
    it, and picking one raises the others that say the same.
    """
    weights = _WEIGHTS[worry]
    combined = {id for c in combinations if c.danger.worry == worry for id in c.post_ids}
    remaining = stated.copy()

    def worth(entry: Entry) -> float:
        age_days = max(now - entry.posted_at, 0) / DAY if entry.posted_at else _UNDATED_AGE_DAYS
        total = 0.0
        for fact in entry.facts:
            harm = weights.get(fact.aspect, _OTHER_WEIGHT) * (_SERIOUS_FACTOR if fact.risk >= SERIOUS_RISK else 1)
            fading = 1 + age_days / _HALF_LIFE_DAYS.get(fact.aspect, _USUAL_HALF_LIFE_DAYS)
            # The root, because an address given ten times must still outrank trivia given once.
            total += fact.confidence * harm / fading / math.sqrt(max(remaining[fact.key], 1))
        return (total * _COMBINATION_FACTOR or _CLUE_WORTH) if entry.id in combined else total

    ranked = sorted(candidates, key=worth, reverse=True)
    for place in range(min(LEADING_POSTS, len(ranked))):
        best = max(range(place, min(_CONTENDERS, len(ranked))), key=lambda index: worth(ranked[index]))
        ranked.insert(place, ranked.pop(best))
        remaining.subtract(fact.key for fact in ranked[place].facts)
    return ranked
