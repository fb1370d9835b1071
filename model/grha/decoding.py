"""From the network's numbers to a verdict that agrees with itself."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grha.aspects import ASPECTS, NAMES, NEUTRAL
from grha.batching import Prediction
from grha.files import Thresholds
from grha.text import HANDLE, Span, Window
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight, Sentence, Verdict

LONG_POST_CAUTION = 2.0
PAIR_CAUTION = 1.5  # In log odds. Two unrelated sentences read together can suggest what neither says.
TOLERATED_DOUBT = 1.5  # The summed odds of a post's quiet windows, up to which its warnings are taken as they are.
EVIDENCE_PREFERENCE = 1.5  # In log odds. A warning is better blamed on an aspect that has words to show.
HIGHLIGHT_SCORE = 0.55  # A less likely aspect is named without words, unless the warning rests on it.
NEAR_PEAK = 1.0  # In log odds. Where no word is sure evidence, those this close to the best are shown.
_LINKING_WORD = r"(?:a|an|the|my|our|and|or|of|in|on|at|to|for|with|from)"
_DANGLING_END = re.compile(rf"(?<=\w)(?: {_LINKING_WORD}){{1,3}}\Z")
_LINK_TO_NEXT_WORD = re.compile(rf"{_LINKING_WORD}(?: {_LINKING_WORD}){{0,2}} \w[\w'’]{{0,40}}", re.IGNORECASE)


class Mark(NamedTuple):
    aspect: str
    first_token: int
    last_token: int
    weight: float


class Reading(NamedTuple):
    """What one window showed. It holds no words, and nothing that depends on the rest of the post."""

    scores: list[float]
    margins: list[float]  # Log odds above the thresholds of a warning and of a serious one.
    found: dict[str, int]  # Each aspect with its own risk.
    blamed: str | None
    marks: list[Mark]
    word_attention: NDArray[np.float32]
    sentence_attention: list[float]


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(logits.astype(np.float64) / 2)


class Decoder:
    def __init__(self, names: Sequence[str], thresholds: Thresholds) -> None:
        self._names = names
        self._aspect_floors = np.array([2.0 if name == NEUTRAL else thresholds.aspects[name] for name in names])
        self._grade_floors = np.array([logit(thresholds.warning), logit(thresholds.serious)], np.float32)
        self._evidence_floor = logit(thresholds.evidence)
        self._preference = np.array([EVIDENCE_PREFERENCE * ASPECTS[name].has_evidence for name in names[1:]])

    def read(self, prediction: Prediction) -> Iterator[Reading]:
        scores = _sigmoid(prediction.aspects)
        own_margins = prediction.grades[:, :, 1:] - self._grade_floors  # (B, Q, 2)
        margins = np.asarray(np.logaddexp.reduce(own_margins[:, 1:], 1)).tolist()
        found_by_row: list[list[int]] = [[] for _ in margins]
        for row, aspect in np.argwhere(scores >= self._aspect_floors).tolist():
            found_by_row[row].append(aspect)
        sentence_attention = prediction.sentence_attention.astype(np.float64).tolist()

        for row, row_scores in enumerate(scores.round(4).tolist()):
            risks = {aspect: _risk(own_margins[row, aspect].tolist()) for aspect in found_by_row[row]}
            blamed, risk = None, _risk(margins[row])
            if risk >= WARNING_RISK:
                blamed = 1 + int((own_margins[row, 1:, risk - WARNING_RISK] + self._preference).argmax())
                risks[blamed] = risk
            marks = [
                mark
                for aspect in risks
                if aspect == blamed
                or (ASPECTS[self._names[aspect]].has_evidence and row_scores[aspect] >= HIGHLIGHT_SCORE)
                for mark in self._marks(self._names[aspect], prediction.evidence[row, 1:-1, aspect].tolist())
            ]
            yield Reading(
                row_scores,
                margins[row],
                {self._names[aspect]: risk for aspect, risk in risks.items()},
                None if blamed is None else self._names[blamed],
                marks,
                prediction.word_attention[row, 1:-1],
                sentence_attention[row],
            )

    def _marks(self, aspect: str, evidence: list[float]) -> Iterator[Mark]:
        """Runs of tokens that give the aspect away."""
        if not evidence:
            return
        peak = max(evidence)
        sure = ASPECTS[aspect].has_evidence and peak >= self._evidence_floor
        floor = self._evidence_floor if sure else peak - NEAR_PEAK
        first = None
        for token, value in enumerate([*evidence, -math.inf]):
            if value >= floor and first is None:
                first = token
            elif value < floor and first is not None:
                yield Mark(aspect, first, token - 1, round(0.5 + 0.5 * math.tanh(max(evidence[first:token]) / 2), 3))
                first = None

    def verdict(self, text: str, windows: Sequence[Window], readings: Sequence[Reading]) -> Verdict:
        caution = _caution(readings)
        found: dict[str, None] = {}
        highlights: list[Highlight] = []
        parts = without_overlap(windows, readings)
        not_pairs = {id(window) for window, _ in parts}
        for window, reading in zip(windows, readings, strict=True):
            if not window.offsets:
                return _verdict({NEUTRAL: 1.0}, [], [], [])
            is_pair = id(window) not in not_pairs
            window_risk = _risk([margin - caution - PAIR_CAUTION * is_pair for margin in reading.margins])
            found |= dict.fromkeys(reading.found)
            for mark in reading.marks:
                start, end = _whole_words(text, window.offsets[mark.first_token][0], window.offsets[mark.last_token][1])
                end = _natural_end(text, start, end)
                risk = min(reading.found[mark.aspect], window_risk)
                if start == end and mark.aspect == reading.blamed:
                    start, end = _whole_words(text, window.offsets[0][0], window.offsets[-1][1])
                if start < end:
                    highlights.append(
                        {"start": start, "end": end, "aspect": mark.aspect, "weight": mark.weight, "risk": risk}
                    )
        if len(readings) == 1:
            scores = readings[0].scores
        else:
            neutral, *others = zip(*(reading.scores for reading in readings), strict=True)
            scores = [min(neutral), *map(max, others)]
        return _verdict(
            dict(zip(self._names, scores, strict=True)),
            list(found),
            _merged(text, highlights),
            _sentences(parts),
        )


def _caution(readings: Sequence[Reading]) -> float:
    """In log odds. Where many windows nearly warn, one just over the line is likely chance, so the line moves up."""
    doubt = sum(math.exp(reading.margins[0]) for reading in readings if reading.margins[0] < 0)
    return LONG_POST_CAUTION * math.log(max(1, doubt / TOLERATED_DOUBT))


def _risk(margins: Sequence[float]) -> int:
    return 1 if margins[0] < 0 else WARNING_RISK if margins[1] < 0 else SERIOUS_RISK


def _in_word(character: str) -> bool:
    return character.isalnum() or character == "_" or unicodedata.combining(character) > 0


def _joins_words(text: str, position: int) -> bool:
    if _in_word(text[position]):
        return True
    return (
        text[position] in "'’"
        and 0 < position < len(text) - 1
        and text[position - 1].isalpha()
        and text[position + 1].isalpha()
    )


def _whole_words(text: str, start: int, end: int) -> Span:
    """Drop punctuation from both ends, then finish the words there. Empty when there is no word."""
    if handle := HANDLE.match(text, end - 1):
        end = handle.end()
    while start < end and not _in_word(text[end - 1]):
        end -= 1
    while start < end and not (_in_word(text[start]) or (text[start] in "@#$£€+" and _in_word(text[start + 1]))):
        start += 1
    while start < end and start > 0 and _in_word(text[start]) | (text[start] in "'’") and _joins_words(text, start - 1):
        start -= 1
    while start < end < len(text) and _joins_words(text, end):
        end += 1
    return start, end


def _natural_end(text: str, start: int, end: int) -> int:
    """No phrase ends on a linking word: "moving to Leeds in" loses one, and a lone "my" gains the next."""
    if start < end and (linked := _LINK_TO_NEXT_WORD.match(text, start)) and end < linked.end():
        return linked.end()
    dangling = _DANGLING_END.search(text, start, end)
    return dangling.start() if dangling else end


def _merged(text: str, highlights: list[Highlight]) -> list[Highlight]:
    """In text order, with an aspect's touching highlights made one."""
    if len(highlights) < 2:
        return highlights
    merged: list[Highlight] = []
    latest: dict[str, Highlight] = {}
    for highlight in sorted(highlights, key=lambda highlight: highlight["start"]):
        before = latest.get(highlight["aspect"])
        if before and text[before["end"] : highlight["start"]] in ("", " "):
            before["end"] = max(before["end"], highlight["end"])
            before["weight"] = max(before["weight"], highlight["weight"])
            before["risk"] = max(before["risk"], highlight["risk"])
        else:
            merged.append(highlight)
            latest[highlight["aspect"]] = highlight
    return merged


