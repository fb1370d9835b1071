"""Orders posts by how much their removal hides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from grha.verdict import SERIOUS_RISK
from overshare.report.combinations import Combination
from overshare.report.entries import DAY, Entry, Fact, FactKey

LEADING_POSTS = 25

WorryName = Literal["found", "employers", "fraud"]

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
    stated: dict[FactKey, int],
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
    remaining = dict(stated)
    holders: dict[FactKey, list[tuple[int, float]]] = defaultdict(list)
    scores = [0.0] * len(candidates)
    for index, entry in enumerate(candidates):
        age = (now - entry.posted_at) / DAY if entry.posted_at else _UNDATED_AGE_DAYS
        factor = _COMBINATION_FACTOR if entry.id in combined else 1
        for fact in entry.facts:
            worth = factor * weights.get(fact.aspect, _OTHER_WEIGHT) * _urgency(fact, age)
            holders[fact.key].append((index, worth))
            scores[index] += worth * _share(remaining.get(fact.key, 1))

    waiting = set(range(len(candidates)))
    leading: list[int] = []
    while waiting and len(leading) < LEADING_POSTS:
        best = max(waiting, key=scores.__getitem__)
        waiting.remove(best)
        leading.append(best)
        for fact in candidates[best].facts:
            before = remaining.get(fact.key, 1)
            if before > 1:
                remaining[fact.key] = before - 1
                gain = _share(before - 1) - _share(before)
                for index, worth in holders[fact.key]:
                    scores[index] += worth * gain
    rest = sorted(waiting, key=scores.__getitem__, reverse=True)
    return [candidates[index] for index in (*leading, *rest)]


def _urgency(fact: Fact, age_days: float) -> float:
    fading = 1 + max(age_days, 0) / _HALF_LIFE_DAYS.get(fact.aspect, _USUAL_HALF_LIFE_DAYS)
    return (_SERIOUS_FACTOR if fact.risk >= SERIOUS_RISK else 1) / fading


def _share(posts: int) -> float:
    # Gentler than 1 / posts: an address given ten times must still outrank trivia given once.
    return float(posts**-0.5)
