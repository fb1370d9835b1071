import json
from itertools import permutations

import pytest

from overshare.post import Deletion, profile_posts
from overshare.rescan import rescore
from overshare.scanning import ingest
from overshare.sources.x import post_key, unidentified_account, x_post
from overshare.storage.database import Store
from overshare.storage.decisions import decide
from tests.backend.store.histories import ANN, BOB, SECONDS, stored, texts


def post(post_id, text, account=ANN, **details):
    return x_post(account, str(post_id), text, SECONDS, **details)


@pytest.fixture
def add(store, detector):
    return lambda *items: ingest(store, detector, items)


def test_importing_twice_changes_nothing(store, add):
    history = [
        post(1, "I live in Leeds"),
        post(3, "edited", edit_ids=["2", "3"]),
        post(2, "first", edit_ids=["2", "3"]),
    ]
    add(*history)
    before = store.changes()
    scan = add(*history)
    assert (scan["seen"], scan["added"], scan["scored"]) == (2, 0, 0)
    assert store.changes() == before


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_whole_text_wins_in_any_order(store, add, order):
    copies = [
        post(1, "A long post about", truncated=True),
        post(1, "A long post about my… https://t.co/abcdefghij"),
        post(1, "A long post about my diabetes"),
    ]
    for index in order:
        add(copies[index])
    assert [(row.text, row.risk) for row in stored(store)] == [("A long post about my diabetes", 2)]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_the_newest_edit_wins_in_any_order(detector, order, together):
    sightings = [
        post(1, "first draft from Leeds"),
        post(2, "second", edit_ids=["1", "2"]),
        post(3, "third"),  # The page's markup does not link an edit to its earlier versions.
        post(3, "third", edit_ids=["1", "2", "3"]),
    ]
    store = Store(None)
    ordered = [sightings[index] for index in order]
    for batch in [ordered] if together else [[item] for item in ordered]:
        scan = ingest(store, detector, batch)
    assert [(row.remote_id, row.text, row.risk) for row in stored(store)] == [("3", "third", 0)]
    assert scan["seen"] == 1
    store.close()


@pytest.mark.parametrize("stored_first", [True, False])
def test_a_deleted_post_stays_deleted_under_any_of_its_ids(store, add, stored_first):
    if stored_first:
        add(post(1, "old"))
    add(Deletion(ANN, post_key("2")))
    add(post(2, "new", edit_ids=["1", "2"]))
    add(post(1, "old"))
    assert [(row.text, row.decision) for row in stored(store)] == [("new", "deleted")]


def test_a_decision_survives_a_new_model_but_not_new_words(store, add, detector):
    add(post(1, "Acme again"), post(5, "Acme for ever"))
    assert decide(store, [1, 2, 99], "fine") == {1: None, 2: None}
    detector.keywords, detector.version = {"Acme": ("employer", 3)}, "fake-2"
    assert rescore(store, detector)["scored"] == 2
    assert rescore(store, detector) is None
    add(post(2, "Acme in Leeds", edit_ids=["1", "2"]))
    assert [(row.risk, row.model_version, row.decision) for row in stored(store)] == [
        (3, "fake-2", None),
        (3, "fake-2", "fine"),
    ]


def test_identified_accounts_never_mix(store, add):
    add(post(1, "Ann's"))
    scan = add(post(1, "Bob claims the same id", BOB), post(2, "Bob's", BOB))
    assert [(row.handle, row.text) for row in stored(store)] == [("ann", "Ann's"), ("bob", "Bob's")]
    assert scan["seen"] == 1


@pytest.mark.parametrize("loose_first", [True, False])
def test_a_loose_file_joins_the_account_that_shares_a_post(store, add, loose_first):
    loose = [post(number, "words", unidentified_account("1")) for number in range(1, 1500)]
    for batch in (loose, [post(2, "words")]) if loose_first else ([post(2, "words")], loose):
        add(*batch)
    assert [row.handle for row in stored(store)] == ["ann"] * 1499


def test_a_profile_holds_its_latest_words(store, add):
    add(*profile_posts(ANN, {"bio": "Nurse at Acme, Leeds"}, "https://x.com/ann"))
    decide(store, [1], "deleted")
    scan = add(*profile_posts(ANN, {"bio": "Leeds"}, "https://x.com/ann"))
    assert [(row.kind, row.text, row.decision) for row in stored(store)] == [("bio", "Leeds", None)]
    assert scan["seen"] == 0


def test_a_geotag_is_a_finding_even_when_it_comes_later(store, add):
    add(post(1, "Nice day"))
    add(post(1, "Nice day", place="York (53.95763, -1.08271)"))
    verdict = json.loads(stored(store)[0].verdict)
    assert (verdict["aspects"], verdict["risk"], verdict["warn"]) == (["current_location"], 3, True)


def test_half_an_emoji_and_a_nul_are_stored(store, add):
    add(post(1, "cut \ud83d and \0 here"))
    assert texts(store) == ["cut \ufffd and \0 here"]


def test_an_edit_during_scoring_does_not_get_the_old_verdict(store, detector, client):
    check_many = detector.check_many

    def edit_meanwhile(batch):
        detector.check_many = check_many
        edited = {"id": "2", "text": "harmless", "edit_ids": ["1", "2"]}
        client.post("/api/v1/posts", json={"account": {"id": ANN.remote_id}, "posts": [edited]})
        return check_many(batch)

    detector.check_many = edit_meanwhile
    ingest(store, detector, [post(1, "I live at 12 Elm Street")])
    assert [(row.text, row.risk) for row in stored(store)] == [("harmless", 0)]
