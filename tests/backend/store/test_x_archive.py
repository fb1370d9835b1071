import json
import zipfile

import pytest

from overshare.sources import SourceError, limits
from tests.backend.store.histories import (
    ANN,
    BOB,
    ISO_DATE,
    SECONDS,
    read,
    script,
    stored,
    texts,
    tweet,
    write_file,
    write_folder,
    write_zip,
    x_archive,
)

ERAS = {
    "current": {"data/tweets.js": script("tweets", [tweet(5, "A &amp;amp; B &lt;3")])},
    "singular name": {"data/tweet.js": script("tweet", [tweet(5, "A &amp;amp; B &lt;3")])},
    "no wrapper, at the top": {"tweet.js": script("tweet", [tweet(5, "A &amp;amp; B &lt;3")["tweet"]])},
    "grailbird": {
        "data/js/tweets/2024_11.js": "Grailbird.data.tweets_2024_11 = \n"
        + json.dumps([{"id": 5, "text": "A &amp;amp; B &lt;3", "created_at": "2024-11-09 12:14:18 +0000"}])
    },
    "grailbird table": {
        "tweets.csv": "tweet_id,timestamp,text,retweeted_status_id\n"
        "5,2024-11-09 12:14:18 +0000,A &amp;amp; B &lt;3,\n6,2024-11-09 12:14:18 +0000,RT @b: no,4\n"
    },
}


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("form", ["folder", "zip", "zipped again", "file"])
def test_every_era_in_every_form(tmp_path, era, form):
    files = ERAS[era]
    path = {
        "folder": lambda: write_folder(tmp_path / "a", files),
        "zip": lambda: write_zip(tmp_path / "a.zip", files),
        "zipped again": lambda: write_zip(tmp_path / "a.zip", {f"top/{name}": text for name, text in files.items()}),
        "file": lambda: write_folder(tmp_path / "a", files) / next(iter(files)),
    }[form]()
    posts, damaged = read(path)
    assert [(post.key, post.text, post.created_at) for post in posts] == [("x:5", "A &amp; B <3", SECONDS)]
    assert damaged == []


def test_parts_and_communities_are_read_and_messages_never_opened(tmp_path, monkeypatch):
    files = x_archive([tweet(1, "one"), tweet(9, "RT @bob: theirs")]) | {
        "data/tweets-part1.js": script("tweets", [tweet(2, "two")]),
        "data/community-tweet.js": script("community_tweet", [tweet(3, "three")]),
        "data/direct-messages.js": script("direct_messages", [tweet(4, "private")]),
        "data/tweet-headers.js": "",
        "data/tweets_media/1.jpg": "",
        "__MACOSX/data/._tweets.js": "\0",
    }
    path = write_zip(tmp_path / "a.zip", files)
    opened, open_entry = set(), zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda zip, entry: opened.add(entry.filename) or open_entry(zip, entry)
    )
    posts, _ = read(path)
    assert sorted(post.text for post in posts) == ["one", "three", "two"]
    assert {post.account for post in posts} == {ANN}
    assert opened == {"data/account.js", "data/tweets.js", "data/tweets-part1.js", "data/community-tweet.js"}


def test_long_posts_of_one_second_each_get_their_own_note(tmp_path):
    whole = ["First of a thread & its ending", "Second, see https://example.org and its ending"]
    notes = [{"noteTweet": {"createdAt": ISO_DATE, "core": {"text": text}}} for text in whole]
    cut = [
        tweet(2, "@bob @cy Second, see https://t.co/a and"),
        tweet(1, "First of a thread &amp;… https://t.co/b"),
        tweet(3, "Short, and in the same second"),
    ]
    folder = write_folder(tmp_path, x_archive(cut) | {"data/note-tweet.js": script("note_tweet", notes)})
    for path in (folder, folder / "data/tweets.js"):
        assert [post.text for post in read(path)[0]] == [whole[1], whole[0], "Short, and in the same second"]


