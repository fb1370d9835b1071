"""Ways to take words out and still leave whole sentences: a phrase, a clause or the sentence itself."""

import re
from collections.abc import Iterator

from overshare.safer.edits import Edit

_ABBREVIATION = r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\b[Nn]o)(?<!\bStr)(?<!\bApt)(?<!\b[A-Za-z])"
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff][\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]{0,20}"
_SENTENCE_END = re.compile(rf"(?:{_ABBREVIATION}\.|[!?…]|\.\.)[\"”')]?(?: +{_EMOJI})? +|{_EMOJI} +(?=\w)|\s*\n\s*")
_OPENING_MENTIONS = re.compile(r"(?:@[\w.@-]+ +)*")
_SUBJECT = (
    r"(?:i|im|ive|id|we|he|she|they|it|its|you|my|our|the|this|that|thats|there|theres|nobody|everyone|someone|now"
    r"|please|pls|hes|shes|theyre)\b"
)
# What a clause that can stand alone begins with. A comma before anything else may sit inside a list or an address.
_OPENER = (
    rf"(?:{_SUBJECT}|(?:what|who|why|how|where|does|do|is|can|any|anyone|anybody|dont|don't|come|wish|send|thank"
    r"|thanks|just|still|feel|feeling|cant|can't|never|no|not|so|got|been|call|text|dm|ring|happy|sorry|time)\b)"
)
_CLAUSE_BREAK = re.compile(
    rf"(?:,? (?:and|but|so) +(?={_SUBJECT}))|(?:[,;:]| [-–—]) +(?={_OPENER})|"
    r",? (?P<reason>because|bc|cos|cause|cuz) +(?!of\b)",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"(?<!\bso)(?<!\band)(?<!\bbut),? (?=(?:which|while|since|after|and|but|when) )|, (?=\w)", re.IGNORECASE
)
_DEPENDENT = re.compile(r"(?:if|when|since|after|because|as|while|although|once|until|to|for|whoever)\b", re.IGNORECASE)
_PREPOSITION = re.compile(r" (?:at|in|on|from|near|outside|for|with) (?:(?:the|my|our) )?$", re.IGNORECASE)
_NEEDS_ITS_PHRASE = re.compile(
    r"\b(?:i'?m|am|is|are|was|were|be|been|being|it'?s|[a-z]+['’](?:m|s|re)|live[sd]?|living|stay|staying|based"
    r"|diagnosed|put|look|looked|go|went|have|has|had|get|got|wait|waiting|come|came|greetings|time"
    r"|me|us|and|but|or|now|still|just|not|up|out|back|years?|months?|weeks?|days?)$|[^\w]$",
    re.IGNORECASE,
)
_PHRASE_END = re.compile(
    rf"$|[.!?\n]|, {_OPENER}| (?:and|but|so|as|at|in|on|for|with|since|today|tonight|tomorrow|this|last)\b",
    re.IGNORECASE,
)
# A draft cannot open with words that lean on what came before.
_LEANS_BACK = re.compile(
    r"(?:he|she|hes|shes|his|her|so|and|but|also|then|til|still|which|same|that|thats)\b", re.IGNORECASE
)
_UNFINISHED = re.compile(
    r"\b(?:have|has|am|is|was|are|me|both|between|yes|so|from|of|for|to|about|like)$", re.IGNORECASE
)
_CLOSING_MARK = re.compile(rf"[.!?… \ufe0f\u200d]|{_EMOJI}")
_MIN_CLAUSE_WORDS = 3


def removals(text: str, start: int, end: int) -> Iterator[Edit]:
    """Edits that remove text[start:end], the smallest first."""
    first, last, following = _sentence_around(text, start, end)
    yield from _phrase(text, first, start, end)
    if text.endswith(", ", first, start) and text.startswith(", ", end):  # An aside: "my son, [15], has".
        yield Edit(start - 2, end)
    yield from _clause(text, first, last, start, end)
    if following > last and "\n" not in text[last:following] and following < len(text):
        if _follows_a_sentence(text, first) or not _LEANS_BACK.match(text, following):
            yield Edit(first, following)
    else:
        yield Edit(len(text[:first].rstrip(" ")), last)


def _follows_a_sentence(text: str, position: int) -> bool:
    return not _OPENING_MENTIONS.fullmatch(text, 0, position)


def _sentence_around(text: str, start: int, end: int) -> tuple[int, int, int]:
    """Where it starts, where it ends with its closing marks, and where the next one starts."""
    mentions = _OPENING_MENTIONS.match(text)
    first = min(start, mentions.end() if mentions else 0)
    for gap in _SENTENCE_END.finditer(text):
        if gap.end() <= start:
            first = gap.end()
        elif gap.end() >= end:
            return first, gap.start() + len(gap[0].rstrip()), gap.end()
    return first, len(text.rstrip()), len(text)


def _phrase(text: str, first: int, start: int, end: int) -> Iterator[Edit]:
    """As in "long shift [at Acme] today"."""
    first_word_end = text.find(" ", start, end) + 1
    for object_start in filter(None, (first_word_end, start)):
        lead = _PREPOSITION.search(text, max(first, object_start - 20), object_start)
        if lead and _PHRASE_END.match(text, end):
            kept = text[first : lead.start()]
            if len(kept.split()) >= 2 and not _NEEDS_ITS_PHRASE.search(kept[-20:]):
                yield Edit(lead.start(), end)
            return


def _clause(text: str, first: int, last: int, start: int, end: int) -> Iterator[Edit]:
    stop = last
    while stop > end and _CLOSING_MARK.match(text[stop - 1]):
        stop -= 1
    breaks = list(_CLAUSE_BREAK.finditer(text, first, stop))
    before = [gap for gap in breaks if gap.end() <= start]
    after = [gap for gap in breaks if gap.start() >= end and not gap["reason"]]

    def stands_alone(until: int) -> bool:
        kept = text[first:until]
        return (
            len(kept.split()) >= _MIN_CLAUSE_WORDS and not _DEPENDENT.match(kept) and not _UNFINISHED.search(kept[-9:])
        )

    tails = [gap for gap in _TAIL.finditer(text, first, stop) if gap.end() <= start]
    for gap in sorted([*before[-1:], *tails[-2:]], key=lambda gap: -gap.start()):
        if stands_alone(gap.start()):
            if after:
                yield Edit(gap.start(), after[0].start())
            yield Edit(gap.start(), stop)
    rest = after[0].end() if after else stop
    if len(text[rest:stop].split()) >= _MIN_CLAUSE_WORDS and not _LEANS_BACK.match(text, rest):
        if text[first].isupper() and text[rest].islower():
            yield Edit(first, rest + 1, text[rest].upper())
        else:
            yield Edit(first, rest)
