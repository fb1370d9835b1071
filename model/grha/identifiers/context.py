"""Reads the words around a hit: is it an identifier at all, and whose?

Every look is bounded, which keeps the rules linear and a hit's verdict independent of the rest
of a long post.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from grha.language import is_foreign
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight

_NEAR = 48
_AROUND = 200


class Cue:
    """Alternative wordings, matched as whole words in lower case and compiled on first use."""

    def __init__(self, wordings: str, then: str = "") -> None:
        self._source = rf"(?<![a-z0-9])(?:{wordings})(?![a-z]){then}"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def is_in(self, text: str) -> bool:
        return self._pattern.search(text) is not None


# What may stand between a label and its number: "order no. is #".
LABEL_GAP = r"(?:[\W_]{1,4}(?:number|num|no|nr|id|code|card|is|was|it's|its)){0,3}[\W_]{0,5}$"

_OTHER_NUMBER = Cue(
    r"orders?|tracking|track|parcel|package|shipment|invoice|receipt|ticket|ref|reference"
    r"|confirmation|booking|reservation|transaction|serial|s/n|model|part|item|sku|upc|ean|isbn"
    r"|issn|doi|imei|barcode|case|bug|issue|error|build|version|ver|v|firmware|update|patch|commit"
    r"|scores?|scored|seed|timestamp|flight|lottery|lotto|numbers|patent|meeting|level|reason"
    r"|pedido|commande|bestell\w*",
    then=LABEL_GAP,
)
_UNIT_AFTER = re.compile(
    r" ?(?:%|(?:points|pts|views|followers|people|times|steps|miles|km|dollars|euros?|pounds"
    r"|usd|eur|gbp|bytes|years|votes|degrees|photos)\b)"
)
_LINK_BEFORE = re.compile(r"(?:://|www\.|\.[a-z]{2,4}/)\S*$")
_MADE_UP = Cue(
    r"(?:test|testing|sample|dummy|fake|example|placeholder) (?:credit )?"
    r"(?:cards?|numbers?|data|ssn|iban|emails?|address)|sandbox|staging|in your docs"
)
_OWN = Cue(
    r"(?:call|text|txt|ring|phone|e-?mail|mail|message|msg|whatsapp|reach|contact|add|hit|dm"
    r"|facetime|zelle|paypal|venmo|send|write to|write) me|hmu"
    r"|my (?:\w+ ){0,2}(?:number|num|cell|mobile|phone|landline|e-?mail|whatsapp|digits|zelle"
    r"|paypal)"
)
_FIRST_PERSON = Cue(r"i|im|ive|me|my|mine")
_ORGANISATION = Cue(
    r"(?:call|text|e-?mail|contact|join|visit|give|message|ring|reach|with|let|send) us|our"
    r"|we(?!'ve moved| moved)|advice|legal aid|insured|fees?|24 ?(?:/7|hrs?)|offers|services?"
    r"|(?:hot|help|crisis|life|tip|info|support|emergency) ?lines?|customer (?:service|care)"
    r"|(?:more|for|further) (?:info|information|details)|[ei]nquiries|rsvp|register|enroll?|apply"
    r"|hiring|book (?:now|your|on|at|today|online)|to (?:book|order|schedule|reserve|report)"
    r"|bookings?|reservations?|appointments?|appt|tickets (?:at|on)|for tickets|specials?"
    r"|discount|\d+% off|free|call (?:now|today)|walk-ins?|office|department|police|sheriff"
    r"|senators?|congress|council|library|clinic|company|ltd|llc|inc|their|them|can be reached"
)
# Hashtags, prices, links, times, business names and talk of "your" needs mark an announcement.
_ANNOUNCEMENT = re.compile(
    r"#\w|[$£€]\d|://|www\.|\d ?[apAP][mM]\b|[a-z,] [A-Z]\w+ [A-Z&]|\b[Yy]our\b|\bYou\b|[!?] +[A-Z]"
)
_FEW_WORDS = 6
_ONE_TOPIC_LENGTH = 500  # In a longer post, an "I" in the next sentence may be about something else.
_SENTENCE_END = re.compile(r"[.!?] |\n")


@dataclass(frozen=True)
class Hit:
    text: str
    start: int
    end: int

    @property
    def value(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - _NEAR) : self.start].lower()

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + _NEAR].lower()

    @property
    def around(self) -> str:
        return self._surroundings.lower()

    @property
    def _surroundings(self) -> str:
        left = self.text[max(0, self.start - _AROUND) : self.start].rpartition("\n\n")[2]
        right = self.text[self.end : self.end + _AROUND].partition("\n\n")[0]
        return f"{left} {right}"

    def is_in_link(self) -> bool:
        return bool(_LINK_BEFORE.search(self.text, max(0, self.start - _AROUND), self.start))

    def is_other_number(self) -> bool:
        """An order number, score, version, amount or the like."""
        before = self.before
        return (
            before.endswith(("$", "£", "€", "¥", "₹"))
            or _OTHER_NUMBER.is_in(before)
            or bool(_UNIT_AFTER.match(self.after))
            or self.is_in_link()
        )

    def is_made_up(self) -> bool:
        return _MADE_UP.is_in(f"{self.before} {self.after}")

    def is_first_person(self) -> bool:
        if len(self.text) <= _ONE_TOPIC_LENGTH:
            return _FIRST_PERSON.is_in(self.around)
        return _FIRST_PERSON.is_in(f"{_SENTENCE_END.split(self.before)[-1]} {_SENTENCE_END.split(self.after)[0]}")

    def contact_risk(self, *, looks_official: bool) -> int:
        """The risk of a phone number or email; 0 where it seems to be an organisation's."""
        if _OWN.is_in(f"{self.before} {self.after}"):
            return WARNING_RISK if looks_official else SERIOUS_RISK
        if looks_official or self.is_made_up() or _ORGANISATION.is_in(self.around):
            return 0
        if self.is_first_person():
            return SERIOUS_RISK
        if len(self.around.split()) <= _FEW_WORDS or is_foreign(self._surroundings):
            return SERIOUS_RISK
        return 0 if _ANNOUNCEMENT.search(self._surroundings) else WARNING_RISK

    def highlight(self, risk: int = SERIOUS_RISK, aspect: str = "contact") -> Highlight:
        return {"start": self.start, "end": self.end, "aspect": aspect, "weight": 1.0, "risk": risk}
