"""Vaguer ways to say things, by aspect and gentlest first. Each keeps the grammar of the words it replaces."""

import re
from collections.abc import Callable
from typing import NamedTuple

from overshare.safer.vocabulary import (
    ADDRESS,
    AMOUNT,
    CONDITION,
    DATE,
    DRUG,
    MEDICINE,
    NAME,
    OPERATION,
    PERIOD,
    PHRASE_END,
    RELATIVE,
    SPAN,
    SPECIALIST,
    TIME,
    TREATMENT,
    WARD,
)


class Rule(NamedTuple):
    """Replaces the pattern's group `it`, or else all of its match."""

    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    is_beside: bool = False  # True for what sharpens a highlight without being part of it, such as its date.


def _age_band(match: re.Match[str]) -> str:
    age = int(match["age"])
    return "young" if age < 20 else f"in my {age // 10}0s"


def _not_after(words: str) -> str:
    return "".join(rf"(?<!\b{word} )" for word in words.split())


_I_AM = r"(?:i['’]?m|i am)"
_BE = rf"(?:{_I_AM}|we['’]?re|be|is|are|been)(?: still| now| all| currently| staying| alone| stuck)?"
_PHONE_OR_EMAIL = r"(?:[+(]{0,2}\d[\d ().-]{5,18}\d|[\w.+'-]{1,64}@[\w.-]{1,64}\w)"
_ID = r"(?:[a-z]{1,4}[ -]?)??\d[\d .-]{4,30}\d[a-z]{0,2}"
_PLACE = rf"(?:the )?{NAME}(?:, {NAME})?"
_FULL_ADDRESS = rf"{ADDRESS}(?:, {NAME})?"

