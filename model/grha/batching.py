"""The network's inputs and outputs as arrays, whichever engine runs it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grha.text import Window

PADDING = -1  # The sentence id of a token that only fills a batch.


class Prediction(NamedTuple):
    """The fields of network.Output."""

    aspects: NDArray[np.float32]
    grades: NDArray[np.float32]
    evidence: NDArray[np.float32]
    word_attention: NDArray[np.float32]
    sentence_attention: NDArray[np.float32]


Batch = tuple[NDArray[np.int64], NDArray[np.int64]]
Engine = Callable[[Batch], Prediction]


def stack(windows: Sequence[Window]) -> Batch:
    length = max(len(window.ids) for window in windows)
    ids = [window.ids + [0] * (length - len(window.ids)) for window in windows]
    sentence_ids = [window.sentence_ids + [PADDING] * (length - len(window.ids)) for window in windows]
    return np.array(ids, np.int64), np.array(sentence_ids, np.int64)


def equal_length_batches(windows: Sequence[Window], tokens: int) -> Iterator[list[int]]:
    """Positions of windows, grouped so that no batch needs padding or holds much over `tokens`."""
    lengths = [len(window.ids) for window in windows]
    for length, group in groupby(sorted(range(len(windows)), key=lengths.__getitem__), lengths.__getitem__):
        positions, size = list(group), max(1, tokens // length)
        for start in range(0, len(positions), size):
            yield positions[start : start + size]
