"""Train the shipped weights: python -m scripts.train_shipped CORPUS WORK

CORPUS holds train.jsonl and unlabelled.txt.xz. WORK keeps each stage's checkpoint, so a stopped run goes on, and ends
with the model in WORK/model.
"""

import json
import lzma
import pickle
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import typer

from grha.aspects import NAMES
from grha.language import is_foreign
from grha.network import GrHA
from grha.text import Reader
from grha.training import presets
from grha.training.examples import Example, to_examples
from grha.training.fit import fit, predict, set_graph
from grha.training.posts import LabelledPost, read_posts, split, text_hash
from grha.training.train import CALIBRATION_PARTS, save_model, training_device

DATA = Path(__file__).parents[1] / "data"
CANDIDATE_POSTS = 150_000
TAUGHT_POSTS = 50_000
FIRST_RECIPE = presets.Recipe(epochs=1)
FINAL_RECIPE = presets.Recipe(epochs=2, batch_size=48, word_vector_rate=2.5e-4, seed=1)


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


def trained(network: GrHA, examples: Sequence[Example], reader: Reader, recipe: presets.Recipe, path: Path) -> GrHA:
    set_graph(network, examples)
    with typer.progressbar(length=1000, label=path.stem) as bar:
        network.to(training_device("auto"))
        fit(network, examples, reader, recipe, path, lambda done, _: bar.update(int(done * 1000) - bar.pos))
    return network


def worth_teaching(student: GrHA, texts: list[str], reader: Reader) -> list[Example]:
    """Most posts are plainly harmless and teach little, so a post's chance grows with the student's doubt."""
    candidates = [text for text in random.Random(0).sample(texts, CANDIDATE_POSTS) if not is_foreign(text)]
    guesses = [guess for _, guess in predict(student, [reader.read(text)[0] for text in candidates])]
    doubt = np.array([(g.aspects * (1 - g.aspects)).sum() + 3 * (g.grades * (1 - g.grades))[1:].sum() for g in guesses])
    chosen = np.random.default_rng(0).choice(len(guesses), TAUGHT_POSTS, replace=False, p=doubt / doubt.sum())
    return [guesses[position] for position in chosen]


def main(corpus: Path, work: Path) -> None:
    torch.manual_seed(0)
    work.mkdir(parents=True, exist_ok=True)
    labelled, unlabelled = read_corpus(corpus)
    posts, kept_back = split(labelled, CALIBRATION_PARTS)
    reader = Reader(tokenizer := presets.pretrained_tokenizer())
    examples = to_examples(posts, reader, NAMES)

    student = trained(presets.pretrained_network(), examples, reader, FIRST_RECIPE, work / "first.pt")
    if not (lessons := work / "lessons.pickle").exists():
        teacher = trained(
            presets.teacher_network(tokenizer), examples, reader, presets.TEACHER_RECIPE, work / "teacher.pt"
        )
        windows = [guess.window for guess in worth_teaching(student, unlabelled, reader)]
        lessons.write_bytes(pickle.dumps([lesson for _, lesson in predict(teacher, windows)]))
    student = trained(student, examples + pickle.loads(lessons.read_bytes()), reader, FINAL_RECIPE, work / "final.pt")
    save_model(student, tokenizer, posts, kept_back, work / "model")


if __name__ == "__main__":
    typer.run(main)
