"""Tries edits against the detector, and keeps the least that make a passage safe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight, Verdict
from overshare.policy import Policy
from overshare.safer.edits import Edit, apply_edits, compose
from overshare.safer.removals import removals
from overshare.safer.vaguer import vaguer_versions

if TYPE_CHECKING:
    from grha import Detector

BEAM_WIDTH = 3
MAX_EDITS = 5
MAX_HIGHLIGHTS_TRIED = 6
MAX_CHARACTERS_CHECKED = 60_000  # For one passage, whatever its shape.
MIN_WORDS_LEFT = 3


class Judge:
    """The user's verdict on a text, remembered for the length of one request."""

    def __init__(self, detector: "Detector", policy: Policy, dismissed: Sequence[str] = ()) -> None:
        self._detector, self._policy, self._dismissed = detector, policy, dismissed
        self._verdicts: dict[str, Verdict] = {}

    def __call__(self, text: str) -> Verdict:
        if text not in self._verdicts:
            self._verdicts[text] = self._policy.apply(text, self._detector.check(text), self._dismissed)
        return self._verdicts[text]


@dataclass(frozen=True)
class _Attempt:
    edits: list[Edit]
    text: str
    verdict: Verdict

    @property
    def loss(self) -> float:
        """How much of the user's own wording is gone. Vaguer words make up for some of it."""
        return sum(
            8 + edit.end - edit.start - min(len(edit.replacement), edit.end - edit.start) / 2 for edit in self.edits
        )


def warnings_of(verdict: Verdict) -> list[Highlight]:
    return [highlight for highlight in verdict["highlights"] if highlight["risk"] >= WARNING_RISK]


def exposure(verdict: Verdict) -> tuple[int, int]:
    """The serious warnings, then all of them. Less is safer."""
    risks = [highlight["risk"] for highlight in warnings_of(verdict)]
    return risks.count(SERIOUS_RISK), len(risks)


def fix_highlight(text: str, highlight: Highlight, judge: Judge) -> Edit | None:
    """The gentlest edit that makes this highlight's aspect less plain, and nothing else worse."""
    before, aspect = judge(text), highlight["aspect"]
    for edit in _edits_for(text, highlight, before):
        edited = apply_edits(text, [edit])
        after = judge(edited)
        if _is_usable(edited, after, before) and (
            exposure(after) < exposure(before)
            or (exposure(after) == exposure(before) and after["scores"][aspect] < before["scores"][aspect])
        ):
            return edit
    return None


def fix_passage(text: str, judge: Judge) -> list[Edit]:
    """A beam search over edits. Only highlighted words, and the clauses that hold them, are ever touched."""
    original = _Attempt([], text, judge(text))

    def rank(attempt: _Attempt) -> tuple[bool, bool, tuple[int, int], float]:
        is_gutted = len(attempt.text) * 2 < len(text)
        return attempt.verdict["risk"] >= SERIOUS_RISK, is_gutted, exposure(attempt.verdict), attempt.loss

    tried = {text: original}
    beam, budget = [original], MAX_CHARACTERS_CHECKED
    for _ in range(MAX_EDITS):
        found = []
        for parent in beam:
            for edit in _next_edits(parent):
                edited = apply_edits(parent.text, [edit])
                if edited not in tried and budget > 0:
                    budget -= len(edited)
                    tried[edited] = _Attempt(compose(text, parent.edits, edit), edited, judge(edited))
                    found.append(tried[edited])
        usable = [attempt for attempt in found if _is_usable(attempt.text, attempt.verdict, original.verdict)]
        unfinished = [attempt for attempt in usable if attempt.verdict["warn"]]
        beam = sorted(unfinished, key=lambda attempt: rank(attempt)[1:])[:BEAM_WIDTH]
    usable = [attempt for attempt in tried.values() if _is_usable(attempt.text, attempt.verdict, original.verdict)]
    return min([original, *usable], key=rank).edits


def _next_edits(attempt: _Attempt) -> Iterator[Edit]:
    worst_first = sorted(warnings_of(attempt.verdict), key=lambda highlight: -highlight["risk"])
    for highlight in worst_first[:MAX_HIGHLIGHTS_TRIED]:
        yield from _edits_for(attempt.text, highlight, attempt.verdict)


def _edits_for(text: str, highlight: Highlight, verdict: Verdict) -> Iterator[Edit]:
    start, end = highlight["start"], highlight["end"]
    if verdict["status"] == "checked":
        edits = [*vaguer_versions(text, highlight), *removals(text, start, end)]
    else:  # An identifier amid another language, whose grammar is unknown here.
        edits = [Edit(start, end, "[…]")]
    return (edit for edit in edits if "\n" not in text[edit.start : edit.end])


def _is_usable(text: str, verdict: Verdict, original: Verdict) -> bool:
    # A text that can no longer be checked only looks safe.
    went_unchecked = original["status"] == "checked" and verdict["status"] != "checked"
    return not went_unchecked and len(text.split()) >= MIN_WORDS_LEFT
