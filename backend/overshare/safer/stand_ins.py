"""A plain stand-in for a highlighted noun that no rewording knows, chosen by the word that leads into it."""

import re
from collections.abc import Iterator

from grha.verdict import Highlight
from overshare.safer.edits import Edit
from overshare.safer.vocabulary import NAME, PHRASE_END

_PLACE_LEAD = "at|in|on|outside|near|behind|above|off|down|along"
_HEALTH = {
    "my|his|her": "{lead} condition",
    "have|has|with|for|from|of|about": "{lead} a health problem",
}
_MONEY = {"at|on|is|was|get|gets|paid|of|for|to": "{lead} a set amount", "make|earn|makes|making": "{lead} a living"}
# By aspect: the leading words, and what replaces them together with the noun.
_STAND_INS = {
    "home_address": {_PLACE_LEAD: "nearby", "to|from|of|for|past": "{lead} my place", "is|its|it's": "{lead} nearby"},
    "current_location": {_PLACE_LEAD: "somewhere"},
    "place_to_go": {f"{_PLACE_LEAD}|to": "somewhere"},
    "health_condition": _HEALTH,
    "treatment": {"my|his|her|the": "{lead} treatment", "on": "on medication", "for|in|of|from": "{lead} treatment"},
    "legal": {"for|of|about|with|after": "{lead} something"},
    "drugs_alcohol": {"on|without|off": "{lead} something"},
    "salary": {**_MONEY, "my": "my pay"},
    "finances": _MONEY,
}
_LEAD = re.compile(r"(?<![\w'’])(?P<lead>[\w'’]+) (?:(?:the|a|an) )?$")
_NOT_A_NOUN = re.compile(r"\b(?:i|im|ive|me|we|he|she|they|is|was|are|am|been|got|have|had|and|\w+ed)\b", re.IGNORECASE)
# What runs on from a place's name is part of it: "Alder Wing, room 17".
_REST_OF_PLACE = re.compile(
    rf"(?:,? (?:(?:on |in )?{NAME}|(?:room|flat|apt|unit|space|row) \w{{1,4}}\b|\d{{2,4}}\b))*", re.IGNORECASE
)
_ENDS = re.compile(rf"{PHRASE_END}| (?:is|was|has|ran|runs|comes|again|by|every|all|til|till|until)\b", re.IGNORECASE)
_ALREADY_PLACED = re.compile(r"(?i)\b(?:here|nearby|away|it|are|be|am|im|i['’]m|['’]re|go|nobody) $")
_MAX_WORDS = 7


def stand_ins(text: str, highlight: Highlight) -> Iterator[Edit]:
    aspect, start, end = highlight["aspect"], highlight["start"], highlight["end"]
    if aspect in ("home_address", "current_location", "place_to_go"):
        if not re.search(r"[A-Z\d]", text[start:end]):  # "In here" names no place.
            return
        if rest := _REST_OF_PLACE.match(text, end):
            end = rest.end()
    if aspect in ("salary", "finances") and not re.search(r"\d", text[start:end]):
        return
    if not _ENDS.match(text, end):
        return
    # The leading word may be the highlight's own first or second, or stand before it.
    own_words = [gap.end() for gap in re.compile(" ").finditer(text, start, end)][:2]
    for noun_start in (*own_words, start):
        lead, noun = _LEAD.search(text, max(0, noun_start - 30), noun_start), text[noun_start:end]
        if lead and _ALREADY_PLACED.search(text, max(0, lead.start() - 12), lead.start()):
            return
        if lead and len(noun.split()) <= _MAX_WORDS and not _NOT_A_NOUN.search(noun):
            for leads, replacement in _STAND_INS.get(aspect, {}).items():
                if lead["lead"].lower() in leads.split("|"):
                    yield Edit(lead.start(), end, replacement.format(lead=lead["lead"]))
                    return
