"""The extension's parser of X's responses, run under Node."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.browser.stand_ins.timeline.shapes import TOMBSTONE, Tweet, User, timeline_page

PARSER = Path(__file__).parents[2] / "extension/content/timeline/parse.js"
RUN = """
const [bodies, id] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(bodies.map((body) => parseTimelineResponse(body, id))));
"""
ME = User("42", "sample", bio="Nurse", location="Leeds", total=7)
STRANGER = User("43", "stranger")


def parse_all(bodies, account_id=ME.id):
    command = ["node", "--input-type=commonjs", "-e", PARSER.read_text(encoding="utf-8") + RUN]
    return json.loads(subprocess.check_output(command, input=json.dumps([bodies, account_id]).encode()))


def parse(body, account_id=ME.id):
    return parse_all([body], account_id)[0]


def page(*tweets, pin=None, split_layout=True):
    entries = [tweet.as_entry(split_layout) for tweet in tweets]
    return json.dumps(timeline_page(entries, 0, pin and pin.as_entry(split_layout), split_layout))


@pytest.mark.parametrize(
    ("name", "own", "kind"),
    [
        ("2023-04_UserTweetsAndReplies", 34, "posts"),
        ("2024-06_UserTweets", 5, "posts"),
        ("2026-08_UserTweets", 5, "posts"),
        ("2026-08_UserTweetsAndReplies", 9, "posts"),
        ("2025_end-of-timeline", 0, "end"),
        ("2025_error-timeout", 0, "error"),
        ("TweetDetail_visibility-wrapper", 1, "posts"),
    ],
)
def test_real_responses(shared, name, own, kind):
    body = (shared / f"platforms/samples/x-graphql/{name}.json").read_text(encoding="utf-8")
    parsed = parse(body, "1647055955388170241" if "TweetDetail" in name else "2244994945")
    assert (len(parsed["posts"]), parsed["kind"]) == (own, kind)
    if own:
        assert parsed["profile"]["handle"] and parsed["profile"]["total"] >= 0


@pytest.mark.parametrize("split_layout", [True, False])
def test_only_the_accounts_own_words_are_kept(split_layout):
    theirs = Tweet(STRANGER, "theirs")
    tweets = [
        Tweet(ME, "plain"),
        Tweet(ME, "reply", reply_to=theirs),
        Tweet(ME, "quote", quotes=theirs),
        Tweet(ME, "", reposts=theirs),
        Tweet(STRANGER, "advertisement", promoted=True),
        Tweet(STRANGER, "quotes me", quotes=Tweet(ME, "quoted")),
    ]
    parsed = parse(page(*tweets, split_layout=split_layout))
    assert sorted(post["text"] for post in parsed["posts"]) == ["plain", "quote", "reply"]
    assert parsed["profile"] == {"handle": "sample", "name": ME.name, "bio": "Nurse", "location": "Leeds", "total": 7}


@pytest.mark.parametrize("text", ["a < b & c", "typed &amp; and &lt;", "long &amp; " * 60, "👨‍👩‍👧\nשלום"])
def test_text_is_as_it_was_written(text):
    assert parse(page(Tweet(ME, text)))["posts"][0]["text"] == text


def test_an_edit_names_its_earlier_versions():
    edited = Tweet(ME, "second try", earlier_ids=["7"])
    assert parse(page(edited))["posts"][0]["edit_ids"] == ["7", edited.id]


def test_old_posts_that_are_pinned_promoted_or_replied_to_do_not_count_as_reached():
    advertisement = Tweet(STRANGER, "old", promoted=True)
    old = Tweet(ME, "old")
    reply = Tweet(ME, "new", reply_to=old)
    assert parse(page(reply, advertisement, pin=old))["entryIds"] == [reply.id]


def test_only_a_page_of_cursors_is_the_end():
    tombstones = json.dumps(timeline_page([TOMBSTONE], 0, None, True))
    kinds = [parsed["kind"] for parsed in parse_all([page(), page(pin=Tweet(ME, "pin")), tombstones])]
    assert kinds == ["end", "end", "posts"]


def test_unknown_data_is_never_an_empty_timeline():
    known = page(Tweet(ME, "hello"))
    renamed = [known.replace(f'"{key}"', '"renamed"') for key in ("legacy", "tweet_results", "instructions", "entries")]
    bodies = [*renamed, "Rate limit exceeded", "", "null", "[]", '{"a":' * 50_000 + "1" + "}" * 50_000]
    assert {parsed["kind"] for parsed in parse_all(bodies)} == {"unrecognised"}


def test_a_wrong_type_anywhere_gives_only_well_formed_posts():
    def damaged(node):
        yield from (None, 7, "text", [], {})
        if isinstance(node, dict):
            yield from (node | {key: value} for key in node for value in damaged(node[key]))
        if isinstance(node, list):
            yield from ([*node[:i], value, *node[i + 1 :]] for i in range(len(node)) for value in damaged(node[i]))

    response = json.loads(page(Tweet(ME, "long " * 70, reply_to=Tweet(ME, "first"))))
    results = parse_all([json.dumps(variant) for variant in damaged(response)])
    posts = [post for parsed in results for post in parsed["posts"]]
    assert posts
    assert all(post["id"].isdigit() and isinstance(post["text"], str) for post in posts)
