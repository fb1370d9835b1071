"""The training loop."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from grha.batching import stack
from grha.network import AspectVectors, GrHA, Output, aspect_graph
from grha.text import Reader, Window
from grha.training.examples import Example, vary
from grha.training.posts import DataError
from grha.training.presets import Recipe

Progress = Callable[[float, float], None]  # The share done, and the latest loss.

CHECKPOINT_SECONDS = 120
WARM_UP_SHARE = 0.04
GRADE_WEIGHTS = (0.5, 1.5, 1.0)
EVIDENCE_WEIGHT = 0.25


def run(network: GrHA, windows: Sequence[Window]) -> Output:
    device = network.risk.prior.device
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_fast_bfloat16(device)):
        return network(*(torch.from_numpy(array).to(device) for array in stack(windows)))


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def post_grades(output: Output) -> Tensor:
    return output.grades[:, 1:].logsumexp(1)


def loss_of(output: Output, batch: Sequence[Example]) -> Tensor:
    """Equation 12, plus our terms for the risk grade and the evidence."""
    device = output.aspects.device
    aspects = torch.from_numpy(np.stack([example.aspects for example in batch])).to(device)
    grades = torch.from_numpy(np.stack([example.grades for example in batch])).to(device)
    evidence = pad_sequence([torch.from_numpy(e.evidence) for e in batch], True, torch.nan).to(device, torch.float32)
    weights = torch.tensor(GRADE_WEIGHTS, device=device)
    loss = (
        F.binary_cross_entropy_with_logits(output.aspects, aspects, reduction="sum")
        + F.binary_cross_entropy_with_logits(post_grades(output), grades, weights, reduction="sum")
        + EVIDENCE_WEIGHT
        * F.binary_cross_entropy_with_logits(
            output.evidence, evidence.nan_to_num(), evidence.isfinite().float(), reduction="sum"
        )
    )
    return loss / len(batch)


def _batches(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches of similar length, which wastes little on padding."""
    by_length = sorted(examples, key=lambda example: len(example.window.ids) + rng.random() * 1.5)
    batches = [by_length[start : start + size] for start in range(0, len(by_length), size)]
    rng.shuffle(batches)
    return batches


def set_graph(network: GrHA, examples: Sequence[Example]) -> None:
    if isinstance(network.aspect_vectors, AspectVectors):
        labels = torch.from_numpy(np.stack([example.aspects for example in examples])).round()
        network.aspect_vectors.graph.copy_(aspect_graph(labels, network.config.tau, network.config.phi))


def fit(
    network: GrHA,
    examples: Sequence[Example],
    reader: Reader,
    recipe: Recipe,
    checkpoint: Path | None = None,
    progress: Progress = lambda done, loss: None,
) -> None:
    """Train in place, going on from the checkpoint if there is one."""
    word_vectors = set(network.word_vectors.parameters())
    rates = (recipe.word_vector_rate, recipe.rate)
    groups = [
        {"params": [p for p in network.parameters() if p.requires_grad and (p in word_vectors) == wanted]}
        for wanted in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)
    first_epoch, first_step = 0, 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        try:
            network.load_state_dict(saved["network"])
        except RuntimeError:
            raise DataError(f"{checkpoint} is from a run with other posts or another preset.") from None
        optimizer.load_state_dict(saved["optimizer"])
        first_epoch, first_step = saved["position"]

    def save(*position: int) -> None:
        if checkpoint:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "position": position}
            torch.save(state, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)

    network.train()
    saved_at = time.monotonic()
    for epoch in range(first_epoch, recipe.epochs):
        rng = random.Random(f"{recipe.seed} {epoch}")
        varied = vary(examples, reader, network.config.aspects, rng) if recipe.vary_posts else examples
        batches = _batches(varied, recipe.batch_size, rng)
        for step in range(first_step if epoch == first_epoch else 0, len(batches)):
            torch.manual_seed(hash((recipe.seed, epoch, step)))  # A resumed run drops out the same units.
            done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
            scale = min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE)) if recipe.decay_rate else 1
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * scale
            loss = loss_of(run(network, [example.window for example in batches[step]]), batches[step])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress(done, loss.item())
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                save(epoch, step + 1)
                saved_at = time.monotonic()
        save(epoch + 1, 0)
    network.eval()


@torch.no_grad()
def predict(network: GrHA, windows: Sequence[Window], batch_size: int = 48) -> Iterator[tuple[int, Example]]:
    """The network's probabilities for each window, with the window's position, shortest first."""
    network.eval()
    order = sorted(range(len(windows)), key=lambda position: len(windows[position].ids))
    for start in range(0, len(order), batch_size):
        positions = order[start : start + batch_size]
        output = run(network, [windows[position] for position in positions])
        aspects, grades, evidence = (
            x.sigmoid().cpu().numpy() for x in (output.aspects, post_grades(output), output.evidence)
        )
        for row, position in enumerate(positions):
            window = windows[position]
            yield (
                position,
                Example(window, aspects[row], grades[row], evidence[row, : len(window.ids)].astype(np.float16)),
            )
