"""Tells the writer when a draft completes a dangerous combination with their stored posts."""

import time
from collections.abc import Iterator
from itertools import islice

from grha.verdict import Verdict
from overshare.report.clues import CLUES, clues_in
from overshare.report.combinations import PAIRS, ClueIndex, find_routine
from overshare.report.digest import Digests
from overshare.report.entries import DAY, Entry, Fact, facts_in

MAX_NOTES = 2


def history_notes(text: str, verdict: Verdict, digests: Digests) -> list[str]:
    """Sentences for a verdict after policy. They never quote a stored post."""
    facts = facts_in(text, verdict)
    clues = clues_in(text, verdict, facts)
    digest = digests.without_delay() if clues else None
    if digest is None:
        return []
    return list(islice(_notes(facts, clues, digest.clues, int(time.time())), MAX_NOTES))


def _notes(facts: tuple[Fact, ...], clues: tuple[str, ...], history: ClueIndex, now: int) -> Iterator[str]:
    for danger in PAIRS:
        for mine, other in (danger.clues, danger.clues[::-1]):
            # A draft that holds both halves is dangerous without any history.
            if mine in clues and other not in clues and (earlier := next(history.holding(other, now), None)):
                yield f"{CLUES[other].earlier} {_when(earlier, now)}; {CLUES[mine].now}."
    for fact in facts:
        visits = [visit.posted_at or 0 for visit in history.visits(fact.key, now)]
        routine = find_routine([now, *visits])
        if routine and now in routine.moments:
            yield f"{CLUES['place'].earlier} {routine.when} before; {CLUES['place'].now}."


def _when(entry: Entry, now: int) -> str:
    if entry.posted_at is None:
        return "in an earlier post"
    if not entry.day:
        return "in your profile"
    if now - entry.posted_at < 7 * DAY:
        return "in the past week"
    within_a_year = now - entry.posted_at < 300 * DAY
    return time.strftime("in %B" if within_a_year else "in %B %Y", time.localtime(entry.posted_at))
