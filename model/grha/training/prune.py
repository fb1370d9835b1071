"""Make the encoder cheaper by dropping the attention heads and feed-forward units that matter least."""

from collections.abc import Iterable
from dataclasses import replace

import torch
from torch import Tensor

from grha.network import GrHA
from grha.training.fit import loss_of
from grha.training.shards import LabelledBatch


def _importance(network: GrHA, batches: Iterable[LabelledBatch]) -> dict[str, Tensor]:
    """How far the loss would move, to first order, without each head that `mix` reads or unit that `shrink` does."""
    group_widths = {"mix": network.config.head_width, "shrink": 1}
    readers = {
        f"word_vectors.layers.{layer}.{part}": width
        for layer in range(network.config.encoder_layers)
        for part, width in group_widths.items()
    }
    weights = [network.get_parameter(f"{name}.weight") for name in readers]
    moves: dict[str, list[Tensor]] = {name: [] for name in readers}
    network.train()  # cuDNN's GRU has gradients only in this mode.
    for batch in batches:
        gradients = torch.autograd.grad(loss_of(network, batch), weights)
        for (name, width), weight, gradient in zip(readers.items(), weights, gradients, strict=True):
            moves[name].append((weight.detach() * gradient).sum(0).view(-1, width).sum(1).abs())
    return {name: torch.stack(each).sum(0) for name, each in moves.items()}


def pruned(network: GrHA, batches: Iterable[LabelledBatch], heads: int, feed_forward: int) -> GrHA:
    """A smaller copy, which needs more training."""
    config, importance, state = network.config, _importance(network, batches), network.state_dict()
    for layer in range(config.encoder_layers):
        prefix = f"word_vectors.layers.{layer}"
        kept_heads = importance[f"{prefix}.mix"].topk(heads).indices
        kept_units = importance[f"{prefix}.shrink"].topk(feed_forward).indices
        for kind in ("weight", "bias"):
            by_head = state[f"{prefix}.query_key_value.{kind}"].unflatten(0, (3, config.encoder_heads, -1))
            state[f"{prefix}.query_key_value.{kind}"] = by_head[:, kept_heads].flatten(0, 2)
            state[f"{prefix}.expand.{kind}"] = state[f"{prefix}.expand.{kind}"][kept_units]
        by_head = state[f"{prefix}.mix.weight"].unflatten(1, (config.encoder_heads, -1))
        state[f"{prefix}.mix.weight"] = by_head[:, kept_heads].flatten(1)
        state[f"{prefix}.shrink.weight"] = state[f"{prefix}.shrink.weight"][:, kept_units]
    smaller = GrHA(replace(config, encoder_heads=heads, feed_forward=feed_forward))
    smaller.load_state_dict(state)
    return smaller
