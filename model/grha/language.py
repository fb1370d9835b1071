"""Tells whether a post is clearly not in English. In doubt it is English, and gets checked.

Statistical language detectors take slang for Dutch or Tagalog, and the portable ones need as
much memory as the network. Counting known words does neither.
"""

import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

_NOT_PROSE = re.compile(r"(?<!\S)(?:\S*(?:@|://|www\.)|[#$])\S*")
_WORD = re.compile(r"\b[^\W\d_]+(?:'[^\W\d_]+)?\b")
# Runs within one script, so that typed faces and decorative letters don't count.
_ALPHABETS = re.compile(
    "[\u0386-\u03ce]{3,}|[\u0400-\u052f]{3,}|[\u0531-\u06ff]{3,}|[\u0900-\u10ff]{3,}"
    "|[\u1200-\u137f]{3,}|[\u1780-\u17ff]{3,}"
)
_SYLLABLES = re.compile("[\u3041-\u30fa\u30fc\u4e00-\u9fff]{3,}|[\uac00-\ud7a3]{2,}")
_STRETCHED_END = re.compile(r"(?<=(.))\1{1,9}$")  # As in "townnn".
_LETTERS_PER_SYLLABLE = 3
_MIN_LETTERS = 6
_MIN_WORDS = 3
# These decide most posts at a glance, being no common words of another language.
_PLAINLY_ENGLISH = frozenset(
    {"the", "and", "you", "that", "with", "this", "have", "it's", "i'm", "don't", "what", "just", "your", "they"}
    | {"from", "about", "got", "but", "not", "she", "when", "like", "out", "get", "would", "there", "going", "my"}
)
_WORDS_PER_PLAIN_WORD = 10
_LONG_TEXT = 1000
_CHARACTERS_PER_PLAIN_WORD = 80  # English has one in about 40.
# The library lists Hindi and Urdu in their own scripts only, but posts are often in Latin letters.
_ROMANISED_HINDI = (
    "hai hain hoon tha thi nahi nahin kya kyun mera meri mere mujhe tum aap apna apne hum ka ki ke ko se mein "
    "bhi aur yeh woh raha rahi rahe gaya gayi kar karna bahut kuch abhi aaj kal"
)


def is_foreign(text: str) -> bool:
    tokens = text.lower().split()
    if text.isascii():
        plain = _PLAINLY_ENGLISH.intersection(tokens)
        if len(plain) >= 2 and len(plain) * _WORDS_PER_PLAIN_WORD >= len(tokens):
            return False
    if len(text) > _LONG_TEXT and _count_plain_words(tokens) * _CHARACTERS_PER_PLAIN_WORD >= len(text):
        return False
    prose = _NOT_PROSE.sub(" ", text)
    if not prose.isascii():
        prose = unicodedata.normalize("NFKC", prose).replace("\u2019", "'")
        if _is_in_another_script(prose):
            return True
    return _has_foreign_words(prose)


def _count_plain_words(tokens: list[str]) -> int:
    return sum(map(_PLAINLY_ENGLISH.__contains__, tokens))


def _is_in_another_script(prose: str) -> bool:
    letters = sum(map(len, _ALPHABETS.findall(prose)))
    letters += sum(map(len, _SYLLABLES.findall(prose))) * _LETTERS_PER_SYLLABLE
    return letters >= _MIN_LETTERS and letters > len(re.findall("[A-Za-z]", prose))


def _has_foreign_words(prose: str) -> bool:
    words = _WORD.findall(prose.lower())
    english = _english_words()
    known = [word for word in words if word in english or _STRETCHED_END.sub("", word) in english]
    if len(words) < _MIN_WORDS or len(known) >= 0.75 * len(words):
        return False

    languages_of = _function_words()
    unknown = set(words).difference(known)
    votes = Counter(language for word in unknown for language in languages_of.get(word, ()))
    # Names keep their accents and particles in English too: "São Paulo", "Rio de Janeiro".
    uncapitalised = {word for word in _WORD.findall(prose) if not word.istitle()}
    ordinary = {word.lower() for word in uncapitalised} & unknown
    accented = {word for word in ordinary if _is_accented(word) and word not in languages_of}
    for_foreign = max(votes.values(), default=0) + len(accented)
    for_foreign += any(max(word) > "\xff" for word in accented)  # No loanword has ę, ş or ơ.
    for_english = len({word for word in known if word not in languages_of and len(word) > 2})
    if len(ordinary) < 2:
        return False
    if for_foreign >= 2:
        return for_foreign > for_english and len(unknown) > 2 * for_english
    return for_foreign == 1 and len(ordinary) >= 4 + 3 * for_english


def _is_accented(word: str) -> bool:
    return not word.isascii() and all(letter < "\u0250" or "\u1e00" <= letter <= "\u1eff" for letter in word)


@cache
def _english_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("english_words.txt").read_text("utf-8").split())


@cache
def _function_words() -> dict[str, list[str]]:
    """The languages in which each word is among the commonest."""
    import stopwordsiso

    languages_of = {word: ["hi"] for word in _ROMANISED_HINDI.split()}
    for language in stopwordsiso.langs() - {"en"}:
        for word in stopwordsiso.stopwords(language):
            if len(word) > 1 and word[0] < "\u0250":
                languages_of.setdefault(word, []).append(language)
    return languages_of