def without_overlap(windows: Sequence[Window], readings: Sequence[Reading]) -> list[tuple[Window, Reading]]:
    """The windows that cover the text once."""
    kept: list[tuple[Window, Reading]] = []
    for window, reading in zip(windows, readings, strict=True):
        if not kept or window.offsets[0] >= kept[-1][0].offsets[-1]:
            kept.append((window, reading))
    return kept


def _sentences(parts: Sequence[tuple[Window, Reading]]) -> list[Sentence]:
    """Attention sums to 1 over the post: windows share it by their odds of a warning."""
    odds = [math.exp(reading.margins[0]) for _, reading in parts]
    total = sum(odds)
    return [
        {"start": start, "end": end, "attention": round(attention * share / total, 4)}
        for (window, reading), share in zip(parts, odds, strict=True)
        for (start, end), attention in zip(window.sentence_spans(), reading.sentence_attention, strict=False)
    ]


NO_SCORES = dict.fromkeys(NAMES, 0.0)


def _verdict(scores: dict[str, float], found: list[str], highlights: list[Highlight], spans: list[Sentence]) -> Verdict:
    risk = max([highlight["risk"] for highlight in highlights], default=1 if found else 0)
    if risk >= WARNING_RISK:
        # A post that warns never ranks as neutral first.
        scores[NEUTRAL] = min(scores[NEUTRAL], round(max(map(scores.__getitem__, found)) * 0.99, 4))
    return {
        "status": "checked",
        "scores": NO_SCORES | scores,
        "aspects": sorted(found, key=scores.__getitem__, reverse=True) or [NEUTRAL],
        "risk": risk,
        "warn": risk >= WARNING_RISK,
        "sentences": spans,
        "highlights": highlights,
    }


def add_identifiers(text: str, verdict: Verdict, identifiers: list[Highlight]) -> Verdict:
    if identifiers:
        for identifier in identifiers:
            verdict["scores"][identifier["aspect"]] = 1.0
        named = [identifier["aspect"] for identifier in identifiers]
        verdict["scores"][NEUTRAL] = 0.0
        verdict["aspects"] = [aspect for aspect in dict.fromkeys(named + verdict["aspects"]) if aspect != NEUTRAL]
        # The name in an email address is no finding of its own.
        covered = {position for found in identifiers for position in range(found["start"], found["end"])}
        beside = [h for h in verdict["highlights"] if h["aspect"] in named or not {h["start"], h["end"] - 1} <= covered]
        verdict["highlights"] = _merged(text, beside + identifiers)
        verdict["risk"] = max(highlight["risk"] for highlight in verdict["highlights"])
        verdict["warn"] = verdict["risk"] >= WARNING_RISK
    return verdict
