"""Distil a large teacher into a network of the shipped size, on a GPU: python -m scripts.distil CORPUS WORK

CORPUS holds train.jsonl and unlabelled.txt.xz. WORK keeps each stage's checkpoint, so a stopped run goes on, and ends
with the model in WORK/model.
"""

import gc
import json
import lzma
import pickle
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch
import typer

from grha.aspects import NAMES
from grha.network import Config, GrHA
from grha.text import Reader
from grha.training import presets, teacher
from grha.training.examples import Example, to_examples
from grha.training.fit import fit, set_graph
from grha.training.posts import LabelledPost, read_posts, split, text_hash
from grha.training.prune import pruned
from grha.training.shards import Shards
from grha.training.train import CALIBRATION_PARTS, save_model, training_device

DATA = Path(__file__).parents[1] / "data"
REWORDINGS_OF_REAL_POSTS = 600_000
REWORDINGS_OF_EACH_WRITTEN_POST = 12
STUDENT = Config(dropout=0.03)
RECIPE = presets.Recipe(batch_size=768, word_vector_rate=4e-4, rate=1.5e-3, temperature=2.0)
STAGES = [(12, 1536, 3), (10, 1152, 2), (8, 768, 6)]  # Attention heads, feed-forward units and epochs.


def read_corpus(corpus: Path) -> tuple[list[LabelledPost], list[str]]:
    """The labelled posts, and the texts that have no label."""
    posts = read_posts([corpus / "train.jsonl", *sorted(DATA.glob("written*.jsonl"))])
    labels = {row["hash"]: row for row in map(json.loads, (DATA / "labels.jsonl").read_bytes().splitlines())}
    unlabelled = []
    for text in lzma.decompress((corpus / "unlabelled.txt.xz").read_bytes()).decode().split("\n"):
        if row := labels.get(text_hash(text)):
            posts.append(LabelledPost(**row, text=text, draw="mined"))
        elif text:
            unlabelled.append(text)
    return posts, unlabelled


def train(network: GrHA, examples: Sequence[Example], reader: Reader, recipe: presets.Recipe, path: Path) -> None:
    with typer.progressbar(length=1000, label=path.stem) as bar:
        network.to(training_device("auto"))
        fit(network, examples, reader, recipe, path, lambda done, _: bar.update(int(done * 1000) - bar.pos))


def worth_rewording(lessons: Sequence[Example]) -> list[int]:
    """Most posts are plainly harmless and teach little. Every aspect gets an equal share, and so does each doubt."""
    aspects, grades = np.stack([each.aspects for each in lessons]), np.stack([each.grades for each in lessons])
    claims = np.hstack([aspects, np.repeat((grades * (1 - grades))[:, 1:], 8, axis=1)]).astype(np.float64)
    chances = (claims / claims.sum(0)).mean(1)
    return np.random.default_rng(0).choice(len(lessons), REWORDINGS_OF_REAL_POSTS, p=chances).tolist()


def make_lessons(posts: list[LabelledPost], unlabelled: list[str], student: Reader, checkpoint: Path) -> list[Example]:
    reader = teacher.teacher_reader()
    real = teacher.read_pairs(student, reader, [post.text for post in posts if post.draw != "written"] + unlabelled)
    written = teacher.read_pairs(student, reader, [post.text for post in posts if post.draw == "written"])
    network, examples = teacher.teacher_network(), to_examples(posts, reader, NAMES)
    set_graph(network, examples)
    train(network, examples, reader, teacher.RECIPE, checkpoint)

    lessons = teacher.taught(network, real)
    sources = [real[position] for position in worth_rewording(lessons)] + written * REWORDINGS_OF_EACH_WRITTEN_POST
    texts = teacher.reworded([pair.teacher for pair in sources], reader, training_device("auto"))
    return lessons + teacher.taught(network, written + teacher.read_pairs(student, reader, list(dict.fromkeys(texts))))


def distil(lessons: Sequence[Example], reader: Reader, work: Path) -> GrHA:
    network = presets.network_on(presets.pretrained_weights(presets.ENCODER), STUDENT)
    set_graph(network, lessons)
    for stage, (heads, feed_forward, epochs) in enumerate(STAGES):
        recipe = replace(RECIPE, epochs=epochs, seed=stage)
        if stage:
            shards = Shards(lessons, reader, NAMES, replace(recipe, batch_size=128))
            network = pruned(network, chain.from_iterable(shards[number] for number in range(6)), heads, feed_forward)
        train(network, lessons, reader, recipe, work / f"student-{stage}.pt")
    return network


def main(corpus: Path, work: Path) -> None:
    gc.disable()  # It would walk millions of lessons again and again, and they hold no cycles.
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    work.mkdir(parents=True, exist_ok=True)
    labelled, unlabelled = read_corpus(corpus)
    posts, kept_back = split(labelled, CALIBRATION_PARTS)
    reader = Reader(presets.pretrained_tokenizer())
    if (saved := work / "lessons.pickle").exists():
        lessons = pickle.loads(saved.read_bytes())
    else:
        lessons = make_lessons(posts, unlabelled, reader, work / "teacher.pt")
        saved.write_bytes(pickle.dumps(lessons))
    save_model(distil(lessons, reader, work), reader.tokenizer, posts, kept_back, work / "model")


if __name__ == "__main__":
    typer.run(main)
