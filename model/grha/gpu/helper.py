"""A child of the GPU's process. It turns texts into verdicts, and asks its parent to run the network."""

import pickle
import signal
import sys
from contextlib import suppress
from functools import partial
from itertools import batched, groupby
from pathlib import Path

import numpy as np

from grha.batching import Prediction, stack
from grha.decoding import Decoder, Reading
from grha.files import open_model
from grha.gpu.pipes import hear_parent, tell_parent
from grha.pipeline import Pipeline
from grha.text import Window

BATCH_WINDOWS = 1024


def read(decoder: Decoder, windows: list[Window]) -> list[Reading]:
    """A GPU pays for each call and hardly for padding, so windows of every length share a batch."""
    lengths = [len(window.ids) for window in windows]
    readings: dict[int, Reading] = {}
    for positions in batched(sorted(range(len(windows)), key=lengths.__getitem__), BATCH_WINDOWS, strict=False):
        tell_parent(stack([windows[position] for position in positions]))
        whole, first = Prediction(*(array.astype(np.float32) for array in hear_parent())), 0
        for length, group in groupby(positions, lengths.__getitem__):
            alike = list(group)
            rows = Prediction(*(array[first : first + len(alike)] for array in whole))
            rows = rows._replace(evidence=rows.evidence[:, :length], word_attention=rows.word_attention[:, :length])
            readings.update(zip(alike, decoder.read(rows), strict=True))
            first += len(alike)
    return [readings[position] for position in range(len(windows))]


def main(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipeline = Pipeline(open_model(Path(folder)))
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            tell_parent(pickle.dumps(pipeline.verdicts(hear_parent(), partial(read, pipeline.decoder))))


if __name__ == "__main__":
    main(*sys.argv[1:])
