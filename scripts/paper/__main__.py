"""Repeat the paper's experiments: python -m scripts.paper LABELLED.jsonl --out FOLDER

Prints tables 4 to 7 as Markdown and draws figure 12. Finished runs are kept in the folder, so it can be stopped.
"""

import random
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import matplotlib.pyplot as plt
import numpy as np
import torch
import typer
from scipy.stats import ttest_rel

from grha.aspects import PAPER_NAMES
from grha.network import GrHA
from grha.text import Reader
from grha.training import presets
from grha.training.examples import to_examples
from grha.training.fit import fit, predict, set_graph
from grha.training.metrics import label_matrix, ranking_by_post
from grha.training.posts import LabelledPost, read_posts
from scripts.paper.deep import DEEP
from scripts.paper.shallow import SHALLOW, Matrix, sentence_vectors, svm, tf_idf

NO_ATTENTION = {"word_attention": False, "sentence_attention": False}
ABLATIONS: dict[str, dict[str, Any]] = {
    "no word attention": {"word_attention": False},
    "no sentence attention": {"sentence_attention": False},
    "no attention": NO_ATTENTION,
    "the GCN but no edges": {"phi": 0.0},
    "no graph": {"gcn_widths": ()},
    "no attention, no graph": {**NO_ATTENTION, "gcn_widths": ()},
}
SWEEPS: dict[str, dict[float, dict[str, Any]]] = {
    "GCN layers": {depth: {"gcn_widths": (512, *[300] * (depth - 1))} for depth in (1, 2, 3, 4)},
    "tau": {tau: {"tau": tau} for tau in (0.001, 0.004, 0.03, 0.1)},
    "phi": {phi: {"phi": phi} for phi in (0.1, 0.2, 0.5, 0.9)},
}


class Study:
    def __init__(self, posts: list[LabelledPost], folds: int, epochs: int, folder: Path) -> None:
        self.posts, self.folds, self.epochs, self.folder = posts, folds, epochs, folder
        self.labels = label_matrix(posts, PAPER_NAMES)

    @cached_property
    def vectors(self) -> Matrix:
        return sentence_vectors([post.text for post in self.posts])

    def run(self, name: str, changes: dict[str, Any] | None = None, folds: int | None = None) -> dict[str, Matrix]:
        """Each metric for every post of the first folds, from a model that did not train on it."""
        if changes and replace(presets.PAPER, **changes) == presets.PAPER:
            name = "GrHA"
        labels, scores = [], []
        for fold in range(folds or self.folds):
            tested = np.arange(len(self.posts)) % self.folds == fold
            kept = self.folder / f"{name} {len(self.posts)} {self.epochs} {fold + 1} of {self.folds}.npy"
            if not kept.exists():
                typer.echo(f"{name}, fold {fold + 1}", err=True)
                np.save(kept, self._scores(name, changes or {}, tested))
            labels.append(self.labels[tested])
            scores.append(np.load(kept))
        return ranking_by_post(np.concatenate(labels), np.concatenate(scores))

    def _scores(self, name: str, changes: dict[str, Any], tested: Any) -> Matrix:
        train, test = ([self.posts[i] for i in np.flatnonzero(rows)] for rows in (~tested, tested))
        if name.partition(",")[0] in SHALLOW:
            x, x_test = tf_idf([post.text for post in train], [post.text for post in test])
            if name in SHALLOW:
                x, x_test = np.hstack([x, self.vectors[~tested]]), np.hstack([x_test, self.vectors[tested]])
            return SHALLOW.get(name, svm)(x, self.labels[~tested].astype(np.float32), x_test)

        seed = int(name.endswith("another seed"))
        torch.manual_seed(seed)
        reader = Reader(presets.word_tokenizer(post.text for post in train))
        network = DEEP.get(name, GrHA)(replace(presets.PAPER, vocabulary=reader.tokenizer.get_vocab_size(), **changes))
        examples = to_examples(train, reader, PAPER_NAMES)
        set_graph(network, examples)
        fit(network, examples, reader, replace(presets.PAPER_RECIPE, epochs=self.epochs, seed=seed))
        predicted = dict(predict(network, [reader.read(post.text)[0] for post in test]))
        return np.stack([predicted[position].aspects for position in range(len(test))])


def print_table(title: str, ours: dict[str, Matrix], rows: dict[str, dict[str, Matrix]]) -> None:
    """A star marks a difference from GrHA with p < 0.01 in a paired t-test over posts."""
    print(f"\n| {title} | {' | '.join(ours)} |\n{'| --- ' * (len(ours) + 1)}|")
    for name, row in rows.items():
        stars = {key: (row[key] != ours[key]).any() and ttest_rel(row[key], ours[key]).pvalue < 0.01 for key in ours}
        print(f"| {name} | {' | '.join(f'{row[key].mean():.3f}' + '*' * bool(stars[key]) for key in ours)} |")


def main(
    files: list[Path],
    out: Annotated[Path, typer.Option()],
    posts: int = 6000,
    folds: int = 3,
    epochs: int = presets.PAPER_RECIPE.epochs,
    sweep_folds: int = 1,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    labelled = read_posts(files)
    study = Study(random.Random(0).sample(labelled, min(posts, len(labelled))), folds, epochs, out)
    grha = study.run("GrHA")
    baselines = {name: study.run(name) for name in (*SHALLOW, "SVM, TF-IDF alone", *DEEP)}
    print_table("model", grha, {"GrHA": grha, **baselines})
    ablations = {name: study.run(name, changes) for name, changes in ABLATIONS.items()}
    print_table("GrHA with", grha, {"all parts": grha, "another seed": study.run("GrHA, another seed"), **ablations})

    figure, plots = plt.subplots(1, len(SWEEPS), figsize=(9, 2.8), sharey=True, layout="constrained")
    for plot, (setting, values) in zip(plots, SWEEPS.items(), strict=True):
        rows = {str(value): study.run(f"{setting} {value}", changes, sweep_folds) for value, changes in values.items()}
        print_table(setting, study.run("GrHA", folds=sweep_folds), rows)
        plot.plot(list(rows), [row["average_precision"].mean() for row in rows.values()], marker="o")
        plot.set_xlabel(setting)
    plots[0].set_ylabel("average precision")
    figure.savefig(out / "sensitivity.png", dpi=100)


if __name__ == "__main__":
    typer.run(main)
