"""From labelled posts to a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from tokenizers import Tokenizer

from grha import ModelError
from grha.network import GrHA
from grha.text import Reader
from grha.training import presets
from grha.training.calibrate import calibrate
from grha.training.examples import to_examples
from grha.training.export import export
from grha.training.fit import Progress, fit, set_graph
from grha.training.posts import DataError, LabelledPost, split

CHECKPOINT = "checkpoint.pt"
CALIBRATION_PARTS = 20  # One post in this many is kept back to set the thresholds.
MIN_POSTS = 100


def training_device(name: str) -> torch.device:
    available = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    if name not in ("auto", "cpu", available.type):
        raise ModelError(f"No {name} GPU was found. Use --device cpu.")
    return available if name == "auto" else torch.device(name)


def save_model(
    network: GrHA,
    tokenizer: Tokenizer,
    trained_on: Sequence[LabelledPost],
    kept_back: Sequence[LabelledPost],
    folder: Path,
) -> None:
    export(network, tokenizer, [post.text for post in trained_on], folder)
    calibrate(folder, to_examples(kept_back or trained_on, Reader(tokenizer), network.config.aspects))


def train(
    posts: Sequence[LabelledPost],
    folder: Path,
    *,
    paper: bool,
    epochs: int | None,
    seed: int,
    device: str,
    progress: Progress,
) -> None:
    """Goes on from the folder's checkpoint, if it has one."""
    if len(posts) < MIN_POSTS:
        raise DataError(f"Training needs at least {MIN_POSTS} labelled posts, and got {len(posts)}.")
    target = training_device(device)
    posts, kept_back = split(posts, CALIBRATION_PARTS)
    torch.manual_seed(seed)
    if paper:
        tokenizer = presets.word_tokenizer(post.text for post in posts)
        network, recipe = presets.paper_network(tokenizer), presets.PAPER_RECIPE
    else:
        tokenizer, network, recipe = presets.pretrained_tokenizer(), presets.pretrained_network(), presets.Recipe()
        # Frozen, the words that training never saw stay comparable with those that it did.
        network.word_vectors.words.requires_grad_(False)
    reader = Reader(tokenizer)
    examples = to_examples(posts, reader, network.config.aspects)
    set_graph(network, examples)
    folder.mkdir(parents=True, exist_ok=True)
    recipe = replace(recipe, seed=seed, epochs=epochs or recipe.epochs)
    fit(network.to(target), examples, reader, recipe, folder / CHECKPOINT, progress)
    save_model(network, tokenizer, posts, kept_back, folder)
