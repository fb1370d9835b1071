"""The one way from text to verdict."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypedDict

from grha import cpu, gpu
from grha.batching import equal_length_batches, stack
from grha.decoding import Reading, without_overlap
from grha.files import SHIPPED, open_model
from grha.pipeline import Pipeline
from grha.text import Window
from grha.verdict import Verdict

DRAFT_TEXTS = 25  # A call with up to this many texts is taken for a draft: X allows a thread of 25.
THREADS = min(os.cpu_count() or 1, 8)


class SentenceAttention(TypedDict):
    start: int
    end: int
    attention: float  # Sums to 1 over each window.
    words: list[tuple[int, int, float]]  # Each token's start, end and attention.


class Detector:
    """Says what texts reveal about their author. Safe to share between threads, and no call waits for another."""

    def __init__(self, model_dir: Path | str | None = None, device: str = "auto") -> None:
        model = open_model(Path(model_dir or SHIPPED))
        self.version = model.version
        self._pipeline = Pipeline(model)
        self._cpu = cpu.CpuEngine(model)
        self._gpu = gpu.GpuEngine(model, device)
        self._latest_draft: dict[int, Reading] = {}

    @property
    def device(self) -> str:
        return self._gpu.description

    def close(self) -> None:
        self._gpu.release()

    def check(self, text: str) -> Verdict:
        return self.check_many([text])[0]

    def check_many(self, texts: Sequence[str]) -> list[Verdict]:
        if len(texts) <= DRAFT_TEXTS:
            return self._pipeline.verdicts(texts, self._read_draft)
        if len(texts) >= gpu.WORTHWHILE_TEXTS and self._gpu.wake():
            with suppress(gpu.GpuError):  # The engine has said why.
                return _in_groups(self._gpu.verdicts, texts, _chunks_by_length(texts, gpu.CHUNK_CHARACTERS))
        on_cpu = partial(_in_threads, partial(self._pipeline.verdicts, read=self._read))
        return _in_groups(on_cpu, texts, _chunks_by_length(texts, cpu.CHUNK_CHARACTERS))

    def trial_checker(self) -> Callable[[str], Verdict]:
        """A `check` for many variants of one draft. It reads each window once, and the next keystroke stays fast."""
        read = partial(self._read_unknown, known=dict(self._latest_draft))
        return lambda text: self._pipeline.verdicts([text], read)[0]

    def attention(self, text: str) -> list[SentenceAttention]:
        """The network's raw word and sentence attention: the paper's alpha and beta."""
        windows = self._pipeline.reader.read(text)
        result: list[SentenceAttention] = []
        for window, reading in without_overlap(windows, self._read(windows)):
            tokens = list(zip(window.sentence_ids[1:-1], window.offsets, reading.word_attention.tolist(), strict=True))
            for number, (start, end) in enumerate(window.sentence_spans()):
                words = [(*span, alpha) for sentence, span, alpha in tokens if sentence == number]
                result.append(
                    {"start": start, "end": end, "attention": reading.sentence_attention[number], "words": words}
                )
        return result

    def _read_draft(self, windows: list[Window]) -> list[Reading]:
        """A keystroke changes one window of a long draft, so the others' readings are used again."""
        if len(windows) < 2:
            return self._read(windows)
        readings = self._read_unknown(windows, dict(self._latest_draft))
        self._latest_draft = dict(zip(map(_key, windows), readings, strict=True))
        return readings

    def _read_unknown(self, windows: list[Window], known: dict[int, Reading]) -> list[Reading]:
        keys = list(map(_key, windows))
        unknown = {key: window for key, window in zip(keys, windows, strict=True) if key not in known}
        known.update(zip(unknown, self._read(list(unknown.values()), THREADS), strict=True))
        return [known[key] for key in keys]

    def _read(self, windows: list[Window], threads: int = 1) -> list[Reading]:
        def read_batch(batch: list[Window]) -> list[Reading]:
            return list(self._pipeline.decoder.read(self._cpu(stack(batch))))

        batches = equal_length_batches(windows, cpu.BATCH_TOKENS)
        return _in_groups(partial(_in_threads, read_batch, threads=threads), windows, batches)


def _key(window: Window) -> int:
    return hash((*window.ids, *window.sentence_ids))


def _chunks_by_length(texts: Sequence[str], characters: int) -> Iterator[list[int]]:
    """Positions of texts. Those of similar length stay together, so that they fill the same batches."""
    chunk: list[int] = []
    for position in sorted(range(len(texts)), key=lambda position: len(texts[position]), reverse=True):
        chunk.append(position)
        if len(chunk) * (len(texts[chunk[0]]) + 1) >= characters:
            yield chunk
            chunk = []
    yield chunk


def _in_groups[Item, Result](
    work: Callable[[list[list[Item]]], list[list[Result]]], items: Sequence[Item], positions: Iterable[list[int]]
) -> list[Result]:
    """One result for each item, in order, from work that takes the items grouped as their positions are."""
    groups = list(positions)
    results = work([[items[position] for position in group] for group in groups])
    by_position = dict(zip(chain(*groups), chain(*results), strict=True))
    return [by_position[position] for position in range(len(items))]


def _in_threads[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int = THREADS
) -> list[Result]:
    if threads == 1 or len(items) <= 1:
        return list(map(work, items))
    # Threads of its own, so that a draft never queues behind a scan.
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
