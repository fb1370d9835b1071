"""Choose a model's thresholds on posts that it was not trained on, as the CPU path scores them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit, logsumexp

from grha import cpu, files
from grha.batching import equal_length_batches, stack
from grha.training.examples import Example
from grha.training.metrics import f1

CANDIDATES = np.linspace(0.1, 0.9, 81)
SMOOTHING = 6  # In candidates. The peak of a raw curve is mostly luck.
POOLED_POSTS = 100  # An aspect's own curve outweighs the common one once it has this many posts.
FALSE_ALARM_COST = 0.1  # F1 given up for each share of harmless posts that warn: false alarms get the tool removed.


def _f1_curve(truth: NDArray[np.bool_], probabilities: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.nan_to_num([f1(truth, probabilities >= candidate) for candidate in CANDIDATES])


def _best(curve: NDArray[np.floating]) -> float:
    if not curve.any():
        return 0.5
    return round(float(CANDIDATES[gaussian_filter1d(curve, SMOOTHING, mode="nearest").argmax()]), 2)


def calibrate(folder: Path, examples: Sequence[Example]) -> None:
    model = files.open_model(folder)
    engine = cpu.CpuEngine(model)
    batches = list(equal_length_batches([example.window for example in examples], cpu.BATCH_TOKENS))
    predictions = [engine(stack([examples[position].window for position in batch])) for batch in batches]
    ordered = [examples[position] for batch in batches for position in batch]

    labels = np.stack([example.aspects for example in ordered]) > 0.5
    scores = expit(np.concatenate([prediction.aspects for prediction in predictions]))
    curves = np.array([_f1_curve(*column) for column in zip(labels.T, scores.T, strict=True)])
    aspects = {
        name: _best(count * curve + POOLED_POSTS * curves.mean(0))
        for name, count, curve in zip(model.network["aspects"], labels.sum(0), curves, strict=True)
    }

    _, risky, serious = np.stack([example.grades for example in ordered]).T > 0.5
    _, warning_odds, serious_odds = expit(np.concatenate([logsumexp(p.grades[:, 1:], 1) for p in predictions])).T
    false_alarms = (warning_odds[~risky, None] >= CANDIDATES).sum(0) / max(1, (~risky).sum())

    # Words light up only for aspects that were found, so only those count here.
    is_evidence, evidence_scores = [], []
    token_logits = (row for prediction in predictions for row in prediction.evidence)
    for example, logits, found in zip(ordered, token_logits, scores >= list(aspects.values()), strict=True):
        is_evidence.append((example.evidence > 0.5).any(1))
        evidence_scores.append((expit(logits) * (found & np.isfinite(example.evidence).all(0))).max(1))

    thresholds = files.Thresholds(
        aspects,
        warning=_best(_f1_curve(risky, warning_odds) - FALSE_ALARM_COST * false_alarms),
        serious=_best(_f1_curve(serious, serious_odds)),
        evidence=_best(_f1_curve(np.concatenate(is_evidence), np.concatenate(evidence_scores))),
    )
    files.write_manifest(folder, model.network, thresholds)
