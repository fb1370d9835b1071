"""Windows with their targets, and the variations of them that training sees."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from grha.aspects import ASPECTS
from grha.text import WHOLE_POST_TOKENS, Reader, Window
from grha.training.posts import LabelledPost

JOINED_SHARE = 0.25
TAGGED_SHARE = 0.05
BROKEN_SHARE = 0.1
HASHTAGS = (
    "#mood #life #lol #fyp #random #justsaying #truth #tbt #monday #friday #weekend #thoughts #fb #update #today #wow "
    "#omg #yes #fun #real #vibes #smh #facts #goals #daily #nofilter #news #trending #viral #winning #fail #anyway"
)


@dataclass(slots=True)
class Example:
    """Targets are probabilities, so a teacher's can stand in for labels."""

    window: Window
    aspects: NDArray[np.float32]  # (Q), neutral first
    grades: NDArray[np.float32]  # (3): risk >= 1, 2, 3
    evidence: NDArray[np.float16]  # (T, Q); NaN where unknown


def to_examples(posts: Sequence[LabelledPost], reader: Reader, names: Sequence[str]) -> list[Example]:
    examples = []
    for post in posts:
        windows = reader.read(post.text)
        for window in windows:
            evidence = np.zeros((len(window.ids), len(names)), np.float16)
            for span in post.evidence:
                if span.aspect in names:
                    inside = [start < span.end and span.start < end for start, end in window.offsets]
                    evidence[1:-1, names.index(span.aspect)][inside] = 1
            aspects = np.array([name in post.aspects for name in names], np.float32)
            marked = evidence.any(0)
            located = np.array([any(span.aspect == name for span in post.evidence) for name in names])
            if len(windows) > 1 and post.evidence:
                if not marked.any():
                    continue  # Nothing says that the post's labels are about this part of it.
                aspects[located & ~marked] = 0
            aspects[0] = not aspects[1:].any()
            unmarkable = np.array([not ASPECTS[name].has_evidence for name in names])
            evidence[:, unmarkable | ((aspects > 0) & ~marked)] = np.nan
            examples.append(Example(window, aspects, (post.risk > np.arange(3)).astype(np.float32), evidence))
    return examples


def _fit_together(first: Example, second: Example) -> bool:
    return 2 < len(second.window.ids) <= WHOLE_POST_TOKENS - len(first.window.ids)


def _join(first: Example, second: Example, new_sentence: bool) -> Example:
    shift = first.window.sentence_ids[-1] + new_sentence
    window = Window(
        first.window.ids[:-1] + second.window.ids[1:],
        first.window.sentence_ids[:-1] + [sentence + shift for sentence in second.window.sentence_ids[1:]],
        [],
    )
    aspects = np.maximum(first.aspects, second.aspects)
    aspects[0] = min(first.aspects[0], second.aspects[0])
    evidence = np.concatenate([first.evidence[:-1], second.evidence[1:]])
    return Example(window, aspects, np.maximum(first.grades, second.grades), evidence)


def _break_lines(example: Example, rng: random.Random) -> Example:
    """A line break reaches the network only as the start of a sentence."""
    old = example.window.sentence_ids
    starts = [1 < i < len(old) - 1 and (old[i] > old[i - 1] or rng.random() < 0.12) for i in range(len(old))]
    window = Window(example.window.ids, list(accumulate(map(int, starts))), [])
    return Example(window, example.aspects, example.grades, example.evidence)


def vary(examples: Sequence[Example], reader: Reader, names: Sequence[str], rng: random.Random) -> list[Example]:
    """The corpus has only short one-line posts. Join some together, tag some, and break some into lines."""
    tags = to_examples([LabelledPost(text=tag, risk=0, aspects=[]) for tag in HASHTAGS.split()], reader, names)
    waiting, varied = rng.sample(examples, len(examples)), []
    while waiting:
        example = waiting.pop()
        if len(example.window.ids) > 2:
            while waiting and rng.random() < JOINED_SHARE and _fit_together(example, waiting[-1]):
                example = _join(example, waiting.pop(), new_sentence=rng.random() < 0.7)
            if rng.random() < TAGGED_SHARE:
                example = _join(example, rng.choice(tags), new_sentence=rng.random() < 0.5)
            if rng.random() < BROKEN_SHARE:
                example = _break_lines(example, rng)
        varied.append(example)
    return varied