_DATES = [
    Rule(rf"{_not_after('not back')}(?:{PERIOD})", "for a while", is_beside=True),
    Rule(
        _not_after("last every since of to by for til till until the on from was all through this next and my a")
        + rf"(?:on |from )?{DATE}(?! ?(?:to|-|–|until|till?)\b)",
        "soon",
        is_beside=True,
    ),
    Rule(rf"(?<=\w) {TIME}", "", is_beside=True),
]
_AWAY = [
    Rule(rf"(?:off|going|heading|headed|flying|driving|go|fly) (?P<it>to {_PLACE})", "somewhere"),
    Rule(rf"(?:trip|flight|train|bus|tickets?|holiday|vacation|landed|arrived)(?P<it> (?:to|in|at) {_PLACE})", ""),
    Rule(rf"{_BE} (?P<it>in {_PLACE})", "away"),
    Rule(rf"{_BE} (?P<it>at {_PLACE}){PHRASE_END}", "out"),
    Rule(rf"(?<=\w) @ {_PLACE}", ""),
    Rule(r"(?:home|here|out|walking|running)(?P<it> (?:all )?(?:alone|by myself|on my own))", "", is_beside=True),
]
_HOME = [
    Rule(rf"(?:at|on) {ADDRESS}(?:,| in) (?P<town>{NAME})", r"in \g<town>"),
    Rule(rf"mov(?:e|ed|ing) to (?P<it>{ADDRESS}(?:,| in) (?P<town>{NAME}))", r"\g<town>"),
    Rule(rf"(?:(?:my|our|the) )?(?:new )?address(?: is|:) {_FULL_ADDRESS}", "DM me for the address"),
    Rule(rf"it['’]?s (?=\d){_FULL_ADDRESS}", "DM me for the address"),
    Rule(rf"(?:live|living|lives|based|{_BE}) (?P<it>(?:at|on|in) {_FULL_ADDRESS})", "in the area"),
    Rule(
        rf"(?:live|living|lives|based) (?P<it>(?:in|next (?:door )?to|opposite|above|behind) {_PLACE})", "in the area"
    ),
    Rule(rf"mov(?:e|ed|ing) (?P<it>(?:in)?to (?:{_FULL_ADDRESS}|{_PLACE}))", "somewhere new"),
    Rule(
        r"(?:house|home|flat|place|apartment|building|door|step|garden|yard|porch|here)"
        rf"(?P<it> (?:at|on|in) (?:{_FULL_ADDRESS}|{_PLACE}))",
        "",
    ),
    Rule(rf"(?:my|our)(?P<it> {NAME})(?= (?:house|home|flat|place|apartment|loft|condo))", ""),
    Rule(
        _not_after("live living lives moved moving")
        + rf"(?:at|to|outside|from|of|for|past|behind|near) (?P<it>(?=\d|apt|flat){_FULL_ADDRESS})",
        "my place",
    ),
    Rule(rf"{_not_after('live living lives')}(?:on|down|along|of) (?P<it>(?!\d){ADDRESS})", "my street"),
    Rule(
        rf"{_not_after('here me live living lives')}(?:in|near|around) (?P<it>{NAME}(?:, {NAME})?){PHRASE_END}",
        "the area",
    ),
]
_CONTACT = [
    Rule(rf"(?:account|membership|passport|policy) (?P<it>(?:no\.? )?{_ID}){PHRASE_END}", "number on request"),
    Rule(
        rf"{_not_after('my the an')}(?:(?:call|text) or )?(?:call|text|txt|ring|phone|e-?mail|whatsapp|message|contact"
        rf"|reach|write to)(?: me)?(?: directly)?(?: at| on|[:,])? {_PHONE_OR_EMAIL}(?: or {_PHONE_OR_EMAIL})?",
        "DM me",
    ),
    Rule(
        rf"(?:my |(?=new ))(?P<kind>(?:new )?(?:(?:phone|cell) )?(?:number|cell|e-?mail|zelle|paypal))"
        rf"(?: is(?: now| still)?|:) {_PHONE_OR_EMAIL}",
        r"DM me for my \g<kind>",
    ),
    Rule(rf"(?:it|cv|them|enquiries|questions) (?P<it>(?:to|at|on) {_PHONE_OR_EMAIL})", "by DM"),
    Rule(rf"my (?:\w+ ){{1,2}}?(?P<it>{_ID} )(?=is|has|was)", ""),
    Rule(rf"(?:number|id|ssn|sin|iban|code|e-?mail) is (?P<it>{_ID}|{_PHONE_OR_EMAIL}){PHRASE_END}", "available by DM"),
    Rule(rf"(?:number|id|ssn|iban|code)(?P<it>:? (?!is ){_ID}){PHRASE_END}", " on request"),
    Rule(rf"(?:^|(?<=[.,!?] )(?<!me[.,] )){_PHONE_OR_EMAIL}(?=$|[.,!\n]| if )", "DM me"),
    Rule(rf"(?<= is ){_PHONE_OR_EMAIL}", "available by DM"),
    Rule(rf"{_PHONE_OR_EMAIL}|{_ID}", "(by DM)"),
]
_MONEY = [
    Rule(rf"(?:make|makes|making|earn|earns|earning) (?P<it>{AMOUNT}){PHRASE_END}", "a living"),
    Rule(rf"(?<=\w) {AMOUNT} (?:in|of)(?= (?:\w+ ){{0,2}}(?:debt|loans|savings|bills))", ""),
    Rule(rf"(?:raise|rise|bonus|offer|job|up|promoted)(?P<it> (?:to|of|by|at) {AMOUNT})", ""),
    Rule(rf"(?:owe|lost|won|saved|inherited|borrowed|spent|stole|made) (?P<it>{AMOUNT}){PHRASE_END}", "some money"),
    Rule(rf"(?:salary|pay|rate|rent|stipend|base) is (?P<it>{AMOUNT}){PHRASE_END}", "what it is"),
    Rule(rf"(?:pays? me|paid|get|getting|{_I_AM} on) (?P<it>{AMOUNT}){PHRASE_END}", "a set amount"),
    Rule(rf"(?:salary|pay|wage|rent|debt)(?P<it> of {AMOUNT})", ""),
    Rule(rf"(?:^|(?<=[.,!?] )){AMOUNT}(?= to | for | and )", "this money"),
    Rule(rf"{_not_after('a an my the last first')}{AMOUNT}", "a set amount"),
]
_HEALTH = [
    Rule(rf"(?:says|it['’]?s) (?P<it>{CONDITION})", "a health problem"),
    Rule(rf"(?:my|his|her) (?P<it>{CONDITION})(?! (?:meds|medication|diagnosis))", "condition"),
    Rule(rf"(?:my|his|her)(?P<it> {CONDITION})(?= (?:meds|medication|diagnosis))", ""),
    Rule(rf"(?:have|has|had|got|with|for|from|of|about) (?P<it>{CONDITION})(?! meds| medic)", "a health problem"),
    Rule(rf"{_BE} (?P<it>bipolar|schizophrenic|anorexic|bulimic|diabetic|epileptic|hiv positive)", "unwell"),
    Rule(rf"(?:feel|feeling|felt|was|{_BE}) (?:so |really )?(?P<it>suicidal|depressed)", "low"),
    Rule(r"suicidal thoughts|panic attacks|manic episodes", "hard days"),
    Rule(rf"{_BE} (?P<it>autistic|dyslexic)", "wired differently"),
    Rule(r"self[ -]harming", "struggling"),
    Rule(r"(?:my|his|her) (?P<it>(?:suicide )?attempt|overdose)", "hard time"),
    Rule(r"(?:was|got|been|being) (?P<it>sectioned|committed)", "admitted"),
    Rule(rf"{_not_after('a an one')}{MEDICINE}", "medication"),
    Rule(TREATMENT, "treatment"),
    Rule(rf"an? {OPERATION}", "a procedure"),
    Rule(rf"(?:my|the|his|her) (?P<it>{OPERATION})", "procedure"),
    Rule(rf"(?:my|a|the|his|her|new) (?P<it>{SPECIALIST})(?! ward| unit| meds)", "doctor"),
    Rule(rf"(?:on|in) (?:the|a) {WARD}", "in hospital"),
    Rule(rf"(?<!on )(?:the|a) (?P<it>{WARD})", "hospital"),
    Rule(rf"{_not_after('a the')}{WARD}", "hospital"),
    Rule(rf"{CONDITION} (?=treatment|clinic|meds|medication|diagnosis|appointment|test|support|recovery)", ""),
    Rule(rf"{_not_after('a an my his her the')}{CONDITION}", "illness"),
]
_HABITS = [
    Rule(r"relapsed", "had a setback"),
    Rule(r"(?:my|a) (?P<it>relapse)", "setback"),
    Rule(r"(?:my|his|her) (?P<it>(?:\w+ )?addiction|alcoholism|drinking problem)", "struggle"),
    Rule(rf"{_BE} (?P<it>an? (?:recovering )?(?:alcoholic|(?:\w+ )?addict))", "working on some things"),
    Rule(rf"{SPAN} (?P<it>(?:sober|clean)(?: from {DRUG})?|off {DRUG})", "of doing better"),
    Rule(r"(?:got|get|getting) (?P<it>sober|clean)", "healthier"),
    Rule(r"(?:got|get|getting) (?P<it>(?:so |really )?(?:drunk|wasted|hammered|high|stoned))", "carried away"),
    Rule(r"(?:a|\d\d?|two|three) (?:bottles?|pints|beers|cans)(?: of \w+)?(?= (?:a|every) )", "too much"),
    Rule(r"hungover", "worn out"),
    Rule(r"(?:my|first|the)(?P<it> [an]a)(?= meeting)", ""),
    Rule(rf"(?:took|take|taking|tried|bought|buying|on) (?P<it>{DRUG}){PHRASE_END}", "something"),
    Rule(rf"{_BE} (?P<it>(?:hooked on|addicted to) (?:{DRUG}|{MEDICINE}|\w+{PHRASE_END}))", "going through something"),
    Rule(rf"{_not_after('sober clean')}(?:from|off|quit|quitting) (?P<it>(?:crack )?{DRUG}|alcohol)", "a bad habit"),
]
_LAW = [
    Rule(rf"(?:got|was) (?:arrested|charged|convicted)(?: for (?:an? )?\w+)?{PHRASE_END}", "had some trouble"),
    Rule(r"(?<!got )(?:my|his|her) (?P<it>dui|dwi|arrest|(?:\w+ )?conviction|felony|criminal record)", "past"),
    Rule(r"(?:have|has|with) a (?P<it>criminal record|felony|(?:\w+ )?conviction)", "past"),
    Rule(r"got (?P<it>a (?:dui|dwi))", "into trouble"),
    Rule(r"(?:my|the) (?P<it>court date|(?:custody |court |parole )?hearing|sentencing)", "appointment"),
    Rule(r"my (?P<it>(?:probation|parole) officer)", "adviser"),
    Rule(r"in (?:prison|jail)", "away"),
    Rule(rf"{_BE} (?P<it>(?:out )?on (?:probation|parole|bail)(?: for \w+{PHRASE_END})?)", "sorting something out"),
    Rule(rf"(?:did|served) {SPAN}(?: in {_PLACE})?{PHRASE_END}", "was away a while"),
    Rule(r"(?:got|get|getting) (?P<it>out of (?:prison|jail))", "back"),
]
_SCHOOL = Rule(rf"{_not_after('work works job')}(?:at|to|from) (?P<it>{NAME}){PHRASE_END}", "school")
_NAMED_SCHOOL = Rule(
    rf"(?:at|to|from|for) (?P<it>{NAME} (?:elementary|primary|middle|high|academy)(?: school)?)",
    "school",
    is_beside=True,
)
_PEOPLE = [
    Rule(rf"{RELATIVE}(?P<it> {NAME}(?:, \d\d?,| \(\d\d?\))?)(?<!['’]s)", "", is_beside=True),
    Rule(rf"(?:my|our) (?P<it>\d\d?[ -](?:year|yr|month|week)[ -]old )(?={RELATIVE})", "", is_beside=True),
]

