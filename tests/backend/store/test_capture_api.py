import time

import pytest

from tests.backend.store.histories import ISO_DATE, SECONDS, X_DATE, stored, texts

ACCOUNT = {"platform": "x", "id": "11", "handle": "ann"}
POSTS = [{"id": "1", "text": "off to Lisbon", "created_at": X_DATE}, {"id": "2", "text": "hi", "created_at": 1e9}]


def send(client, posts=POSTS, **body):
    return client.post("/api/v1/posts", json={"account": ACCOUNT, "posts": posts, **body})


def start(client, **body):
    return client.post("/api/v1/scans", json={"account": ACCOUNT, "kind": "timeline", **body}).json["id"]


def status(client):
    return client.get("/api/v1/status").json


def test_a_scan_counts_each_post_once_and_states_its_coverage(client, store):
    scan_id = start(client, expected=4321)
    first = send(client, scan_id=scan_id, profile={"bio": "Nurse at Acme", "location": None}).json
    again = send(client, scan_id=scan_id).json
    assert [(post["known"], post["verdict"]["warn"]) for post in first["posts"]] == [(False, True), (False, False)]
    assert ([post["known"] for post in again["posts"]], again["scan"]["seen"]) == ([True, True], 2)
    ended = client.patch(f"/api/v1/scans/{scan_id}", json={"outcome": "partial"}).json
    assert ended["summary"] == "2 of about 4,300; import your archive for the rest."
    assert [(row.kind, row.risk) for row in stored(store)] == [("post", 3), ("post", 0), ("bio", 2)]
    (account,) = status(client)["accounts"]
    assert (account["posts"], account["last_post_id"], account["last_post_at"]) == (2, "1", SECONDS)
    assert status(client)["new_risky"] == 0


def test_a_scan_takes_no_posts_of_another_account(client, store):
    answer = send(client, scan_id=start(client), account={"id": "22"})
    assert (answer.status_code, texts(store)) == (409, [])


def test_a_silent_scan_reads_as_interrupted_until_it_speaks(client, monkeypatch):
    scan_id, later = start(client), time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(f"/api/v1/scans/{scan_id}").json["outcome"] == "interrupted"
    assert send(client, scan_id=scan_id).json["scan"]["outcome"] == "running"


def test_new_risky_posts_follow_the_policy_deletions_and_being_seen(client):
    send(client, [*POSTS, {"id": "3", "text": "my diabetes"}, {"id": "4", "text": "at Acme"}])
    assert status(client)["new_risky"] == 3
    client.patch("/api/v1/settings", json={"aspects": {"employer": "ignore"}})
    client.post("/api/v1/posts/deletions", json={"account": ACCOUNT, "ids": ["1"]})
    assert status(client)["new_risky"] == 1
    client.post("/api/v1/status/seen")
    send(client)
    assert (status(client)["new_risky"], status(client)["newest_risky"]) == (0, None)


def test_the_answer_holds_the_text_that_its_offsets_count(client):
    send(client, [{"id": "1", "text": "😀 a long post from Leeds", "created_at": ISO_DATE}])
    (post,) = send(client, [{"id": "1", "text": "😀 a long", "truncated": True}]).json["posts"]
    (span,) = post["verdict"]["highlights"]
    assert post["text"][span["start"] : span["end"]] == "Leeds"


@pytest.mark.parametrize(
    "post", [{"id": "9" * 19}, {"id": "1/../2"}, {"id": "1\n"}, {"created_at": "never"}, {"text": None}]
)
def test_a_malformed_post_is_refused(client, store, post):
    assert send(client, [{"id": "1", "text": "words"} | post]).status_code == 400
    assert texts(store) == []
