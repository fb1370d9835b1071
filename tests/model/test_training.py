import json
import runpy
from dataclasses import replace

import pytest
import torch

from grha import Detector
from grha.aspects import NAMES, PAPER_NAMES
from grha.text import Reader
from grha.training import presets
from grha.training.examples import to_examples
from grha.training.fit import fit
from grha.training.metrics import figures
from grha.training.posts import DataError, read_posts
from tests.command import overshare
from tests.model.conftest import DATA

LINE = '{"text": "I am 34", "risk": 2, "aspects": ["age"]}'


@pytest.fixture(scope="module")
def small_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("posts") / "posts.jsonl"
    path.write_bytes(b"\n".join((DATA / "written.jsonl").read_bytes().splitlines()[:240]))
    return path


def test_the_paper_preset_trains_a_model_that_the_product_can_use(small_file, tmp_path):
    folder = tmp_path / "model"
    command = ["train", small_file, "--out", folder, "--preset", "paper", "--epochs", "2"]
    assert overshare(*command).returncode == 0
    assert json.loads((folder / "model.json").read_text())["network"]["aspects"] == list(PAPER_NAMES)
    verdict = Detector(folder).check("I am 34. I live in Leeds with my two cats.\nBye")
    assert (tuple(verdict["scores"]), len(verdict["sentences"])) == (NAMES, 3)
    assert "average_precision" in overshare("evaluate", small_file, "--model", folder).stdout
    assert "--resume" in overshare(*command).stderr


def test_folds_report_the_mean_of_their_models(small_file, tmp_path):
    result = overshare("train", small_file, "--out", tmp_path, "--preset", "paper", "--epochs", "1", "--folds", "2")
    assert 0 < float(result.stdout.split()[1]) < 1
    assert Detector(tmp_path / "fold-1").version != Detector(tmp_path / "fold-2").version


def test_a_resumed_run_ends_where_an_unbroken_one_does(small_file, tmp_path, monkeypatch):
    monkeypatch.setattr("grha.training.fit.CHECKPOINT_SECONDS", 0)
    posts = read_posts([small_file])
    reader = Reader(presets.word_tokenizer(post.text for post in posts))
    examples, recipe = to_examples(posts, reader, PAPER_NAMES), replace(presets.PAPER_RECIPE, epochs=2, vary_posts=True)

    def train(**options):
        torch.manual_seed(0)
        fit(network := presets.paper_network(reader.tokenizer), examples, reader, recipe, **options)
        return network.state_dict()

    def interrupt(done, loss):
        if done > 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(checkpoint=tmp_path / "checkpoint.pt", progress=interrupt)
    seen = []
    resumed = train(checkpoint=tmp_path / "checkpoint.pt", progress=lambda done, loss: seen.append(done))
    assert seen[0] > 0.5
    torch.testing.assert_close(resumed, train())


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (path := tmp_path / "posts.jsonl").write_bytes(f"\ufeff{LINE}\r\n\r\n{LINE}\r\n".encode())
    assert [post.text for post in read_posts([path])] == ["I am 34"] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{", "line 2: Invalid JSON"), (LINE.replace("age", "aeg"), "unknown aspect"), (LINE.replace("2", "7"), "risk")],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (path := tmp_path / "posts.jsonl").write_text(f"{LINE}\n{line}")
    with pytest.raises(DataError, match=cause):
        read_posts([path])


def test_figures_match_the_corpus_scorer_and_hold_their_floor(shipped, shared):
    posts = read_posts([shared / "corpus/dev.jsonl"])
    verdicts = shipped.check_many([post.text for post in posts])
    score = runpy.run_path(str(shared / "corpus/score.py"))["score"]
    ours = figures(posts, verdicts)
    assert ours == pytest.approx(score(list(zip([post.model_dump() for post in posts], verdicts, strict=True))))
    floors = {"average_precision": 0.88, "macro_f1": 0.71, "warn_f1": 0.85, "highlight_f1": 0.8}
    assert {name: ours[name] for name, floor in floors.items() if ours[name] < floor} == {}
    assert ours["false_alarms"] <= 0.035
