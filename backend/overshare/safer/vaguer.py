"""Finds the rewordings that fit a highlight."""

import re
from collections.abc import Iterator
from functools import cache

from grha.verdict import Highlight
from overshare.safer.edits import Edit
from overshare.safer.rewordings import REWORDINGS

_REACH = 80  # How far from its highlight a rule looks.


def vaguer_versions(text: str, highlight: Highlight) -> Iterator[Edit]:
    start, end = highlight["start"], highlight["end"]
    for rewording in REWORDINGS.get(highlight["aspect"], ()):
        for match in _compiled(rewording.pattern).finditer(text, max(0, start - _REACH), end + 2 * _REACH):
            first, last = match.span("it" if "it" in match.re.groupindex else 0)
            if first < end + _REACH and (rewording.is_beside or (first < end and start < last)):
                replacement = rewording.replacement
                words = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
                yield Edit(first, last, _cased(words, text, first))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # A match starts and ends between words, and never inside a mention, hashtag or link.
    return re.compile(rf"(?:(?<![\w@#/])|(?=\W))(?:{pattern})(?:(?<=\s)|(?![\w@/]|['’]\w))", re.IGNORECASE)


def _cased(words: str, text: str, position: int) -> str:
    opens_sentence = text[:position].rstrip(" ")[-1:] in ("", ".", "!", "?", "\n")
    return words[:1].upper() + words[1:] if opens_sentence and text[position].isupper() else words
