"""The training loop."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from grha.batching import Batch, stack
from grha.network import AspectVectors, GrHA, Output, aspect_graph
from grha.text import Reader, Window
from grha.training.examples import Example
from grha.training.posts import DataError
from grha.training.presets import Recipe
from grha.training.shards import LabelledBatch, Shards

Progress = Callable[[float, float], None]  # The share done, and the latest loss.

CHECKPOINT_SECONDS = 120
WARM_UP_SHARE = 0.06
GRADE_WEIGHTS = (0.5, 1.5, 1.0)
EVIDENCE_WEIGHT = 0.25
GPU_FEEDERS = 4  # One process cannot make batches as fast as a GPU learns from them.


def mixed_precision(device: torch.device) -> torch.autocast:
    if device.type == "cuda":
        is_fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_fast = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_fast)


def run(network: GrHA, batch: Batch) -> Output:
    device = network.risk.prior.device
    with mixed_precision(device):
        return network(*(torch.from_numpy(array).to(device) for array in batch))


def post_grades(output: Output) -> Tensor:
    return output.grades[:, 1:].logsumexp(1)


def loss_of(network: GrHA, batch: LabelledBatch, temperature: float = 1.0) -> Tensor:
    """Equation 12, plus our terms for the risk grade and the evidence."""
    device = network.risk.prior.device
    aspects, grades, evidence = (torch.from_numpy(array).to(device).float() for array in batch[1:])
    weights = torch.tensor(GRADE_WEIGHTS, device=device)
    output = run(network, batch.inputs)

    def softened(logits: Tensor, targets: Tensor, weights: Tensor | None = None) -> Tensor:
        targets = (targets.logit() / temperature).sigmoid()
        return temperature * F.binary_cross_entropy_with_logits(logits / temperature, targets, weights, reduction="sum")

    marks = F.binary_cross_entropy_with_logits(
        output.evidence, evidence.nan_to_num(), evidence.isfinite().float(), reduction="sum"
    )
    loss = softened(output.aspects, aspects) + softened(post_grades(output), grades, weights) + EVIDENCE_WEIGHT * marks
    return loss / len(aspects)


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
    first = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        try:
            network.load_state_dict(saved["network"])
        except RuntimeError:
            raise DataError(f"{checkpoint} is from a run with other posts or another preset.") from None
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["shards_done"]

    network.train()
    saved_at = time.monotonic()
    shards = Shards(examples, reader, network.config.aspects, recipe)
    feeders = GPU_FEEDERS if network.risk.prior.is_cuda else 0
    loader = torch.utils.data.DataLoader(
        shards, batch_size=None, sampler=range(first, len(shards)), num_workers=feeders, collate_fn=list
    )
    for number, batches in enumerate(loader, first):
        torch.manual_seed(hash((recipe.seed, number)))  # A resumed run drops out the same units.
        for step, batch in enumerate(batches):
            done = (number + (step + 0.5) / len(batches)) / len(shards)
            scale = min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE)) if recipe.decay_rate else 1
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * scale
            loss = loss_of(network, batch, recipe.temperature)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress(done, loss.item())
        if checkpoint and (number + 1 == len(shards) or time.monotonic() - saved_at > CHECKPOINT_SECONDS):
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "shards_done": number + 1}
            torch.save(state, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
            saved_at = time.monotonic()
    network.eval()


@torch.no_grad()
def predict(network: GrHA, windows: Sequence[Window], batch_size: int = 48) -> Iterator[tuple[int, Example]]:
    """The network's probabilities for each window, with the window's position, shortest first."""
    network.eval()
    order = sorted(range(len(windows)), key=lambda position: len(windows[position].ids))
    for start in range(0, len(order), batch_size):
        positions = order[start : start + batch_size]
        output = run(network, stack([windows[position] for position in positions]))
        aspects, grades, evidence = (
            x.sigmoid().cpu().numpy() for x in (output.aspects, post_grades(output), output.evidence)
        )
        for row, position in enumerate(positions):
            window = windows[position]
            yield (
                position,
                Example(window, aspects[row], grades[row], evidence[row, : len(window.ids)].astype(np.float16)),
            )
