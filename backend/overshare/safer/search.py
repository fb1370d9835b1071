"""Tries edits against the detector, and keeps the least that make a passage safe."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight, Verdict
from overshare.errors import OvershareError
from overshare.policy import Policy
from overshare.safer.edits import Edit, apply_edits, compose
from overshare.safer.removals import removals
from overshare.safer.stand_ins import stand_ins
from overshare.safer.vaguer import vaguer_versions
from overshare.safer.vocabulary import DATE

if TYPE_CHECKING:
    from grha import Detector

BEAM_WIDTH = 4
MAX_EDITS = 5
MAX_HIGHLIGHTS_TRIED = 6
MAX_CHARACTERS_CHECKED = 60_000  # For one passage, whatever its shape.
MIN_WORDS_LEFT = 3
EDIT_COST = 6
OPENING_COST = 25
CONCERN_COST = {WARNING_RISK: 30, SERIOUS_RISK: 150}
# A place without "alone", or a relative without their secret, really does say less.
DEPENDS_ON_CONTEXT = {"current_location", "family", "relationship_status"}
_TRIP_DETAIL = re.compile(rf"\b(?:{DATE}|empty|vacant)\b", re.IGNORECASE)


class Judge:
    """The user's verdict on a text, remembered for the length of one request."""

    def __init__(
        self,
        detector: Detector,
        policy: Policy,
        dismissed: Sequence[str] = (),
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> None:
        self._check, self._policy, self._dismissed = detector.trial_checker(), policy, dismissed
        self._is_abandoned = is_abandoned
        self._verdicts: dict[str, Verdict] = {}

    def __call__(self, text: str) -> Verdict:
        if text not in self._verdicts:
            if self._is_abandoned():
                raise OvershareError("Nobody waits for this wording any more.", code="abandoned")
            self._verdicts[text] = self._policy.apply(text, self._check(text), self._dismissed)
        return self._verdicts[text]


@dataclass(frozen=True)
class _Attempt:
    edits: list[Edit]
    text: str
    verdict: Verdict
    concerns: list[Highlight]

    @property
    def cost(self) -> float:
        """In characters: what the user loses of their wording, and what they still give away."""
        lost = sum(EDIT_COST + max(0, -edit.growth) * (0.5 if edit.replacement else 1) for edit in self.edits)
        # What follows a removed opening has lost its context.
        lost += sum(OPENING_COST for edit in self.edits[:1] if edit.start == 0 and len(edit.replacement) < 2)
        return lost + sum(CONCERN_COST[concern["risk"]] for concern in self.concerns)


def warnings_of(verdict: Verdict) -> list[Highlight]:
    return [highlight for highlight in verdict["highlights"] if highlight["risk"] >= WARNING_RISK]


def _exposure(verdict: Verdict) -> tuple[int, int]:
    """The serious warnings, then all of them. Less is safer."""
    risks = [highlight["risk"] for highlight in warnings_of(verdict)]
    return risks.count(SERIOUS_RISK), len(risks)


def fix_highlight(text: str, highlight: Highlight, judge: Judge) -> Edit | None:
    """The gentlest edit that makes the text less revealing at this highlight."""
    before = judge(text)
    others = [other for other in warnings_of(before) if other["start"] != highlight["start"]]
    for edit in _edits_for(text, highlight, before):
        if not _touches(edit, highlight) and any(_touches(edit, other) for other in others):
            continue  # That is the other highlight's fix.
        edited = apply_edits(text, [edit])
        after = judge(edited)
        if _is_usable(edit, edited, text, judge) and is_less_revealing(after, before):
            return edit
    return None


def _touches(edit: Edit, highlight: Highlight) -> bool:
    return edit.start < highlight["end"] and highlight["start"] < edit.end


def fix_passage(text: str, judge: Judge) -> list[Edit]:
    """A beam search over edits, which touch only what is highlighted and the words that go with it."""
    verdict = judge(text)

    def rank(attempt: _Attempt) -> tuple[bool, bool, float]:
        keeps_a_detail = any(
            h["aspect"] in ("contact", "home_address") and h["risk"] == SERIOUS_RISK for h in attempt.concerns
        )
        is_gutted = len(attempt.text) * 2 < len(text)
        return keeps_a_detail or attempt.verdict["risk"] == SERIOUS_RISK, is_gutted, attempt.cost

    beam = [_Attempt([], text, verdict, [*warnings_of(verdict), *_trip_details(text, verdict)])]
    seen, budget = {text}, MAX_CHARACTERS_CHECKED
    better = []
    for _ in range(MAX_EDITS):
        found = []
        for parent in beam:
            for edit in _next_edits(parent):
                edited = apply_edits(parent.text, [edit])
                if edited in seen or budget < 0:
                    continue
                seen.add(edited)
                budget -= len(edited)
                after = judge(edited)
                if _is_usable(edit, edited, text, judge):
                    concerns = [*warnings_of(after), *_overlooked(parent, edit, after)]
                    found.append(_Attempt(compose(text, parent.edits, edit), edited, after, concerns))
        better += [attempt for attempt in found if is_less_revealing(attempt.verdict, verdict)]
        beam = sorted((a for a in found if a.concerns), key=lambda attempt: rank(attempt)[1:])[:BEAM_WIDTH]
    return min(better, key=rank).edits if better else []


def _trip_details(text: str, verdict: Verdict) -> Iterator[Highlight]:
    """A trip's dates, and the home left empty, matter to a burglar even where only the place is highlighted."""
    trips = [highlight for highlight in warnings_of(verdict) if highlight["aspect"] == "place_to_go"]
    for match in _TRIP_DETAIL.finditer(text) if trips else ():
        yield {**trips[0], "start": match.start(), "end": match.end(), "risk": WARNING_RISK}


def _overlooked(parent: _Attempt, edit: Edit, after: Verdict) -> Iterator[Highlight]:
    """Words that an edit left in place, yet made the detector lose sight of. A stranger would still read them."""
    for concern in parent.concerns:
        if concern["aspect"] not in DEPENDS_ON_CONTEXT and (
            concern["end"] <= edit.start or edit.end <= concern["start"]
        ):
            moved = concern.copy()
            if edit.end <= concern["start"]:
                moved["start"] += edit.growth
                moved["end"] += edit.growth
            if not any(
                h["risk"] >= moved["risk"] and h["start"] < moved["end"] and moved["start"] < h["end"]
                for h in after["highlights"]
            ):
                yield moved


def is_less_revealing(after: Verdict, before: Verdict) -> bool:
    if _exposure(after) != _exposure(before):
        return _exposure(after) < _exposure(before)
    aspects = {highlight["aspect"] for highlight in warnings_of(before)}
    return sum(after["scores"][aspect] - before["scores"][aspect] for aspect in aspects) < 0


def _next_edits(attempt: _Attempt) -> Iterator[Edit]:
    worst_first = sorted(attempt.concerns, key=lambda highlight: -highlight["risk"])
    for highlight in worst_first[:MAX_HIGHLIGHTS_TRIED]:
        yield from _edits_for(attempt.text, highlight, attempt.verdict)


def _edits_for(text: str, highlight: Highlight, verdict: Verdict) -> Iterator[Edit]:
    start, end = highlight["start"], highlight["end"]
    if verdict["status"] == "checked":
        edits = list(vaguer_versions(text, highlight))
        if not any(edit.start < end <= edit.end for edit in edits):
            edits += stand_ins(text, highlight)
        edits += removals(text, start, end)
    else:  # An identifier amid another language, whose grammar is unknown here.
        edits = [Edit(start, end, "[…]")]
    return (edit for edit in edits if "\n" not in text[edit.start : edit.end])


def _is_usable(edit: Edit, edited: str, original: str, judge: Judge) -> bool:
    if judge(original)["status"] == "checked" and judge(edited)["status"] != "checked":
        return False  # A text that can no longer be checked only looks safe.
    if len(edit.replacement) > 1:  # A rewording, where a removal at most capitalises a letter.
        return True
    # A short remnant makes sense only if it is the opening.
    opening = edited.split()[:MIN_WORDS_LEFT]
    is_remnant = len(edited) * 2 < len(original) and opening[:-1] != original.split()[: MIN_WORDS_LEFT - 1]
    return len(opening) == MIN_WORDS_LEFT and not is_remnant and len(edited) * 4 > len(original)
