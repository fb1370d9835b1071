"""Safer wording: edits that read naturally, and that the detector finds less revealing when run again."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypedDict

from grha.verdict import Verdict
from overshare.policy import Policy
from overshare.safer.edits import Edit, apply_edits
from overshare.safer.search import Judge, fix_highlight, fix_passage, is_less_revealing, warnings_of

if TYPE_CHECKING:
    from grha import Detector

# A long draft is searched a passage at a time, so that the work does not grow with its length.
PASSAGE_LENGTH = 400
MAX_PASSAGES = 10
MAX_FIXES = 20


class Suggestions(TypedDict):
    whole: dict[str, object] | None
    fixes: list[dict[str, object]]


def suggest(
    text: str,
    detector: Detector,
    policy: Policy,
    dismissed: Sequence[str] = (),
    is_abandoned: Callable[[], bool] = lambda: False,
) -> Suggestions:
    """A fix for the whole draft, and at most one for each highlight that warns."""
    judge = Judge(detector, policy, dismissed, is_abandoned)
    verdict = judge(text)

    def described(edits: list[Edit]) -> dict[str, object]:
        return {"text": apply_edits(text, edits), "edits": [edit._asdict() for edit in edits]}

    passages = _passages(text, verdict)
    fixes = []
    for highlight in sorted(warnings_of(verdict), key=lambda highlight: -highlight["risk"])[:MAX_FIXES]:
        start, end = next(span for span in passages if highlight["start"] < span[1])
        local = highlight.copy()
        local["start"], local["end"] = highlight["start"] - start, min(highlight["end"], end) - start
        if edit := fix_highlight(text[start:end], local, judge):
            place = {"start": highlight["start"], "end": highlight["end"], "aspect": highlight["aspect"]}
            fixes.append({**described([edit.shifted(start)]), "highlight": place})
    edits = _whole_fix(text, judge)
    whole = {**described(edits), "risk": judge(apply_edits(text, edits))["risk"]} if edits else None
    return {"whole": whole, "fixes": fixes}


def safer_text(text: str, detector: Detector, policy: Policy) -> str:
    """The draft after its whole fix; unchanged when it needs none, or none helps."""
    return apply_edits(text, _whole_fix(text, Judge(detector, policy)))


def _whole_fix(text: str, judge: Judge) -> list[Edit]:
    verdict = judge(text)
    warnings = sorted(warnings_of(verdict), key=lambda highlight: -highlight["risk"])
    passages = _passages(text, verdict)
    worst_first = dict.fromkeys(next(span for span in passages if h["start"] < span[1]) for h in warnings)
    edits = [
        edit.shifted(start)
        for start, end in sorted(list(worst_first)[:MAX_PASSAGES])
        for edit in fix_passage(text[start:end], judge)
    ]
    return edits if edits and is_less_revealing(judge(apply_edits(text, edits)), verdict) else []


def _passages(text: str, verdict: Verdict) -> list[tuple[int, int]]:
    """Runs of whole sentences that together cover the text."""
    starts = [0]
    for sentence in verdict["sentences"]:
        if sentence["end"] - starts[-1] > PASSAGE_LENGTH and sentence["start"] > starts[-1]:
            starts.append(sentence["start"])
    return list(zip(starts, [*starts[1:], len(text)], strict=True))
