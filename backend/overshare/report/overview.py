"""The report's first view: the counts, the dangerous combinations and the profile."""

import time
from collections.abc import Callable
from typing import Any

from grha.verdict import SERIOUS_RISK
from overshare.report.clues import CLUES, words_of
from overshare.report.combinations import Combination
from overshare.report.digest import Digest
from overshare.report.entries import Entry
from overshare.report.topics import build_profile


def build_overview(
    digest: Digest, account_id: int | None, is_new: Callable[[Entry], bool], most_phrases: int = 4
) -> dict[str, Any]:
    public = [entry for entry in digest.revealing(account_id) if entry.is_public]
    waiting = [entry for entry in public if entry.decision is None]
    combinations = digest.clues.combinations(time.time())
    return {
        "revealing": len(public),
        "serious": sum(entry.risk >= SERIOUS_RISK for entry in public),
        "waiting": len(waiting),
        "new": sum(map(is_new, waiting)),
        "combinations": [_describe(c) for c in combinations if account_id in (None, c.account_id)],
        "profile": build_profile(public, most_phrases),
    }


def _describe(combination: Combination) -> dict[str, Any]:
    sides = []
    for clue, entries in zip(combination.danger.clues, combination.sides, strict=True):
        gravest = max(entries, key=lambda entry: entry.risk)
        words = next((fact.phrase for fact in gravest.facts if fact.key == combination.place), None)
        sides.append({"label": CLUES[clue].label, "words": words or words_of(clue, gravest)})
    return {
        "id": combination.id,
        "title": combination.danger.title,
        "harm": combination.danger.harm,
        "sides": sides,
        "when": combination.when,
        "posts": len(combination.post_ids),
    }
