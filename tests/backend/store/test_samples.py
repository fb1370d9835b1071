"""Real archives, with the counts that their README gives."""

import json
import shutil

import pytest

from tests.backend.store.histories import read, texts


@pytest.fixture
def samples(shared):
    return shared / "platforms/samples"


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("x-archive-2024", 1206),
        ("x-archive-2024/data/tweets.js", 1206),
        ("x-archive-2015-grailbird", 2514),
        ("x-archive-2015-grailbird/tweets.csv", 2514),
        ("x-archive-2015-grailbird/data", 294),
        ("mastodon/outbox.json", 400),
    ],
)
def test_counts(samples, store, import_path, path, count):
    scan = import_path(samples / path)
    assert (scan["outcome"], scan["seen"], len(texts(store))) == ("complete", count, count)
    before = store.changes()
    import_path(samples / path)
    assert store.changes() == before


def test_every_note_joins_one_post_in_the_zipped_archive(samples, tmp_path):
    shutil.make_archive(tmp_path / "archive", "zip", samples / "x-archive-2024")
    rows = json.loads((samples / "x-archive-2024/data/note-tweet.js").read_bytes().partition(b"=")[2])
    notes = sorted(row["noteTweet"]["core"]["text"] for row in rows)
    posts, _ = read(tmp_path / "archive.zip")
    assert (len(posts), len(notes)) == (1211, 41)
    assert sorted(post.text for post in posts if post.text in notes) == notes
