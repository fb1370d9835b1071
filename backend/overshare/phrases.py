"""Finds the user's phrases in a text, whatever the case, accents, spacing or quote marks."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_WORD = re.compile(r"[^\W_]+")
# Words that the detector may or may not include around the same fact: "Leeds", "I live in Leeds".
_LEAD_IN = re.compile(r"^(?:(?:i|m|im|am|a|an|the|my|our|as|in|at|for|from|live|living|work|working) )+")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS_AND_INVISIBLES.sub("", unicodedata.normalize("NFKD", text).casefold())


def phrase_key(phrase: str) -> str:
    """Equal for two wordings of one fact."""
    return _LEAD_IN.sub("", " ".join(_WORD.findall(fold(phrase))))


class PhraseFinder:
    """Matches whole words, also when they are run together as in #OakRoad."""

    def __init__(self, phrases: Iterable[str]) -> None:
        patterns = (r"[\W_]{0,3}".join(_WORD.findall(fold(phrase))) for phrase in phrases)
        longest_first = sorted(filter(None, patterns), key=len, reverse=True)
        # Only Latin letters bound a word: several other scripts have no spaces. An "s" may
        # follow, since people drop the apostrophe in "Emmas school".
        self._pattern = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(longest_first) or '(?!)'})s?(?![a-z0-9])")

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        matches = list(self._pattern.finditer(fold(text)))
        if not matches or text.isascii():
            yield from (match.span() for match in matches)
            return
        origins = [index for index, character in enumerate(text) for _ in fold(character)]
        for match in matches:
            end = origins[match.end() - 1] + 1
            while end < len(text) and unicodedata.combining(text[end]):
                end += 1
            yield origins[match.start()], end
