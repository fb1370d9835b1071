"""The one policy: turns the detector's raw findings into what this user wants to hear."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NotRequired

from grha.aspects import ASPECTS, NEUTRAL
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight, Verdict
from overshare.phrases import PhraseFinder, phrase_key
from overshare.settings import PublicPhrase, Settings, WatchTerm

HARMLESS_RISK = 1


class UserHighlight(Highlight):
    watched: NotRequired[bool]


class UserVerdict(Verdict):
    ask: bool  # Whether to ask before posting.


class Policy:
    """Settings prepared for judging many posts."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._sensitivity = settings.sensitivity
        self._rules = settings.aspects
        self._watched = _finders(settings.watch_terms)
        self._public = _finders(settings.public_phrases)
        self._public_keys = {(p.aspect, phrase_key(p.phrase)) for p in settings.public_phrases}
        # Results that were stored under another key are out of date.
        self.key = hashlib.sha256(settings.model_dump_json(exclude={"rescan_hours"}).encode()).hexdigest()[:16]

    def apply(self, text: str, raw: Verdict, dismissed: Iterable[str] = ()) -> UserVerdict:
        if raw.get("reason") in ("too_long", "bad_input"):
            return {**raw, "ask": False}
        found = [*raw["highlights"], *self._wanted_without_words(raw)]
        highlights = self.highlights(text, found)
        if highlights and (keys := {phrase_key(phrase) for phrase in dismissed}):
            highlights = [h for h in highlights if _key_of(text, h) not in keys]

        shown = dict.fromkeys(h["aspect"] for h in highlights)
        silenced = {h["aspect"] for h in found} - shown.keys() | {NEUTRAL}
        kept = [a for a in raw["aspects"] if a not in silenced and self._rules.get(a) != "ignore"]
        aspects = list(dict.fromkeys([*kept, *shown]))
        floor = min(raw["risk"], HARMLESS_RISK) if aspects else 0
        risk = max([floor, *(h["risk"] for h in highlights)])
        if not aspects and raw["status"] == "checked":
            aspects = [NEUTRAL]
        return {
            **raw,
            "aspects": aspects,
            "risk": risk,
            "warn": risk >= WARNING_RISK,
            "ask": any(map(self._asks, highlights)),
            "highlights": highlights,
        }

    def highlights(self, text: str, raw: Sequence[Highlight]) -> list[Highlight]:
        """The highlights that remain, with the user's risk, and those of the watch list."""
        kept: list[Highlight] = []
        for highlight in self._not_public(text, raw) if self._public else raw:
            if self._rules.get(highlight["aspect"]) != "ignore":
                risk = self._risk(highlight)
                kept.append(highlight if risk == highlight["risk"] else {**highlight, "risk": risk})
        kept.extend(self._watch_list_hits(text))
        return sorted(kept, key=lambda highlight: highlight["start"])

    def _risk(self, highlight: Highlight) -> int:
        aspect, risk = highlight["aspect"], highlight["risk"]
        if aspect in self._rules or (self._sensitivity == "strict" and ASPECTS[aspect].has_evidence):
            return max(risk, WARNING_RISK)
        if self._sensitivity == "relaxed" and risk == WARNING_RISK:
            return HARMLESS_RISK
        return risk

    def _asks(self, highlight: Highlight) -> bool:
        rule = self._rules.get(highlight["aspect"])
        return rule == "ask" or (rule != "highlight" and highlight["risk"] >= SERIOUS_RISK)

    def _not_public(self, text: str, highlights: Sequence[Highlight]) -> Iterator[Highlight]:
        # A public town inside a longer highlight, such as a full address, hides nothing.
        spans: dict[str | None, list[tuple[int, int]]] = {}
        for highlight in highlights:
            scopes = [scope for scope in (None, highlight["aspect"]) if scope in self._public]
            for scope in scopes:
                if scope not in spans:
                    spans[scope] = list(self._public[scope].spans(text))
            if not any(
                (scope, _key_of(text, highlight)) in self._public_keys
                or any(a <= highlight["start"] and highlight["end"] <= b for a, b in spans[scope])
                for scope in scopes
            ):
                yield highlight

    def _watch_list_hits(self, text: str) -> Iterator[UserHighlight]:
        for aspect, finder in self._watched.items():
            for start, end in finder.spans(text):
                yield {
                    "start": start,
                    "end": end,
                    "aspect": str(aspect),
                    "weight": 1.0,
                    "risk": WARNING_RISK,
                    "watched": True,
                }

    def _wanted_without_words(self, raw: Verdict) -> list[Highlight]:
        """A mood or activity has no words of its own, so a rule on it marks the main sentence."""
        wanted = [a for a in raw["aspects"] if self._rules.get(a) in ("highlight", "ask")]
        if not wanted or not raw["sentences"]:
            return []
        marked = {highlight["aspect"] for highlight in raw["highlights"]}
        main = max(raw["sentences"], key=lambda sentence: sentence["attention"])
        return [
            Highlight(
                start=main["start"],
                end=main["end"],
                aspect=aspect,
                weight=raw["scores"][aspect],
                risk=HARMLESS_RISK,
            )
            for aspect in wanted
            if aspect not in marked
        ]


def _key_of(text: str, highlight: Highlight) -> str:
    return phrase_key(text[highlight["start"] : highlight["end"]])


def _finders(entries: Iterable[PublicPhrase | WatchTerm]) -> dict[str | None, PhraseFinder]:
    by_aspect = defaultdict(list)
    for entry in entries:
        by_aspect[entry.aspect].append(entry.phrase)
    return {aspect: PhraseFinder(phrases) for aspect, phrases in by_aspect.items()}
