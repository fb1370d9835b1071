"""Rules for what has a shape: phones, emails, cards, bank and ID numbers, and coordinates.

They run on every post, so most posts must leave after one search. The libraries that validate
a candidate are imported when the first one turns up.
"""

import re
import unicodedata
from collections.abc import Iterator

from grha.identifiers.coordinates import find_coordinates
from grha.identifiers.emails import find_emails
from grha.identifiers.official import find_official_numbers
from grha.identifiers.phones import find_phones
from grha.identifiers.stretches import Stretches
from grha.verdict import Highlight

__all__ = ["find_identifiers"]

_LOOKALIKES = re.compile(r"[\u00a0\u2000-\u200a\u202f\u2010-\u2015\u2212\u2019\uff01-\uff5e]|[^\D0-9]")


def find_identifiers(text: str) -> list[Highlight]:
    """The personal identifiers in a text, in order and without overlaps."""
    found: list[Highlight] = []
    for hit in sorted(_hits(text), key=lambda hit: (hit["start"], -hit["end"])):
        if not found or found[-1]["end"] <= hit["start"]:
            found.append(hit)
    return found


def _hits(text: str) -> Iterator[Highlight]:
    if not text.isascii():
        text = _LOOKALIKES.sub(_plain_character, text)
    yield from find_emails(text)
    if (numbers := Stretches(text)).spans:
        yield from find_coordinates(numbers)
        yield from find_official_numbers(numbers)
        yield from find_phones(numbers)


def _plain_character(match: re.Match[str]) -> str:
    """One character for one, so that offsets hold."""
    character = match[0]
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    if character >= "\uff01":  # The full-width forms.
        return unicodedata.normalize("NFKC", character)
    return "'" if character == "\u2019" else "-"
