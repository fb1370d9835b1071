"""A training run's batches, in shards that can each be made alone: by another process, or on resuming."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch.utils.data import Dataset

from grha.batching import Batch, stack
from grha.text import Reader
from grha.training.examples import Example, vary
from grha.training.presets import Recipe

BATCHES_PER_SHARD = 32


class LabelledBatch(NamedTuple):
    inputs: Batch
    aspects: NDArray[np.float32]
    grades: NDArray[np.float32]
    evidence: NDArray[np.float16]


def _stacked(examples: Sequence[Example]) -> LabelledBatch:
    inputs = stack([example.window for example in examples])
    aspects = np.stack([example.aspects for example in examples])
    evidence = np.full((*inputs[0].shape, aspects.shape[1]), np.nan, np.float16)
    for row, example in zip(evidence, examples, strict=True):
        row[: len(example.evidence)] = example.evidence
    return LabelledBatch(inputs, aspects, np.stack([example.grades for example in examples]), evidence)


class Shards(Dataset[list[LabelledBatch]]):
    def __init__(self, examples: Sequence[Example], reader: Reader, names: Sequence[str], recipe: Recipe) -> None:
        self._examples, self._reader, self._names, self._recipe = examples, reader, names, recipe
        self._per_epoch = math.ceil(len(examples) / recipe.batch_size / BATCHES_PER_SHARD)

    def __len__(self) -> int:
        return self._per_epoch * self._recipe.epochs

    def __getitem__(self, number: int) -> list[LabelledBatch]:
        """Shuffled batches of similar length, which wastes little on padding."""
        epoch, part = divmod(number, self._per_epoch)
        order = np.random.default_rng([abs(self._recipe.seed), epoch]).permutation(len(self._examples))
        examples = [self._examples[position] for position in order[part :: self._per_epoch].tolist()]
        rng = random.Random(f"{self._recipe.seed} {number}")
        if self._recipe.vary_posts:
            examples = vary(examples, self._reader, self._names, rng)
        examples.sort(key=lambda example: len(example.window.ids))
        count = math.ceil(len(examples) / self._recipe.batch_size)
        size = math.ceil(len(examples) / count)
        batches = [_stacked(examples[start : start + size]) for start in range(0, len(examples), size)]
        rng.shuffle(batches)
        return batches
