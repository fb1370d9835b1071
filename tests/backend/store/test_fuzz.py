"""Whatever a file holds, a reader gives posts, named damage or an explanation."""

import csv
import io
import json
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from overshare.post import storable
from overshare.scanning import ingest
from overshare.sources.dates import parse_time
from overshare.sources.files import read_path
from overshare.sources.table import TableOptions
from overshare.storage.database import Store
from overshare.storage.erase import erase_everything
from tests.backend.store.histories import outbox, script, stored, texts, toot, tweet, write_file, write_zip, x_archive

AWKWARD = ["\ud83d", "\0", "\u202eמה", "👩‍👩‍👧", '"', ",", ";", "\n", "\\", '},{"tweet"', "]", "<![x[", "Leeds", "1"]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=8).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
FIELDS = "id id_str text full_text created_at url account geo place edit_info user content summary to attachment"
CHANGES = st.dictionaries(st.sampled_from(FIELDS.split()), JSON, max_size=3)
CLEAN = {
    "tweets.js": script("tweets", [tweet(1, "one"), tweet(2, "two")]),
    "outbox.json": outbox([toot(1, "<p>one</p>"), toot(2, "two")]),
    "a.csv": 'id,date,text\n1,2024-01-31,one\n2,31/01/2024,"two"\n',
    "a.jsonl": '{"id": 1, "text": "one"}\n{"date": "2024-01-31", "text": "two"}\n',
    "a.json": '[{"text": "one"}, {"text": "two"}]',
    "a.txt": "one\ntwo\n",
}


@pytest.fixture
def imported(detector):
    with closing(Store(None)) as store, tempfile.TemporaryDirectory() as folder:

        def imported(name, content):
            erase_everything(store)
            scan = ingest(store, detector, read_path(write_file(Path(folder), name, content), TableOptions()))
            assert scan["outcome"] in ("complete", "partial") or scan["message"]
            for row in stored(store):
                for span in json.loads(row.verdict)["highlights"]:
                    assert row.text[span["start"] : span["end"]].lower() in ("leeds", "")
            return texts(store)

        yield imported


@given(st.lists(TEXT.map("a{}z".format), min_size=1, max_size=4))
def test_any_text_comes_through_whole(imported, words):
    expected = [storable(text) for text in json.loads(json.dumps(words))]
    assert imported("tweets.js", script("tweets", [tweet(n, text) for n, text in enumerate(words)])) == expected
    assert imported("a.jsonl", "\n".join(json.dumps({"text": text}) for text in words)) == expected
    cells = ["".join(c for c in text if c.isprintable() or c == "\n") for text in expected]
    table = io.StringIO()
    csv.writer(table).writerows([["text"], *([cell] for cell in cells)])
    assert imported("a.csv", table.getvalue().encode("utf-8-sig")) == cells


@given(CHANGES)
@example(changes={"created_at": "\ud83d"})
def test_a_strange_row_does_not_cost_its_neighbour(imported, changes):
    assert "kept" in imported("tweets.js", script("tweets", [tweet(1, "a", **changes), tweet(77, "kept")]))
    strange = toot(1, "a")
    strange["object"] |= changes
    assert "kept" in imported("outbox.json", outbox([strange, toot(77, "kept")]))
    assert "kept" in imported("a.jsonl", json.dumps({"text": "a"} | changes) + '\n{"text": "kept"}')


@given(
    st.sampled_from(sorted(CLEAN)),
    st.integers(0, 400),
    st.integers(0, 20),
    st.binary(max_size=20) | st.just(b"[" * 9000),
)
def test_a_damaged_file_never_crashes(imported, name, start, length, noise):
    content = CLEAN[name].encode()
    start %= len(content)
    imported(name, content[:start] + noise + content[start + length :])


@given(st.integers(0, 1000), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_never_crashes(imported, tmp_path, start, noise):
    content = write_zip(tmp_path / "a.zip", x_archive([tweet(1, "one")])).read_bytes()
    start %= len(content)
    assert imported("a.zip", content[:start] + noise + content[start + len(noise) :]) in ([], ["one"])


@given(TEXT | st.text("0123456789:/.-+TZ apm", max_size=30))
def test_a_date_is_plausible_or_refused(text):
    try:
        seconds = parse_time(text)
    except ValueError:
        return
    assert 0 <= seconds < 2**32


@given(CHANGES, TEXT)
def test_a_capture_is_stored_or_refused(client, changes, text):
    body = {"account": {"id": "1"}, "posts": [{"id": "1", "text": text} | changes], "profile": {"bio": text}}
    assert client.post("/api/v1/posts", data=json.dumps(body)).status_code in (200, 400)


@given(TEXT, st.booleans())
def test_an_announcement_is_taken_or_refused(client, name, single):
    body = {"name": f"{name}.csv", "files": {f"{name}.csv": 0}, "single": single}
    answer = client.post("/api/v1/uploads", data=json.dumps(body))
    if answer.status_code == 201:
        answer = client.post(f"/api/v1/uploads/{answer.json['id']}/import", json={})
    assert answer.status_code < 500
