"""The steps between a teacher and the shipped network, on small networks."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

from grha import Detector
from grha.aspects import NAMES
from grha.batching import stack
from grha.cpu import CpuEngine
from grha.files import SHIPPED, TOKENIZER, open_model
from grha.network import Config, GrHA
from grha.text import Reader
from grha.training import presets
from grha.training.examples import to_examples
from grha.training.export import export
from grha.training.fit import predict, run
from grha.training.posts import read_posts
from grha.training.prune import pruned
from grha.training.shards import Shards
from grha.training.teacher import read_pairs, taught
from tests.model.conftest import DATA

SMALL = Config(width=32, encoder_layers=2, encoder_heads=4, head_width=8, feed_forward=16, hidden=8, dropout=0)


@pytest.fixture(scope="module")
def posts():
    return read_posts([DATA / "written.jsonl"])[:100]


@pytest.fixture(scope="module")
def reader():
    return Reader(Tokenizer.from_file(str(SHIPPED / TOKENIZER)))


@pytest.fixture
def network():
    torch.manual_seed(0)
    return GrHA(SMALL).eval()


def test_an_epoch_holds_each_post_once(posts, reader):
    examples = to_examples(posts, reader, NAMES)
    shards = Shards(examples, reader, NAMES, presets.Recipe(epochs=1, batch_size=2, vary_posts=False))
    seen = [row[row > 0].tolist() for number in range(len(shards)) for b in shards[number] for row in b.inputs[0]]
    assert len(shards) > 1
    assert sorted(seen) == sorted(example.window.ids for example in examples)


def test_pruning_drops_the_parts_that_do_nothing(posts, reader, network):
    with torch.no_grad():
        for layer in network.word_vectors.layers:
            layer.mix.weight[:, 8:24] = 0
            layer.shrink.weight[:, ::2] = 0
    batches = Shards(to_examples(posts, reader, NAMES), reader, NAMES, presets.Recipe())[0]
    smaller = pruned(network, batches, heads=2, feed_forward=8)
    assert smaller.config == replace(SMALL, encoder_heads=2, feed_forward=8)
    inputs = [torch.from_numpy(array) for array in batches[0].inputs]
    torch.testing.assert_close(smaller.eval()(*inputs), network.eval()(*inputs), atol=1e-4, rtol=1e-4)


def test_an_exported_encoder_scores_as_it_did_in_torch(posts, reader, network, tmp_path):
    export(network, reader.tokenizer, [post.text for post in posts], tmp_path)
    batch = stack(reader.read("I am 34. I live in Leeds."))
    exported = CpuEngine(open_model(tmp_path))(batch)
    np.testing.assert_allclose(exported.evidence, run(network, batch).evidence.detach(), atol=0.1)
    assert Detector(tmp_path, "cpu").check("hello there")["status"] == "checked"


def test_a_teachers_evidence_lands_on_the_same_words(reader, network):
    text = "Taking sertraline today"
    by_words = Reader(presets.word_tokenizer([text] * 2))
    [pair] = read_pairs(reader, by_words, [text, "", "Je suis chez moi avec mes enfants et nous sommes très contents"])
    pieces = len(pair.student.ids) - 4
    assert pieces > 1
    assert pair.teacher_tokens == [0, 1, *[2] * pieces, 3, 4]
    [lesson], [(_, guess)] = taught(network, [pair]), predict(network, [pair.teacher])
    assert lesson.window is pair.student
    assert (lesson.evidence[2:-2] == guess.evidence[2]).all()
