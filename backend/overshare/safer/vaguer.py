"""Vaguer ways to say a highlighted thing. Each stays true, and keeps the grammar of the words it replaces."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from grha.verdict import Highlight
from overshare.safer.edits import Edit
from overshare.safer.vocabulary import (
    ADDRESS,
    AMOUNT,
    CONDITION,
    DATE,
    MEDICINE,
    NAME,
    OPERATION,
    PERIOD,
    RELATIVE,
    SPECIALIST,
    TIME,
    TREATMENT,
    WARD,
)

_REACH = 80  # How far from its highlight a rule looks.
_I_AM = r"(?:i['’]?m|i am)"
_BE = rf"(?:{_I_AM}|we['’]?re|we are|be|is|are|been)"
_DETAIL = r"(?:[+(]{0,2}\d[\d ().-]{5,18}\d|[\w.+'-]{1,64}@[\w.-]{1,64}\w)"
_CLAUSE_ENDS = r"(?=$|[.,!?\n]| (?:and|but|so|now|with|today|btw|lol)\b)"


class Rewording(NamedTuple):
    """Replaces the pattern's group `it`, or else all of its match."""

    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    is_beside: bool = False  # True for what sharpens a highlight without being part of it, such as its date.


def _age_band(match: re.Match[str]) -> str:
    age = int(match["age"])
    return "young" if age < 20 else f"in my {age // 10}0s"


