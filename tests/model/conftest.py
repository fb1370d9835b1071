from pathlib import Path

import pytest

from grha import Detector
from grha.training.posts import read_posts

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="session")
def shipped():
    return Detector(device="cpu")


@pytest.fixture(scope="session")
def challenge():
    """Invented posts that no training has seen."""
    return read_posts([DATA / "challenge.jsonl"])
