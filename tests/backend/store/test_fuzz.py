"""Whatever a file or a site holds, a reader gives posts, named damage or an explanation."""

import csv
import io
import json
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from overshare.post import Account, storable
from overshare.rescan import fetch
from overshare.scanning import ingest
from overshare.sources.dates import parse_time
from overshare.sources.files import read_path
from overshare.sources.table import TableOptions
from overshare.storage.accounts import follow
from overshare.storage.database import Store
from overshare.storage.erase import erase_everything
from tests.backend.spoiling import spoiled
from tests.backend.store.histories import (
    ISO_DATE,
    outbox,
    script,
    stored,
    texts,
    toot,
    tweet,
    write_file,
    write_zip,
    x_archive,
)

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

ARCHIVE_ROWS = {
    "account": {"account": {"accountId": "11", "username": "ann"}},
    "note-tweet": {"noteTweet": {"createdAt": ISO_DATE, "core": {"text": "long, and whole"}}},
    "deleted-tweets": tweet(5, "gone"),
    "tweets": tweet(
        1,
        "long…",
        edit_info={"initial": {"editTweetIds": ["1"]}},
        coordinates={"coordinates": [-1.5, 53.8]},
        place={"full_name": "Leeds"},
        entities={"media": [{}]},
    ),
}
SKEET = {"text": "Leeds", "createdAt": ISO_DATE, "embed": {"images": [{"alt": "a door"}]}}
STATUS = {"id": "1", "created_at": ISO_DATE, "edited_at": None, "spoiler_text": "", "content": "<p>Leeds</p>"}
# Each site's profile, and its first page of posts.
ANSWERS = {
    Account("bluesky", "did:plc:ann", "ann.example"): (
        {"did": "did:plc:ann", "handle": "ann.example", "displayName": "Ann", "description": "Hi", "postsCount": 1},
        {"feed": [{"post": {"uri": "at://ann/1", "author": {"did": "did:plc:ann"}, "record": SKEET}}], "cursor": "1"},
    ),
    Account("mastodon", "ann@toots.example", "ann@toots.example"): (
        {"id": "7", "acct": "ann", "display_name": "Ann", "note": "<p>Hi</p>", "statuses_count": 1},
        [STATUS | {"poll": {"options": [{"title": "yes"}]}, "media_attachments": [{"description": "a door"}]}],
    ),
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
                    assert row.text[span["start"] : span["end"]].lower() in ("", *map(str.lower, detector.keywords))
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
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(0, 400),
    st.integers(0, 20),
    st.binary(max_size=20) | st.just(b"[" * 9000),
)
def test_a_damaged_file_never_crashes(imported, name, encoding, start, length, noise):
    content = CLEAN[name].encode(encoding)
    start %= len(content)
    imported(name, content[:start] + noise + content[start + length :])


@given(st.integers(0, 1000), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_never_crashes(imported, tmp_path, start, noise):
    content = write_zip(tmp_path / "a.zip", x_archive([tweet(1, "one")])).read_bytes()
    start %= len(content)
    assert imported("a.zip", content[:start] + noise + content[start + len(noise) :]) in ([], ["one"])


@given(st.sampled_from(["tar", "tar.gz"]), st.integers(0, 2000), st.binary(min_size=1, max_size=4))
def test_a_damaged_tar_never_crashes(imported, suffix, start, noise):
    packed, member, entry = io.BytesIO(), outbox([toot(1, "one")]).encode(), tarfile.TarInfo("outbox.json")
    entry.size = len(member)
    with tarfile.open(fileobj=packed, mode="w:gz" if suffix == "tar.gz" else "w") as archive:
        archive.addfile(entry, io.BytesIO(member))
    content = packed.getvalue()
    start %= len(content)
    assert len(imported(f"a.{suffix}", content[:start] + noise + content[start + len(noise) :])) <= 1


@given(st.one_of([st.fixed_dictionaries({name: spoiled(row)}) for name, row in ARCHIVE_ROWS.items()]))
def test_a_strange_part_of_an_archive_does_not_cost_its_posts(imported, tmp_path, change):
    rows = {name: [row] for name, row in (ARCHIVE_ROWS | change).items()}
    rows["tweets"].append(tweet(7654321, "kept"))
    archive = write_zip(tmp_path / "a.zip", {f"data/{name}.js": script(name, rows[name]) for name in rows})
    assert "kept" in imported("a.zip", archive.read_bytes())


@pytest.mark.parametrize("account", ANSWERS, ids=lambda account: account.platform)
def test_a_strange_answer_from_a_site_ends_the_scan_in_words(store, detector, monkeypatch, account):
    def scan(profile, page):
        answers = iter([profile, page, {"feed": []} if account.platform == "bluesky" else []])
        site = httpx.MockTransport(lambda _: httpx.Response(200, text=json.dumps(next(answers))))
        monkeypatch.setattr("overshare.sources.remote.open_client", lambda: httpx.Client(transport=site))
        erase_everything(store)
        return fetch(store, detector, follow(store, account), wait=lambda _: None)

    profile, page = ANSWERS[account]
    assert scan(profile, page)["added"] == 1

    @given(st.tuples(spoiled(profile), st.just(page)) | st.tuples(st.just(profile), spoiled(page)))
    def fuzz(answers):
        result = scan(*answers)
        assert result["outcome"] in ("complete", "partial") or result["message"]

    fuzz()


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
