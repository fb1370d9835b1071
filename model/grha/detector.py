"""The one way from text to verdict."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

from tokenizers import Tokenizer

from grha import cpu, gpu
from grha.batching import Engine, equal_length_batches, stack
from grha.decoding import Decoder, Reading, add_identifiers
from grha.files import SHIPPED, TOKENIZER, open_model
from grha.identifiers import find_identifiers
from grha.language import is_foreign
from grha.text import Reader, Window
from grha.verdict import MAX_TEXT_LENGTH, Verdict, not_checked

DRAFT_TEXTS = 25  # A call with up to this many texts is taken for a draft: X allows a thread of 25.
CHUNK_CHARACTERS = 500_000  # Bounds the memory that one call needs for tokens.
MAX_THREADS = 8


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
        verdicts: list[Verdict] = []
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= CHUNK_CHARACTERS or end == len(texts):
                verdicts += self._check_chunk(texts[start:end], is_draft=len(texts) <= DRAFT_TEXTS)
                start, size = end, 0
        return verdicts

    def attention(self, text: str) -> list[SentenceAttention]:
        """The network's raw word and sentence attention: the paper's alpha and beta."""
        windows = self._reader.read(text)
        result: list[SentenceAttention] = []
        for window, reading in zip(windows, self._read(windows), strict=True):
            tokens = list(zip(window.sentence_ids[1:-1], window.offsets, reading.word_attention.tolist(), strict=True))
            for number, (start, end) in enumerate(window.sentence_spans()):
                words = [(*span, alpha) for sentence, span, alpha in tokens if sentence == number]
                result.append(
                    {"start": start, "end": end, "attention": reading.sentence_attention[number], "words": words}
                )
        return result

    def _check_chunk(self, texts: Sequence[str], is_draft: bool) -> list[Verdict]:
        windows_by_text = [
            [] if len(text) > MAX_TEXT_LENGTH or is_foreign(text) else self._reader.read(text) for text in texts
        ]
        every_window = [window for windows in windows_by_text for window in windows]
        readings = iter(self._read_draft(every_window) if is_draft else self._read_in_bulk(every_window))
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
            return self._read(windows)
        keys = [hash((*window.ids, *window.sentence_ids)) for window in windows]
        known = self._latest_draft
        changed = {key: window for key, window in zip(keys, windows, strict=True) if key not in known}
        known = known | dict(zip(changed, self._read(list(changed.values())), strict=True))
        self._latest_draft = {key: known[key] for key in keys}
        return [known[key] for key in keys]

    def _read_in_bulk(self, windows: list[Window]) -> list[Reading]:
        if len(windows) >= gpu.WORTHWHILE_WINDOWS and self._gpu.wake():
            try:
                return self._read_with(self._gpu, gpu.BATCH_TOKENS, windows)
            except gpu.GpuError:
                pass  # The engine has said why.
        return self._read(windows)

    def _read(self, windows: list[Window]) -> list[Reading]:
        return self._read_with(self._cpu, cpu.BATCH_TOKENS, windows)

    def _read_with(self, engine: Engine, batch_tokens: int, windows: list[Window]) -> list[Reading]:
        def read_batch(positions: list[int]) -> list[tuple[int, Reading]]:
            prediction = engine(stack([windows[position] for position in positions]))
            return list(zip(positions, self._decoder.read(prediction), strict=True))

        batches = list(equal_length_batches(windows, batch_tokens))
        if len(batches) <= 2:
            results = list(map(read_batch, batches))
        else:
            # Threads of its own, so that a draft never queues behind a scan.
            with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
                results = list(pool.map(read_batch, batches))
        by_position = dict(pair for result in results for pair in result)
        return [by_position[position] for position in range(len(windows))]
