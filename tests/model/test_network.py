from dataclasses import replace

import pytest
import torch

from grha.batching import stack
from grha.network import Config, GrHA, aspect_graph
from grha.text import Window
from grha.training.presets import PAPER

SHORT = Window([2, 7, 8, 9, 3], [0, 0, 1, 1, 1], [])
LONG = Window([2, 5, 6, 7, 8, 9, 4, 3], [0, 0, 0, 1, 1, 2, 2, 2], [])


def run(network, *windows):
    return network.eval()(*map(torch.from_numpy, stack(windows)))


def test_only_neighbours_share_phi():
    labels = torch.tensor([[1.0, 1, 0], [0, 1, 0], [0, 1, 1], [0, 1, 1]])
    # The second aspect comes with the first in a quarter of its posts, which is under tau.
    expected = torch.tensor([[0.8, 0.2, 0], [0, 0.8, 0.2], [0, 0.2, 0.8]])
    torch.testing.assert_close(aspect_graph(labels, tau=0.3, phi=0.2), expected)


@pytest.mark.parametrize("config", [PAPER, Config(encoder_layers=1)], ids=["paper", "ours"])
def test_padding_changes_nothing_and_attention_sums_to_one(config):
    network = GrHA(replace(config, vocabulary=10))
    alone, padded = run(network, SHORT), run(network, SHORT, LONG)
    torch.testing.assert_close(padded.aspects[0], alone.aspects[0], atol=1e-4, rtol=0)
    torch.testing.assert_close(padded.grades[0], alone.grades[0], atol=1e-4, rtol=0)
    torch.testing.assert_close(padded.word_attention.sum(1), torch.tensor([2.0, 3.0]))
    torch.testing.assert_close(padded.sentence_attention.sum(1), torch.ones(2))


def test_the_published_word_encoder_reads_each_sentence_alone():
    network = GrHA(replace(PAPER, vocabulary=10))
    other_start = Window([2, 4, *SHORT.ids[2:]], SHORT.sentence_ids, [])
    attention = run(network, SHORT, other_start).word_attention
    torch.testing.assert_close(attention[0, 2:], attention[1, 2:])
    assert attention[0, 1] != attention[1, 1]
