"""Turn a post into windows of tokens that remember where in the post they came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from tokenizers import Tokenizer, normalizers

Span = tuple[int, int]

WHOLE_POST_TOKENS = 72  # A post up to this long, which is nearly any 280-character one, is read in one piece.
WHOLE_LINE_TOKENS = 48  # So is a line of a longer post, up to this.
MIN_WINDOW_TOKENS = 5  # Anything shorter leans on what follows it.
PIECE_TOKENS = WHOLE_POST_TOKENS // 2  # A sentence is cut at this length, so that any two pieces fit one window.

HANDLE_MARK = "\ue000"
ERASED = "\0"  # The tokenizer drops it without ending the word.
LINK = re.compile(r"(?=[hwp])(?:https?://|\bwww\.|\bpic\.(?:twitter|x)\.com/)\S+", re.IGNORECASE)
HANDLE = re.compile(r"(?<![\w@])@\w+(?:[.@-]\w+)*")
LEADING_HANDLES = re.compile(rf"^[\s.]*{HANDLE_MARK}[\s{HANDLE_MARK}]*")
EMOJI_OR_BROKEN = re.compile("[\u2190-\u2bff\u20e3\ud800-\uf8ff\ufe00-\ufe0f\U0001f000-\U0001faff]+")
STRETCHED = re.compile(r"([^\d\s])\1{2,}", re.IGNORECASE)
STRAIGHT_MARKS = str.maketrans("‘’‛′´`“”„‟–—", "''''''\"\"\"\"--")
SENTENCE_BREAK = re.compile(r"(?<=[.!?…])[\"')\0]{0,20}\s+|\n\s*")


@dataclass(slots=True)
class Window:
    ids: list[int]  # With the tokens that open and close it.
    sentence_ids: list[int]  # Each token's sentence, from 0.
    offsets: list[Span]  # Of ids[1:-1].

    def sentence_spans(self) -> list[Span]:
        inner = self.sentence_ids[1:-1]
        firsts = [bisect_left(inner, sentence) for sentence in range(inner[-1] + 2)] if inner else []
        return [(self.offsets[first][0], self.offsets[after - 1][1]) for first, after in pairwise(firsts)]


def build_normalizer() -> normalizers.Normalizer:
    return normalizers.Sequence(
        [normalizers.Replace(HANDLE_MARK, "user"), normalizers.NFKC(), normalizers.BertNormalizer(lowercase=True)]
    )


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def prepare(text: str) -> str:
    """Hide what should not sway the verdict. The length stays the same, so offsets hold for the original."""
    if not text.isascii():
        text = EMOJI_OR_BROKEN.sub(_blank, text).translate(STRAIGHT_MARKS)
    text = LINK.sub(_blank, text)
    if "@" in text:
        text = LEADING_HANDLES.sub(_blank, HANDLE.sub(lambda handle: HANDLE_MARK.ljust(len(handle[0])), text))
    return STRETCHED.sub(lambda run: run[0][:2].ljust(len(run[0]), ERASED), text)


class Reader:
    def __init__(self, tokenizer: Tokenizer, ends: tuple[str, str] = ("[CLS]", "[SEP]")) -> None:
        self.tokenizer = tokenizer
        self._opening, self._closing = (cast(int, tokenizer.token_to_id(token)) for token in ends)

    def read(self, text: str) -> list[Window]:
        """At least one window, and together they hold every token."""
        prepared = prepare(text)
        encoding = self.tokenizer.encode(prepared, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        gaps = [(bisect_left(offsets, (gap.end(), 0)), gap[0]) for gap in SENTENCE_BREAK.finditer(prepared)]
        sentence_firsts = sorted({first for first, _ in gaps})
        line_firsts = [first for first, gap in gaps if "\n" in gap]
        return [
            self._window(ids, offsets, [start, *_between(sentence_firsts, start, end), end])
            for start, end in _window_spans(sentence_firsts, line_firsts, len(ids))
        ]

    def _window(self, ids: list[int], offsets: list[Span], bounds: Sequence[int]) -> Window:
        sentence_ids = [0]
        for sentence, (first, after) in enumerate(pairwise(bounds)):
            sentence_ids += [sentence] * (after - first)
        sentence_ids.append(sentence_ids[-1])
        tokens = slice(bounds[0], bounds[-1])
        return Window([self._opening, *ids[tokens], self._closing], sentence_ids, offsets[tokens])


def _runs(firsts: Iterable[int], start: int, end: int) -> list[Span]:
    """Cut start..end at these token positions, except where that would leave a scrap."""
    cuts = [start]
    for first in firsts:
        if cuts[-1] + MIN_WINDOW_TOKENS <= first < end:
            cuts.append(first)
    return list(pairwise([*cuts, end]))


def _window_spans(sentence_firsts: list[int], line_firsts: list[int], token_count: int) -> Iterator[Span]:
    """Harmless neighbours drown a leak, and a leak can span two sentences: so each is read alone, and in pairs."""
    if token_count <= WHOLE_POST_TOKENS:
        yield 0, token_count
        return
    for start, end in _runs(line_firsts, 0, token_count):
        if end - start <= WHOLE_LINE_TOKENS:
            yield start, end
            continue
        pieces = [
            piece
            for first, after in _runs(_between(sentence_firsts, start, end), start, end)
            for piece in pairwise([*range(first, after, PIECE_TOKENS), after])
        ]
        yield from pieces
        yield from ((left[0], right[1]) for left, right in pairwise(pieces))


def _between(positions: list[int], start: int, end: int) -> list[int]:
    return positions[bisect_right(positions, start) : bisect_left(positions, end)]
