import copy
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overshare.policy import Policy
from overshare.settings import Settings
from tests.fake_detector import FakeDetector

POST = "my sister knows I work at Acme and live at 12 Elm Street"


def judge(text=POST, dismissed=(), **settings):
    raw = FakeDetector().check(text)
    untouched = copy.deepcopy(raw)
    verdict = Policy(Settings(**settings)).apply(text, raw, dismissed)
    assert raw == untouched
    return verdict


def warned(text=POST, **settings):
    return [text[h["start"] : h["end"]] for h in judge(text, **settings)["highlights"] if h["risk"] >= 2]


def test_defaults_only_add_whether_to_ask():
    assert judge() == {**FakeDetector().check(POST), "ask": True}
    assert not judge("I work at Acme")["ask"]


@pytest.mark.parametrize(
    ("sensitivity", "expected"),
    [
        ("relaxed", ["12 Elm Street"]),
        ("balanced", ["Acme", "12 Elm Street"]),
        ("strict", ["my sister", "Acme", "12 Elm Street"]),
    ],
)
def test_sensitivity(sensitivity, expected):
    assert warned(sensitivity=sensitivity) == expected


def test_an_ignored_aspect_leaves_no_trace():
    verdict = judge("at 12 Elm Street", aspects={"home_address": "ignore"})
    assert [verdict[key] for key in ("aspects", "risk", "warn", "ask")] == [["neutral"], 0, False, False]


def test_highlight_never_asks_and_ask_always_does():
    verdict = judge(aspects={"home_address": "highlight"})
    assert (verdict["warn"], verdict["ask"]) == (True, False)
    verdict = judge("my sister", sensitivity="relaxed", aspects={"family": "ask"})
    assert (verdict["warn"], verdict["ask"]) == (True, True)


def test_a_rule_on_an_aspect_without_words_marks_the_sentence():
    raw = {**FakeDetector().check("so fed up"), "aspects": ["negative_emotion"], "risk": 1}
    verdict = Policy(Settings(aspects={"negative_emotion": "highlight"})).apply("so fed up", raw)
    assert [(h["start"], h["end"], h["risk"]) for h in verdict["highlights"]] == [(0, 9, 2)]


@pytest.mark.parametrize("phrase", ["ACME", "I work at Acme", "working for acme"])
def test_a_public_phrase_is_quiet_in_any_wording(phrase):
    assert warned(public_phrases=[{"phrase": phrase}]) == ["12 Elm Street"]


def test_a_public_phrase_hides_neither_more_words_nor_another_aspect():
    public = [{"phrase": "Elm Street"}, {"phrase": "Acme", "aspect": "education"}]
    assert warned(public_phrases=public) == ["Acme", "12 Elm Street"]


def test_dismissing_one_phrase_keeps_the_rest():
    assert warned(dismissed=["12 elm street"]) == ["Acme"]
    assert not judge(dismissed=["12 Elm Street"])["ask"]


WATCHED = [{"phrase": "Zoë", "aspect": "family"}, {"phrase": "St. John's Rd", "aspect": "home_address"}]


@pytest.mark.parametrize("written", ["ZOE", "zoë", unicodedata.normalize("NFD", "Zoë"), "st john’s  rd", "StJohnsRd"])
@given(prefix=st.text("😀ßİﬁé\u0301\n ", max_size=8))
def test_watch_terms_are_found_however_typed(written, prefix):
    assert warned(f"{prefix} #{written}!", watch_terms=WATCHED) == [written]


def test_watch_terms_are_whole_words_and_no_patterns():
    assert warned("zoetrope at stxjohn's rd", watch_terms=WATCHED) == []


def test_the_watch_list_beats_every_other_setting_and_language():
    quiet = {"sensitivity": "relaxed", "aspects": {"family": "ignore"}, "public_phrases": [{"phrase": "Zoë"}]}
    assert warned("hi Zoe", watch_terms=WATCHED, **quiet) == ["Zoe"]
    verdict = judge("bonjour Zoe", watch_terms=WATCHED)
    assert (verdict["status"], verdict["warn"], verdict["aspects"]) == ("not_checked", True, ["family"])