def test_edits_and_deletions(tmp_path, store, import_path):
    import_path(write_folder(tmp_path / "old", x_archive([tweet(7, "regret")])))
    versions = {"editTweetIds": ["1", "2"]}
    rows = [
        tweet(2, "fixed", edit_info={"edit": {"editControlInitial": versions}}),
        tweet(1, "with a typo", edit_info={"initial": versions}),
    ]
    deleted = {"data/deleted-tweets.js": script("deleted_tweets", [tweet(7, "regret"), tweet(8, "never stored")])}
    import_path(write_folder(tmp_path / "new", x_archive(rows) | deleted))
    import_path(tmp_path / "old")
    assert [(row.text, row.decision) for row in stored(store)] == [("regret", "deleted"), ("fixed", None)]


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"geo": {"coordinates": ["53.8", "-1.5"]}}, "53.80000, -1.50000"),
        ({"coordinates": {"coordinates": [-1.5, 53.8]}, "place": {"full_name": "York"}}, "York (53.80000, -1.50000)"),
        ({"place": {"full_name": "York"}}, "York"),
        ({"geo": {"coordinates": ["0.0", "0.0"]}, "place": None}, None),
    ],
)
def test_geotags(tmp_path, fields, place):
    assert read(write_folder(tmp_path, x_archive([tweet(1, "hi", **fields)])))[0][0].place == place


def test_two_archives_in_one_folder_stay_apart(tmp_path):
    write_folder(tmp_path / "ann", x_archive([tweet(1, "a")]))
    write_folder(tmp_path / "bob", x_archive([tweet(2, "b")], BOB))
    assert [post.account for post in read(tmp_path)[0]] == [ANN, BOB]


def test_damaged_rows_are_named_and_the_rest_goes_in(tmp_path, store, import_path):
    rows = [
        tweet(1, "one \ud83d"),
        tweet(2, "BROKEN"),
        {"tweet": {"id_str": "3"}},
        None,
        tweet(5, "five"),
        tweet(6, "x"),
    ]
    content = script("tweets", rows).replace('"BROKEN"', '"bro"ken')[:-40]
    scan = import_path(write_file(tmp_path, "tweets.js", content))
    assert texts(store) == ["one \ufffd", "five"]
    assert (scan["outcome"], scan["damaged"]) == ("partial", 4)
    assert [problem.partition(":")[0] for problem in scan["problems"]] == [f"tweets.js, item {n}" for n in (2, 3, 4, 6)]


def test_rows_are_whole_across_the_readers_window(tmp_path):
    rows = [tweet(number, f"{number} " + "é" * 3000) for number in range(1, 400)]
    posts, damaged = read(write_folder(tmp_path, x_archive(rows)))
    assert ([post.text for post in posts], damaged) == ([row["tweet"]["full_text"] for row in rows], [])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("photo.png", b"\x89PNG", "Expected an X archive"),
        ("archive.zip", b"PK\x03\x04 cut short", "damaged, or its download did not finish"),
        ("like.js", script("like", []), "not the part of an archive that holds posts"),
        ("direct-messages.js", "", "never opens"),
        ("posts.xlsx", b"PK", "Save it as CSV"),
        ("tweets.js", script("tweets", []), "holds no public posts"),
        ("package.json", '{\n"files": [\n"a",\n"b"\n]\n}', "holds no public posts"),
        ("posts.csv", "", "is empty"),
        ("noise", bytes(range(256)), "not a text file"),
    ],
)
def test_a_file_that_is_no_archive_says_what_was_expected(tmp_path, import_path, name, content, message):
    scan = import_path(write_file(tmp_path, name, content))
    assert scan["outcome"] == "failed"
    assert message in scan["summary"]


def test_a_zip_of_other_things_is_refused(tmp_path):
    with pytest.raises(SourceError, match="no posts in this folder or zip"):
        read(write_zip(tmp_path / "a.zip", {"README.txt": "hello", "messages.csv": "text\nprivate"}))


def test_a_zip_that_unpacks_past_the_limit_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("data/tweets.js", "x")
        archive.getinfo("data/tweets.js").file_size = limits.MAX_UNPACKED_BYTES + limits.MEGABYTE
    with pytest.raises(SourceError, match="4,001 MB, and the limit is 4,000 MB"):
        read(tmp_path / "a.zip")