_DATES = [
    Rewording(PERIOD, "for a while", is_beside=True),
    Rewording(
        rf"(?<!last )(?<!every )(?<!since )(?<!of )(?<!to )(?<!by )(?<!for )(?<!til )(?<!till )(?:on |from )?{DATE}",
        "soon",
        is_beside=True,
    ),
    Rewording(rf"\w(?P<it> {TIME})", "", is_beside=True),
]
_HEALTH = [
    Rewording(rf"(?:my|his|her) (?P<it>{CONDITION})(?! (?:meds|medication|diagnosis))", "health"),
    Rewording(
        rf"(?:have|has|had|got|with|for|from|of|about) (?P<it>{CONDITION})(?! (?:meds|medication))", "a health problem"
    ),
    Rewording(
        rf"{_BE} (?P<it>bipolar|schizophrenic|anorexic|bulimic|diabetic|epileptic|hiv positive|manic)",
        "not always well",
    ),
    Rewording(r"(?:feel|feeling|felt|been|am|i['’]?m|was|is) (?:so |really )?(?P<it>suicidal|depressed)", "low"),
    Rewording(rf"(?<!a )(?<!an ){MEDICINE}", "medication"),
    Rewording(TREATMENT, "treatment"),
    Rewording(rf"an? {OPERATION}", "a procedure"),
    Rewording(rf"(?:my|the|his|her) (?P<it>{OPERATION})", "procedure"),
    Rewording(rf"(?:my|a|the|his|her|new) (?P<it>{SPECIALIST})(?! ward| unit| meds)", "doctor"),
    Rewording(rf"(?:on|in) (?:the|a) {WARD}", "in hospital"),
    Rewording(rf"(?:the|a) (?P<it>{WARD})", "hospital"),
]
_SCHOOL = Rewording(rf"(?:at|to|from) (?P<it>{NAME})", "school")
_AWAY = [
    Rewording(rf"(?:off|going|heading|headed|flying|driving|go|fly) (?P<it>to (?:the )?{NAME})", "somewhere"),
    Rewording(rf"(?:trip|flight|train|bus|tickets?|holiday|vacation)(?P<it> (?:to|in) (?:the )?{NAME})", ""),
    Rewording(rf"{_BE} (?:\w+ )??(?P<it>in (?:the )?{NAME})", "away"),
    Rewording(rf"{_BE} (?:\w+ )??(?P<it>at (?:the )?{NAME})", "out"),
    Rewording(rf"(?:landed|arrived)(?P<it> (?:in|at) {NAME})", ""),
    Rewording(rf"\w(?P<it> @ {NAME}(?:, {NAME})?)", ""),
    Rewording(r"(?:home|here|out|walking|running)(?P<it> (?:all )?(?:alone|by myself|on my own))", "", is_beside=True),
]
_MONEY = [
    Rewording(rf"(?:make|makes|making|earn|earns|earning) (?P<it>{AMOUNT})(?! (?:more|less|a|an|per)\b)", "a living"),
    Rewording(rf"\w(?P<it> {AMOUNT} (?:in|of))(?= (?:\w+ ){{0,2}}(?:debt|loans|savings|bills))", ""),
    Rewording(rf"(?:raise|rise|bonus|offer|salary|up|promoted)(?P<it> (?:to |of |by )?{AMOUNT})", ""),
    Rewording(rf"(?:owe|lost|won|saved|inherited|borrowed|spent|stole|made) (?P<it>{AMOUNT})", "money"),
    Rewording(
        rf"(?:is|was|on|for|at|me|pays?|paid|get|gets|getting|only) (?P<it>{AMOUNT})(?! (?:more|less)\b)",
        "a certain amount",
    ),
]
_STREET = [
    Rewording(rf"(?P<it>(?:at|on) {ADDRESS}(?:,| in) (?P<town>{NAME}))", r"in \g<town>"),
    Rewording(rf"(?:to|is) (?P<it>{ADDRESS}(?:,| in) (?P<town>{NAME}))", r"\g<town>"),
    Rewording(rf"(?:live|living|lives|{_I_AM}|we['’]?re) (?P<it>(?:at|on|in) {ADDRESS})", "in the area"),
    Rewording(rf"(?:live|living|lives|based) (?P<it>in {NAME}(?:, {NAME})?)", "in the area"),
    Rewording(rf"(?:mov(?:e|ed|ing)) (?P<it>(?:in)?to (?:{ADDRESS}|{NAME}))", "somewhere new"),
    Rewording(
        rf"(?:house|home|flat|place|apartment|door|garden|yard|porch)(?P<it> (?:at|on|in) (?:{ADDRESS}|{NAME}))", ""
    ),
    Rewording(rf"(?:at|to|outside|from|of|for|past|behind|near) (?P<it>(?=\d|apt|flat){ADDRESS})", "my place"),
    Rewording(rf"(?:on|down|along|up|of) (?P<it>{ADDRESS})", "my street"),
    Rewording(rf"(?:in|near|around) (?P<it>{NAME}(?:, {NAME})?)", "my area"),
]
_PEOPLE = [
    Rewording(rf"{RELATIVE}(?P<it>,? {NAME}(?:, \d\d?,| \(\d\d?\))?)(?<!['’]s)", ""),
    Rewording(rf"(?:my|our) (?P<it>\d\d?[ -](?:year|yr|month|week)[ -]old )(?={RELATIVE})", "", is_beside=True),
]
_REWORDINGS = {
    "age": [
        Rewording(
            rf"{_I_AM} (?:only |now |almost )?(?P<it>(?P<age>[1-9]\d)(?: years? old| ?yo| y/o)?){_CLAUSE_ENDS}",
            _age_band,
        ),
        Rewording(r"(?:turning|turn|turned) (?P<it>\d\d)", "a year older"),
        Rewording(r"(?:at|for) (?P<it>(?:age |the age of )?\d\d)(?![:.]\d| ?[ap]m)", "my age"),
        Rewording(r"my (?P<it>\d\d(?:st|nd|rd|th)(?: birthday| bday)?)", "birthday"),
        Rewording(r"a (?P<it>\d\d[ -](?:year|yr)[ -]old )(?=[^\Waeiou])", ""),
    ],
    "birthday": [*_DATES, Rewording(r"birthday(?: is|['’]s)? (?P<it>today)", "around now")],
    "contact": [
        Rewording(
            rf"(?:call|text|txt|ring|phone|e-?mail|whatsapp|message|contact|reach)(?: or \w+)?(?: me)?"
            rf"(?: directly)?(?: at| on|[:,])? {_DETAIL}(?: or {_DETAIL})?",
            "DM me",
        ),
        Rewording(
            rf"my (?:new )?(?P<kind>number|cell|e-?mail|zelle|paypal)(?: is(?: now| still)?|:) {_DETAIL}",
            r"DM me for my \g<kind>",
        ),
        Rewording(rf"(?:to|on|at) (?P<it>{_DETAIL})", "my DMs"),
        Rewording(rf"my (?:\w+ ){{1,2}}?(?P<it>(?!is ){_DETAIL} )(?=is|has|was)", ""),
        Rewording(rf"(?:^|[.,!?] )(?P<it>{_DETAIL})(?=$|[.,!\n]| if )", "DM me"),
    ],
    "home_address": _STREET,
    "employer": [
        Rewording(
            rf"(?:work|works|working|worked|job|shift|internship|offer)(?P<it> (?:at|for|with|from) (?:the )?{NAME})(?= \w)",
            "",
        ),
        Rewording(rf"(?:work|works|working|worked) (?:at|for) (?P<it>(?:the )?{NAME})", "a company"),
        Rewording(rf"(?<!work )(?<!job )(?<!working )(?:at|from|to) (?P<it>(?:the )?{NAME})", "work"),
        Rewording(rf"my (?P<it>{NAME})(?= [a-z])", "work"),
    ],
    "education": [_SCHOOL],
    "salary": _MONEY,
    "finances": _MONEY,
    "current_location": _AWAY,
    "place_to_go": [*_AWAY, *_DATES],
    "health_condition": _HEALTH,
    "treatment": [*_HEALTH, *_DATES[:1]],
    "family": _PEOPLE,
    "other_person": [*_PEOPLE, *_HEALTH, _SCHOOL],
    "drugs_alcohol": [
        Rewording(r"relapsed", "had a setback"),
        Rewording(r"(?:my|a) (?P<it>relapse)", "setback"),
        Rewording(r"my (?P<it>(?:\w+ )?addiction|alcoholism|drinking problem)", "struggle"),
        Rewording(
            r"(?:got|was|get|getting) (?P<it>(?:so |really )?(?:drunk|wasted|hammered|high|stoned))", "carried away"
        ),
        Rewording(r"hungover", "worn out"),
    ],
    "legal": [
        Rewording(
            r"(?:got|was) (?:arrested|charged|convicted)(?= (?:last|yesterday|today|and|again)|[.,!]|$)",
            "had some trouble",
        ),
        Rewording(r"(?:my|his|her) (?P<it>dui|dwi|arrest|conviction|felony|criminal record)", "situation"),
        Rewording(r"(?:my|a) (?P<it>court date|(?:custody |court |parole )?hearing|sentencing)", "meeting"),
    ],
    "origin": [
        Rewording(
            r"(?:my|our) (?P<it>(?:asylum|visa|green card|daca|h-?1b)(?: case| claim| application| renewal)?)",
            "paperwork",
        ),
    ],
}


def vaguer_versions(text: str, highlight: Highlight) -> Iterator[Edit]:
    start, end = highlight["start"], highlight["end"]
    for rewording in _REWORDINGS.get(highlight["aspect"], ()):
        for match in _compiled(rewording.pattern).finditer(text, max(0, start - _REACH), end + 2 * _REACH):
            first, last = match.span("it" if "it" in match.re.groupindex else 0)
            if first < end + _REACH and (rewording.is_beside or (first < end and start < last)):
                replacement = rewording.replacement
                words = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
                yield Edit(first, last, _cased(words, text, first))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # A match starts and ends between words, and never inside a mention, hashtag or link.
    return re.compile(rf"(?:(?<![\w@#/])|(?=\w |\W))(?:{pattern})(?:(?<=\s)|(?![\w@/]|['’]\w))", re.IGNORECASE)


def _cased(words: str, text: str, position: int) -> str:
    opens_sentence = text[:position].rstrip(" ")[-1:] in ("", ".", "!", "?", "\n")
    return words[:1].upper() + words[1:] if opens_sentence and text[position].isupper() else words