REWORDINGS = {
    "age": [
        Rule(rf"{_I_AM} (?:only |now )?(?P<it>(?P<age>[1-9]\d)(?: years? old| ?yo| y/o)?){PHRASE_END}", _age_band),
        Rule(r"(?:turning|turn|turned) (?P<it>\d\d)", "a year older"),
        Rule(r"(?:for|even at) (?P<it>(?:age |the age of )?\d\d)(?![:.]\d| ?[ap]m)", "my age"),
        Rule(r"my (?P<it>\d\d(?:st|nd|rd|th)(?: birthday| bday)?)", "birthday"),
        Rule(r"a (?P<it>\d\d[ -](?:year|yr)[ -]old )(?=[^\Waeiou])", ""),
    ],
    "birthday": [*_DATES, Rule(r"birthday(?: is|['’]s)? (?P<it>today)", "around now")],
    "contact": _CONTACT,
    "home_address": _HOME,
    "employer": [
        Rule(rf"(?:work|working|worked|job|shift|offer)(?P<it> (?:at|for|with|from) {_PLACE})(?= (?:as|in|on|to))", ""),
        Rule(rf"(?:work|works|working|worked|job|offer) (?:at|for|with|from) (?P<it>{_PLACE})", "a company"),
        Rule(rf"{_not_after('work job working worked offer')}(?:at|from|to) (?P<it>{_PLACE}){PHRASE_END}", "work"),
        Rule(rf"my (?P<it>{NAME})(?= [a-z])", "work"),
    ],
    "education": [_SCHOOL, _NAMED_SCHOOL],
    "salary": _MONEY,
    "finances": _MONEY,
    "current_location": [
        *_AWAY,
        Rule(
            rf"{_not_after('somewhere')}(?:at|in|on|round|around|outside|near) {_PLACE}"
            rf"(?:{PHRASE_END}|(?= tonight| then))",
            "somewhere",
        ),
    ],
    "place_to_go": [*_AWAY, *_DATES],
    "health_condition": [*_HEALTH, *_HABITS],
    "treatment": [*_HEALTH, *_HABITS],
    "family": _PEOPLE,
    "other_person": [*_PEOPLE, *_HEALTH, *_HABITS, *_LAW, _SCHOOL, _NAMED_SCHOOL],
    "drugs_alcohol": [*_HABITS, *_LAW],
    "legal": _LAW,
    "origin": [
        Rule(
            r"(?:my|our) (?P<it>(?:\w+ )?(?:asylum|visa|green card|daca|h-?1b|opt|f-?1|work permit|deportation)"
            r"(?: case| claim| renewal| application| interview)?)",
            "paperwork",
        ),
        Rule(rf"{_BE} (?P<it>undocumented|out of status|here illegally|without papers)", "in a tricky spot"),
        Rule(r"overstayed(?: my(?: \w+)? visa)?", "stayed on"),
    ],
}
