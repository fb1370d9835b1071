import time

import pytest

from grha.aspects import ASPECTS, NEUTRAL
from overshare.report.topics import TOPIC_OF
from overshare.storage.erase import erase_everything


def phrases(history, **query):
    profile = history.view("overview", **query)["profile"]
    return {phrase["text"]: phrase["posts"] for topic in profile for phrase in topic["phrases"]}


def test_every_aspect_belongs_to_a_topic():
    assert TOPIC_OF.keys() == ASPECTS.keys() - {NEUTRAL}


def test_an_empty_store_gives_empty_views(history):
    assert history.view("overview")["profile"] == []
    assert history.view("timeline")["aspects"] == []
    assert history.queue()["posts"] == []


def test_wordings_of_one_fact_are_merged_and_counted_once_a_post(history):
    history.add("LEEDS, oh leeds", created_at=1_600_000_000)
    history.add("back in Leeds", "nice weather", "my sister says hi", created_at=1_700_000_000)
    [home] = history.view("overview")["profile"]
    assert home["title"] == "Home"
    assert [(p["text"], p["posts"], p["last_seen"]) for p in home["phrases"]] == [("Leeds", 2, 1_700_000_000)]


def test_serious_phrases_lead_however_rare(history):
    history.add("Leeds", "Leeds again", "12 Elm Street")
    assert list(phrases(history)) == ["12 Elm Street", "Leeds"]


def test_a_post_marked_as_fine_can_still_be_read_by_a_stranger(history):
    history.add("Leeds", "Acme", "diabetes")
    for words, decision in {"Leeds": "fine", "Acme": "deleted", "diabetes": "wrong"}.items():
        history.mark(words, decision)
    assert phrases(history) == {"Leeds": 1}
    assert history.view("overview")["waiting"] == 0


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"sensitivity": "relaxed"}, {"12 Elm Street"}),
        ({"sensitivity": "strict"}, {"12 Elm Street", "Acme", "my sister", "a cold"}),
        ({"aspects": {"employer": "ignore", "health_condition": "ask"}}, {"12 Elm Street", "a cold"}),
        ({"public_phrases": [{"phrase": "acme"}]}, {"12 Elm Street"}),
        ({"watch_terms": [{"phrase": "biscuit", "aspect": "family"}]}, {"12 Elm Street", "Acme", "Biscuit"}),
    ],
)
def test_settings_apply_without_a_new_scan(history, detector, settings, expected):
    detector.keywords["a cold"] = ("health_condition", 1)
    history.add("12 Elm Street", "Acme", "my sister", "a cold", "Biscuit is asleep")
    assert phrases(history).keys() == {"12 Elm Street", "Acme"}
    history.set(**settings)
    assert phrases(history).keys() == expected


def test_the_report_follows_edits_and_erasing(history):
    history.add("Leeds")
    assert phrases(history) == {"Leeds": 1}
    history.numbers = iter([1])
    history.add("somewhere", version=2)
    assert phrases(history) == {}
    history.numbers = iter([2])
    history.add("Acme")
    assert phrases(history) == {"Acme": 1}
    erase_everything(history.services.store)
    assert phrases(history) == {}


def test_a_geotag_shows_as_a_place(history):
    history.add("lovely day", place="Hyde Park")
    assert phrases(history) == {"Hyde Park": 1}
    [post] = history.queue(search="hyde")["posts"]
    assert (post["place"], post["highlights"]) == ("Hyde Park", [])


def test_one_account_can_be_shown_alone(history):
    history.add("Leeds")
    history.add("Acme", account="other")
    assert phrases(history, account=2) == {"Acme": 1}
    assert history.texts(account=1) == ["Leeds"]
    history.add("bonjour")
    assert [history.view("coverage", account=n)["not_checked"] for n in (1, 2)] == [{"language": 1}, {}]


def test_only_later_scans_bring_new_posts(history):
    history.add("Leeds")
    assert history.view("overview")["new"] == 0
    history.add("Acme", "nice weather")
    history.add()
    assert history.view("overview")["new"] == 1
    assert history.texts(new=True) == ["Acme"]


def test_the_timeline_counts_months_and_the_clean_up(history):
    history.add("Leeds, 12 Elm Street", "Leeds", "Acme", "diabetes", created_at=1_700_000_000)
    history.add("Lisbon", created_at=None)
    history.mark("Acme", "deleted")
    history.mark("diabetes", "wrong")
    assert history.view("timeline") == {
        "aspects": [{"aspect": "home_address", "months": {"2023-11": 2}}],
        "undated": 1,
        "exposure": {"at_first": 4, "steps": [{"day": time.strftime("%Y-%m-%d"), "remaining": 3}]},
    }


def test_coverage_counts_what_was_not_checked(history, detector):
    history.add("bonjour", "bonjour encore", "hello", has_media=True)
    detector.check_many = lambda texts: 1 / 0
    with pytest.raises(ZeroDivisionError):
        history.add("never scored")
    assert history.view("coverage") == {"not_checked": {"language": 2, "waiting": 1}, "with_media": 3}


def test_the_same_place_is_merged_across_verbs_and_aspects(history, detector):
    detector.keywords |= {"off to Porto": ("place_to_go", 2), "here in Porto": ("current_location", 2)}
    history.add("off to Porto", "here in Porto")
    assert phrases(history) == {"here in Porto": 2}


def test_doubtful_findings_come_last_and_complete_no_combination(history, detector):
    history.add("Acme", "off to Lisbon")
    doubtful = detector.check("12 Elm Street")
    doubtful["scores"]["home_address"] = 0.05
    detector.check = lambda text: doubtful
    history.add("12 Elm Street")
    assert list(phrases(history)) == ["Lisbon", "Acme", "12 Elm Street"]
    assert history.view("overview")["combinations"] == []
    assert history.texts()[-1] == "12 Elm Street"
