"""Turn a post into windows of tokens that remember where in the post they came from."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from tokenizers import Tokenizer, normalizers

Span = tuple[int, int]

WHOLE_POST_TOKENS = 96  # A post up to this long, which is nearly any 280-character one, is read in one piece.
WINDOW_TOKENS = 48  # A longer one is read in runs of sentences about this long.
PARAGRAPH_TOKENS = 12  # A line break ends a window that has this much; shorter lines lean on their neighbours.
OVERLAP_TOKENS = 12  # How much is read twice where a sentence has to be cut.

HANDLE_MARK = "\ue000"
ERASED = "\0"  # The tokenizer drops it without ending the word.
LINK = re.compile(r"https?://\S+|\bwww\.\S+|\bpic\.(?:twitter|x)\.com/\S+", re.IGNORECASE)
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
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self._opening, self._closing = (cast(int, tokenizer.token_to_id(token)) for token in ("[CLS]", "[SEP]"))

    def read(self, text: str) -> list[Window]:
        """At least one window, and together they hold every token."""
        prepared = prepare(text)
        encoding = self.tokenizer.encode(prepared, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        starts_line = {0: True}  # By each sentence's first token.
        for gap in SENTENCE_BREAK.finditer(prepared):
            first = bisect_left(offsets, (gap.end(), 0))
            if first < len(ids):
                starts_line[first] = starts_line.get(first, False) or "\n" in gap[0]
        groups = [[*starts_line, len(ids)]] if len(ids) <= WHOLE_POST_TOKENS else _group(starts_line, len(ids))
        return [self._window(ids, offsets, bounds) for bounds in groups]

    def _window(self, ids: list[int], offsets: list[Span], bounds: Sequence[int]) -> Window:
        sentence_ids = [0]
        for sentence, (first, after) in enumerate(pairwise(bounds)):
            sentence_ids += [sentence] * (after - first)
        sentence_ids.append(sentence_ids[-1])
        tokens = slice(bounds[0], bounds[-1])
        return Window([self._opening, *ids[tokens], self._closing], sentence_ids, offsets[tokens])


def _group(starts_line: dict[int, bool], token_count: int) -> Iterator[list[int]]:
    """Pack sentences into windows, each given as the token positions that bound its sentences."""
    bounds = [0]
    for first, after in pairwise([*starts_line, token_count]):
        held = first - bounds[0]
        full = after - bounds[0] > WINDOW_TOKENS or starts_line[first]
        if held >= PARAGRAPH_TOKENS and full:
            yield bounds
            bounds = [first]
        while after - bounds[0] > WHOLE_POST_TOKENS:
            cut = bounds[0] + WINDOW_TOKENS + OVERLAP_TOKENS
            yield [*bounds, cut]
            bounds = [cut - OVERLAP_TOKENS]
        bounds.append(after)
    yield bounds
