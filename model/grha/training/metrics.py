"""How well verdicts match labels. docs/model.md defines each figure."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grha.aspects import ASPECTS, NAMES
from grha.training.posts import LabelledPost
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Verdict

TOP_COUNTS = (1, 3, 5)


def _ratio(part: float | np.integer, whole: float | np.integer) -> float:
    return float(part / whole) if whole else math.nan


def f1(truth: ArrayLike, guess: ArrayLike) -> float:
    return _ratio(2 * np.logical_and(truth, guess).sum(), np.count_nonzero(truth) + np.count_nonzero(guess))


def label_matrix(posts: Sequence[LabelledPost], names: Sequence[str] = NAMES) -> NDArray[np.bool_]:
    labels = np.array([[name in post.aspects for name in names] for post in posts])
    labels[:, 0] = ~labels[:, 1:].any(1)  # Neutral as far as these aspects go.
    return labels


def ranking_by_post(labels: NDArray[np.bool_], scores: NDArray[np.floating]) -> dict[str, NDArray[np.floating]]:
    """The paper's eight metrics for each post, from (posts, aspects) labels and scores."""
    right = np.take_along_axis(labels, np.argsort(-scores, axis=1, kind="stable"), 1).astype(float)
    precision = right.cumsum(1) / np.arange(1, right.shape[1] + 1)
    return {
        "average_precision": (precision * right).sum(1) / right.sum(1),
        "one_error": 1 - right[:, 0],
        **{f"s@{count}": right[:, :count].max(1) for count in TOP_COUNTS},
        **{f"p@{count}": precision[:, count - 1] for count in TOP_COUNTS},
    }


def by_aspect(posts: Sequence[LabelledPost], verdicts: Sequence[Verdict]) -> dict[str, dict[str, float]]:
    """For the aspects that the labels hold."""
    named = np.array([[name in verdict["aspects"] for name in NAMES] for verdict in verdicts])
    return {
        name: {
            "posts": int(truth.sum()),
            "precision": _ratio((truth & guess).sum(), guess.sum()),
            "recall": _ratio((truth & guess).sum(), truth.sum()),
            "f1": f1(truth, guess),
        }
        for name, truth, guess in zip(NAMES, label_matrix(posts).T, named.T, strict=True)
        if truth.any()
    }


def _highlight_figures(warned: Sequence[tuple[LabelledPost, Verdict]]) -> dict[str, float]:
    is_evidence, is_lit, aspect_right = [], [], []
    for post, verdict in warned:
        aspect_right += [highlight["aspect"] in post.aspects for highlight in verdict["highlights"]]
        for word in re.finditer(r"\w+", post.text if post.evidence else ""):
            start, end = word.span()
            is_evidence.append(any(span.start < end and start < span.end for span in post.evidence))
            is_lit.append(any(span["start"] < end and start < span["end"] for span in verdict["highlights"]))
    return {"highlight_f1": f1(is_evidence, is_lit), "highlight_aspect": _ratio(sum(aspect_right), len(aspect_right))}


def figures(posts: Sequence[LabelledPost], verdicts: Sequence[Verdict]) -> dict[str, float]:
    scores = np.array([[verdict["scores"][name] for name in NAMES] for verdict in verdicts])
    risk = np.array([post.risk for post in posts])
    warns = np.array([verdict["warn"] for verdict in verdicts])
    stops = np.array([verdict["risk"] == SERIOUS_RISK for verdict in verdicts])
    risky, serious = risk >= WARNING_RISK, risk == SERIOUS_RISK
    # Posts found by keyword look risky far more often than the ones that people type.
    harmless = ~risky & np.array([post.draw != "keyword" for post in posts])
    f1s = [row["f1"] for name, row in by_aspect(posts, verdicts).items() if ASPECTS[name].has_evidence]
    return {
        **{name: float(values.mean()) for name, values in ranking_by_post(label_matrix(posts), scores).items()},
        "macro_f1": _ratio(sum(f1s), len(f1s)),
        "warn_f1": f1(risky, warns),
        "serious_recall": _ratio(warns[serious].sum(), serious.sum()),
        "serious_f1": f1(serious, stops),
        "false_alarms": _ratio(warns[harmless].sum(), harmless.sum()),
        "false_stops": _ratio(stops[harmless].sum(), harmless.sum()),
        **_highlight_figures([(posts[i], verdicts[i]) for i in np.flatnonzero(risky & warns).tolist()]),
    }
