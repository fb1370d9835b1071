"""The paper's five shallow baselines. Each takes training features and labels, and scores test features."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.svm import SVC
from torch import Tensor

from grha.aspects import PAPER_NAMES
from grha.batching import equal_length_batches, stack
from grha.text import Reader
from grha.training.presets import pretrained_network, pretrained_tokenizer

Matrix = NDArray[np.floating]

LATENT_TASKS = 32
# Our own grouping, as the taxonomy that TOKEN was given is not in the paper.
TAXONOMY = (
    "neutral",
    "full_name age birthday gender religion contact home_address education sexuality",
    "occupation employer salary",
    "relationship_status family friendship",
    "current_location place_to_go",
    "activity_home activity_work activity_outside",
    "health_condition treatment drugs_alcohol",
    "positive_emotion negative_emotion general_complaint direct_complaint",
    "graduation career_promotion status_change becoming_parent passing_away",
)
GROUPS = [[PAPER_NAMES.index(name) for name in group.split() if name in PAPER_NAMES] for group in TAXONOMY]


@torch.no_grad()
def sentence_vectors(texts: Sequence[str]) -> Matrix:
    encoder, reader = pretrained_network().word_vectors.eval(), Reader(pretrained_tokenizer())
    windows = [reader.read(text)[0] for text in texts]
    vectors = np.zeros((len(texts), 384), np.float32)
    for batch in equal_length_batches(windows, 1024):
        ids = torch.from_numpy(stack([windows[position] for position in batch])[0])
        vectors[batch] = encoder(ids, ids >= 0).mean(1)
    return Normalizer().transform(vectors)


def tf_idf(train: Sequence[str], test: Sequence[str]) -> tuple[Matrix, Matrix]:
    counts = TfidfVectorizer(token_pattern=r"\w+|@", min_df=2, sublinear_tf=True, dtype=np.float32)
    pipeline = make_pipeline(counts, TruncatedSVD(400, random_state=0), Normalizer())
    return pipeline.fit_transform(train), pipeline.transform(test)


def svm(x: Matrix, y: Matrix, test: Matrix) -> Matrix:
    machines = OneVsRestClassifier(SVC(C=3, kernel="precomputed")).fit(rbf_kernel(x, gamma=0.3), y)
    return machines.decision_function(rbf_kernel(test, x, gamma=0.3))


def mtl_lasso(x: Matrix, y: Matrix, test: Matrix) -> Matrix:
    return Lasso(alpha=1e-4, precompute=True, tol=1e-3).fit(x, y).predict(test)


def cmtl(x: Matrix, y: Matrix, test: Matrix) -> Matrix:
    """Cluster the aspects' weights, shrink each toward its cluster's mean, and repeat."""
    centres = np.zeros((y.shape[1], x.shape[1]))
    for _ in range(4):
        ridge = Ridge(alpha=2).fit(x, y - x @ centres.T)
        weights = ridge.coef_ + centres
        clusters = KMeans(len(GROUPS), random_state=0).fit(weights)
        centres = 0.5 * clusters.cluster_centers_[clusters.labels_]
    return test @ weights.T + ridge.intercept_


def group_penalty(mixing: Tensor) -> Tensor:
    """Makes the aspects of one group choose the same latent tasks. `mixing` is (aspects, latent tasks)."""
    return torch.stack([mixing[group].norm(dim=0).sum() for group in GROUPS]).sum()


def _latent_tasks(x: Matrix, y: Matrix, test: Matrix, penalty: Callable[[Tensor], Tensor]) -> Matrix:
    """Least squares, with each aspect's weights a sparse mix of shared latent tasks."""
    torch.manual_seed(0)
    features, labels = torch.tensor(x - x.mean(0)).float(), torch.tensor(y - y.mean(0)).float()
    latent = (0.01 * torch.randn(x.shape[1], LATENT_TASKS)).requires_grad_()
    mixing = (0.1 * torch.randn(y.shape[1], LATENT_TASKS)).requires_grad_()
    optimizer = torch.optim.Adam([latent, mixing], 0.02)
    for _ in range(300):
        optimizer.zero_grad()
        ((features @ latent @ mixing.T - labels).square().sum() + latent.square().sum() + penalty(mixing)).backward()
        optimizer.step()
    return (test - x.mean(0)) @ (latent @ mixing.T).detach().numpy() + y.mean(0)


def go_mtl(x: Matrix, y: Matrix, test: Matrix) -> Matrix:
    return _latent_tasks(x, y, test, lambda mixing: 3 * mixing.abs().sum())


def token(x: Matrix, y: Matrix, test: Matrix) -> Matrix:
    return _latent_tasks(x, y, test, lambda mixing: mixing.abs().sum() + 2 * group_penalty(mixing))


SHALLOW = {"SVM": svm, "MTL_Lasso": mtl_lasso, "GO_MTL": go_mtl, "CMTL": cmtl, "TOKEN": token}
