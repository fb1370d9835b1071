import time

import pytest

from overshare.storage.erase import erase_everything

PAIRS = [
    ("empty_home", "12 Elm Street", "off to Lisbon"),
    ("identity", "I am Robin Ashgrove", "born 14 March"),
    ("work_complaint", "I work at Acme", "my boss is a clown"),
    ("work_drugs", "I work at Acme", "I was so drunk"),
    ("child_school", "my daughter Isla lost a tooth", "my daughter loves Willowbank Primary"),
]
DAY = 24 * 60 * 60


def dangers(history):
    return {found["id"].split(":")[0]: found for found in history.view("overview")["combinations"]}


def notes(history, draft):
    history.services.report.warm().join()
    response = history.client.post("/api/v1/check", json={"texts": [draft], "history": True})
    return response.json["verdicts"][0]["notes"]


def days_ago(days, hour=None):
    """The same time on the clock, whether or not summer time began or ended since."""
    year, month, day, this_hour = time.localtime()[:4]
    return int(time.mktime((year, month, day - days, this_hour if hour is None else hour, 20, 0, 0, 0, -1)))


@pytest.mark.parametrize(("name", "first", "second"), PAIRS)
def test_a_pair_needs_both_halves_and_ends_with_either(history, name, first, second):
    history.add(first, "diabetes")
    assert dangers(history) == {}
    history.add(second)
    [(found_name, found)] = dangers(history).items()
    assert found_name == name
    assert all(side["words"] for side in found["sides"])
    queue = history.queue(combination=found["id"])
    assert {post["text"] for post in queue["posts"]} == {first, second}
    history.client.post("/api/v1/report/decisions", json={"ids": queue["ids"][:1], "decision": "deleted"})
    assert dangers(history) == {}


@pytest.mark.parametrize(
    "texts",
    [
        ("I work at Acme", "this airline is a joke"),
        ("my daughter is great", "my daughter loves Willowbank Primary"),
        ("my daughter Isla", "my sister teaches at Willowbank Primary"),
        ("my daughter Isla", "my daughter starts High School"),
        ("seeing my daughter Friday", "my daughter loves Willowbank Primary"),
    ],
)
def test_near_misses_make_no_combination(history, texts):
    history.add(*texts)
    assert dangers(history) == {}


def test_a_trip_long_over_empties_no_home(history):
    history.add("12 Elm Street", "off to Lisbon", days_ago=90)
    assert dangers(history) == {}


def test_accounts_are_not_combined(history):
    history.add("12 Elm Street")
    history.add("off to Lisbon", account="other")
    assert dangers(history) == {}


@pytest.mark.parametrize(
    ("visits", "is_routine"),
    [
        ([(7, 18), (14, 19), (28, 18), (9, 8)], True),
        ([(day, 7) for day in range(1, 7)], True),
        ([(7, 18), (14, 18)], False),
        ([(7, 8), (14, 13), (21, 18)], False),
        ([(1, 18), (2, 18), (3, 18)], False),
        ([(700, 18), (707, 18), (714, 18)], False),
        ([(7, 18), (14, 18), (21, 18), (1, 3), (2, 7), (3, 11), (4, 22)], False),
    ],
)
def test_a_routine_is_one_place_at_a_regular_time(history, visits, is_routine):
    for days, hour in visits:
        history.add("at Northfield Gym", created_at=days_ago(days, hour))
    assert ("routine" in dangers(history)) == is_routine


def test_dates_without_times_make_no_routine(history):
    for week in range(1, 5):
        history.add("at Northfield Gym", created_at=int(time.time() // DAY - 7 * week) * DAY)
    assert dangers(history) == {}


@pytest.mark.parametrize(("name", "first", "second"), PAIRS)
def test_a_draft_that_completes_a_pair_gets_a_note(history, name, first, second):
    assert notes(history, second) == []
    history.add(first)
    assert len(notes(history, second)) == 1
    assert notes(history, first) == notes(history, "nice weather") == []


def test_a_note_says_when_without_quoting_the_post(history):
    history.add("12 Elm Street", created_at=1_584_200_000)
    assert notes(history, "off to Lisbon") == ["You said where you live in March 2020; this says when you're away."]


def test_a_draft_that_makes_a_routine_gets_a_note(history):
    history.add("at Northfield Gym", created_at=days_ago(7))
    assert notes(history, "at Northfield Gym") == []
    history.add("at Northfield Gym", created_at=days_ago(14))
    [note] = notes(history, "at Northfield Gym")
    assert time.strftime("on %As around") in note


@pytest.mark.parametrize(
    "forget",
    [
        lambda history: history.mark("Elm", "deleted"),
        lambda history: history.set(aspects={"home_address": "ignore"}),
        lambda history: erase_everything(history.services.store),
    ],
)
def test_notes_forget_what_is_gone(history, forget):
    history.add("12 Elm Street")
    assert notes(history, "off to Lisbon")
    forget(history)
    assert notes(history, "off to Lisbon") == []


def test_a_draft_neither_waits_for_a_long_update_nor_hears_of_erased_posts(history):
    history.add("12 Elm Street")
    digests = history.services.report
    before = digests.current()
    with digests._updating:
        history.add("Acme")
        assert digests.without_delay() is before
        erase_everything(history.services.store)
        assert digests.without_delay() is None
    digests.warm().join()


def test_a_harmless_post_is_listed_only_while_it_completes_a_combination(history):
    history.add("my daughter Isla lost a tooth")
    assert history.texts() == []
    history.add("my daughter loves Willowbank Primary")
    assert len(history.texts()) == 2
    history.mark("tooth", "deleted")
    assert (history.texts(), history.texts(status="deleted")) == ([], ["my daughter Isla lost a tooth"])
