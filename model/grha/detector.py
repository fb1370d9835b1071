"""The one way from text to verdict."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import TypedDict, TypeVar

from tokenizers import Tokenizer

from grha import cpu, gpu
from grha.batching import Engine, equal_length_batches, stack
from grha.decoding import Decoder, Reading, add_identifiers, without_overlap
from grha.files import SHIPPED, TOKENIZER, open_model
from grha.identifiers import find_identifiers
from grha.language import is_foreign
from grha.text import Reader, Window
from grha.verdict import MAX_TEXT_LENGTH, Verdict, not_checked

DRAFT_TEXTS = 25  # A call with up to this many texts is taken for a draft: X allows a thread of 25.
THREADS = min(os.cpu_count() or 1, 8)

Item = TypeVar("Item")
Result = TypeVar("Result")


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
        self._reader = Reader(Tokenizer.from_file(str(model.folder / TOKENIZER)))
        self._decoder = Decoder(model.network["aspects"], model.thresholds)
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
            return self._check(texts, self._read_draft)
        on_gpu = len(texts) >= gpu.WORTHWHILE_TEXTS and self._gpu.wake()
        read = self._read_on_gpu if on_gpu else self._read_on_cpu
        chunks = list(_chunks_by_length(texts, gpu.CHUNK_CHARACTERS if on_gpu else cpu.CHUNK_CHARACTERS))
        return _in_threads(lambda chunk: self._check(chunk, read), texts, chunks)

    def attention(self, text: str) -> list[SentenceAttention]:
        """The network's raw word and sentence attention: the paper's alpha and beta."""
        windows = self._reader.read(text)
        result: list[SentenceAttention] = []
        for window, reading in without_overlap(windows, self._read_on_cpu(windows)):
            tokens = list(zip(window.sentence_ids[1:-1], window.offsets, reading.word_attention.tolist(), strict=True))
            for number, (start, end) in enumerate(window.sentence_spans()):
                words = [(*span, alpha) for sentence, span, alpha in tokens if sentence == number]
                result.append(
                    {"start": start, "end": end, "attention": reading.sentence_attention[number], "words": words}
                )
        return result

    def _check(self, texts: Sequence[str], read: Callable[[list[Window]], list[Reading]]) -> list[Verdict]:
        windows_by_text = [
            [] if len(text) > MAX_TEXT_LENGTH or is_foreign(text) else self._reader.read(text) for text in texts
        ]
        every_window = [window for windows in windows_by_text for window in windows]
        readings = iter(read(every_window))
        verdicts = []
        for text, windows in zip(texts, windows_by_text, strict=True):
            if len(text) > MAX_TEXT_LENGTH:
                verdicts.append(not_checked("too_long"))
                continue
            if windows:
                verdict = self._decoder.verdict(text, windows, [next(readings) for _ in windows])
            else:
                verdict = not_checked("language")
            verdicts.append(add_identifiers(text, verdict, find_identifiers(text)))
        return verdicts

    def _read_draft(self, windows: list[Window]) -> list[Reading]:
        """A keystroke changes one window of a long draft, so the others' readings are used again."""
        if len(windows) < 2:
            return self._read_on_cpu(windows)
        keys = [hash((*window.ids, *window.sentence_ids)) for window in windows]
        known = self._latest_draft
        changed = {key: window for key, window in zip(keys, windows, strict=True) if key not in known}
        fresh = self._read(self._cpu, cpu.BATCH_TOKENS, list(changed.values()), THREADS)
        known = known | dict(zip(changed, fresh, strict=True))
        self._latest_draft = {key: known[key] for key in keys}
        return [known[key] for key in keys]

    def _read_on_gpu(self, windows: list[Window]) -> list[Reading]:
        try:
            return self._read(self._gpu, gpu.BATCH_TOKENS, windows)
        except gpu.GpuError:  # The engine has said why.
            return self._read_on_cpu(windows)

    def _read_on_cpu(self, windows: list[Window]) -> list[Reading]:
        return self._read(self._cpu, cpu.BATCH_TOKENS, windows)

    def _read(self, engine: Engine, batch_tokens: int, windows: list[Window], threads: int = 1) -> list[Reading]:
        batches = list(equal_length_batches(windows, batch_tokens))
        return _in_threads(lambda batch: list(self._decoder.read(engine(stack(batch)))), windows, batches, threads)


def _chunks_by_length(texts: Sequence[str], characters: int) -> Iterator[list[int]]:
    """Positions of texts. Those of similar length stay together, so that they fill the same batches."""
    chunk: list[int] = []
    for position in sorted(range(len(texts)), key=lambda position: len(texts[position]), reverse=True):
        chunk.append(position)
        if len(chunk) * (len(texts[chunk[0]]) + 1) >= characters:
            yield chunk
            chunk = []
    yield chunk


def _in_threads(
    work: Callable[[list[Item]], list[Result]], items: Sequence[Item], groups: list[list[int]], threads: int = THREADS
) -> list[Result]:
    """One result for each item, worked out a group of positions at a time."""
    inputs = [[items[position] for position in group] for group in groups]
    if threads == 1 or len(groups) <= 1:
        results = list(map(work, inputs))
    else:
        # Threads of its own, so that a draft never queues behind a scan.
        with ThreadPoolExecutor(threads) as pool:
            results = list(pool.map(work, inputs))
    by_position = dict(zip(chain(*groups), chain(*results), strict=True))
    return [by_position[position] for position in range(len(items))]
