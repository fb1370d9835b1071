"""A network too large to ship. It rewords posts and labels them, for the shipped one to learn from."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import batched, chain
from typing import NamedTuple

import torch
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers
from torch import Tensor
from torch.nn import functional as F

from grha.batching import PADDING, stack
from grha.language import is_foreign
from grha.network import Config, GrHA
from grha.text import ERASED, HANDLE_MARK, Reader, Window
from grha.training.examples import Example
from grha.training.fit import mixed_precision, predict
from grha.training.presets import Recipe, network_on, pretrained_weights

ENCODER = "FacebookAI/roberta-large"
CONFIG = Config(
    vocabulary=50265, width=1024, encoder_layers=24, encoder_heads=16, head_width=64, feed_forward=4096, hidden=128
)
RECIPE = Recipe(epochs=3, batch_size=96, word_vector_rate=3e-5, rate=5e-4, vary_posts=False)
MASK_ID = 50264
BATCH_POSTS = 1024
REWORDED_SHARE = 0.25  # Of a post's one-token words.
CROPPED_SHARE = 0.15  # Of reworded posts. Long posts are read in pieces, which may start and end anywhere.
CANDIDATE_WORDS = 30


class Pair(NamedTuple):
    """One text as the student and the teacher read it."""

    student: Window
    teacher: Window
    teacher_tokens: list[int]  # For each of the student's tokens, the teacher's that it starts in.


def teacher_reader() -> Reader:
    tokenizer = Tokenizer.from_pretrained(ENCODER)
    replacements: list[tuple[str | Regex, str]] = [(HANDLE_MARK, "@user"), (ERASED, ""), (Regex(r"\s+"), " ")]
    tokenizer.normalizer = normalizers.Sequence(
        [*(normalizers.Replace(*each) for each in replacements), normalizers.Strip()]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    return Reader(tokenizer, ends=("<s>", "</s>"))


def _weights() -> dict[str, Tensor]:
    return {name.removeprefix("roberta."): tensor for name, tensor in pretrained_weights(ENCODER).items()}


def teacher_network() -> GrHA:
    network = network_on(_weights(), CONFIG, first_position=2)
    network.word_vectors.words.requires_grad_(False)
    return network


def _pairs(student: Reader, teacher: Reader, texts: Sequence[str]) -> list[Pair]:
    pairs = []
    for text in texts:
        (ours, *more), (theirs, *others) = student.read(text), teacher.read(text)
        if ours.offsets and theirs.offsets and not (more or others or is_foreign(text)):
            starts = [start for start, _ in theirs.offsets]
            tokens = [0, *(max(1, bisect_right(starts, start)) for start, _ in ours.offsets), len(starts) + 1]
            ours.offsets, theirs.offsets = [], []  # They would be most of what this process sends back.
            pairs.append(Pair(ours, theirs, tokens))
    return pairs


def read_pairs(student: Reader, teacher: Reader, texts: Sequence[str]) -> list[Pair]:
    """For the English texts that both read in one piece."""
    with ProcessPoolExecutor() as pool:
        shares = batched(texts, 10_000, strict=False)
        return list(chain.from_iterable(pool.map(partial(_pairs, student, teacher), shares)))


def taught(teacher: GrHA, pairs: Sequence[Pair]) -> list[Example]:
    """The student's windows with the teacher's probabilities, in order."""
    guesses = dict(predict(teacher, [pair.teacher for pair in pairs], BATCH_POSTS))
    return [
        Example(pair.student, guess.aspects, guess.grades, guess.evidence[pair.teacher_tokens])
        for position, pair in enumerate(pairs)
        for guess in [guesses.pop(position)]
    ]


@torch.no_grad()
def reworded(windows: Sequence[Window], reader: Reader, device: torch.device) -> Iterator[str]:
    """New posts like the teacher's `windows`: the untrained encoder fills in some words again, as it was built to."""
    encoder, tokenizer, rng = teacher_network().word_vectors.to(device).eval(), reader.tokenizer, random.Random(0)
    head = {name.removeprefix("lm_head."): each.to(device) for name, each in _weights().items() if "lm_head" in name}
    pieces = tokenizer.decode_batch([[token] for token in range(CONFIG.vocabulary)])
    is_word = torch.tensor([piece[:1] == " " and piece[1:].isalnum() for piece in pieces], device=device)
    goes_on = torch.tensor([piece[:1].isalnum() or piece[:1] == "'" for piece in pieces], device=device)
    for batch in batched(sorted(windows, key=lambda window: len(window.ids)), BATCH_POSTS, strict=False):
        ids, sentence_ids = (torch.from_numpy(array).to(device) for array in stack(batch))
        hidden = is_word[ids] & ~goes_on[ids.roll(-1, 1)] & (torch.rand(ids.shape, device=device) < REWORDED_SHARE)
        with mixed_precision(device):
            x = encoder(ids.masked_fill(hidden, MASK_ID), sentence_ids != PADDING)[hidden]
            x = F.gelu(F.linear(x, head["dense.weight"], head["dense.bias"]))
            x = F.layer_norm(x, x.shape[1:], head["layer_norm.weight"], head["layer_norm.bias"])
            logits = F.linear(x, encoder.words.weight, head["bias"].masked_fill(~is_word, -torch.inf))
        best = logits.topk(CANDIDATE_WORDS)
        # Flattened, or most words would come back as they were.
        ids[hidden] = best.indices.gather(1, (best.values.float() / 1.5).softmax(1).multinomial(1))[:, 0]
        for text in tokenizer.decode_batch(ids.tolist()):
            yield _cropped(text, rng) if rng.random() < CROPPED_SHARE else text


def _cropped(text: str, rng: random.Random) -> str:
    words = text.split()
    length = rng.randint(min(3, len(words)), len(words))
    start = rng.randint(0, len(words) - length)
    return " ".join(words[start : start + length])
