"""The report's first view: the counts, the dangerous combinations and the profile."""

import time
from collections.abc import Callable
from typing import Any

from grha.verdict import SERIOUS_RISK
from overshare.phrases import phrase_key
from overshare.report.clues import CLUES, words_of
from overshare.report.combinations import Combination
from overshare.report.digest import Digest
from overshare.report.entries import Entry
from overshare.report.topics import build_profile

_WORDS_A_SIDE = 2
_POSTS_SAMPLED = 50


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
        telling = sorted(entries[:_POSTS_SAMPLED], key=lambda entry: -entry.risk)
        words: dict[str, str] = {}
        for entry in telling:
            for phrase in words_of(clue, entry):
                words.setdefault(phrase_key(phrase), phrase)
        sides.append({"label": CLUES[clue].label, "words": list(words.values())[:_WORDS_A_SIDE], "posts": len(entries)})
    if combination.place:
        sides[0]["words"] = [next(f.phrase for f in combination.sides[0][0].facts if f.key == combination.place)]
    return {
        "id": combination.id,
        "title": combination.danger.title,
        "harm": combination.danger.harm,
        "sides": sides,
        "when": combination.when,
        "posts": len(combination.post_ids),
    }
