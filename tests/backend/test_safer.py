import pytest
from hypothesis import given
from hypothesis import strategies as st

from grha import Detector
from overshare.errors import OvershareError
from overshare.policy import Policy
from overshare.safer import safer_text, suggest
from overshare.safer.edits import Edit, apply_edits, compose
from overshare.settings import Settings
from tests.fake_detector import FakeDetector

POLICY = Policy(Settings())


@pytest.mark.parametrize(
    ("aspect", "marked", "expected"),
    [
        ("age", "[I'm 34] and still can't whistle", "I'm in my 30s and still can't whistle"),
        ("home_address", "I live at [12 Elm Street], Leeds and love it", "I live in Leeds and love it"),
        ("home_address", "a fox outside [12 Elm Street] again", "a fox outside my place again"),
        ("employer", "Long day at [Acme], feet up now", "Long day at work, feet up now"),
        ("employer", "I work at [Acme] as a welder", "I work as a welder"),
        ("treatment", "week 3 on [sertraline] 50mg 😀 feeling ok", "week 3 on medication 😀 feeling ok"),
        ("treatment", "[Prozac] makes me yawn", "Medication makes me yawn"),
        ("place_to_go", "we set off [on the 14th of May] at last", "we set off soon at last"),
        ("place_to_go", "we are away [until the 30th], be good", "we are away for a while, be good"),
        ("contact", "Sofa for sale, text me on [07700 900123]", "Sofa for sale, DM me"),
        ("contact", "@bank my account number is [31926819], help", "@bank my account number is available by DM, help"),
        ("contact", "Call me on [+44 20 7946 0958]", "DM me"),
        ("salary", "I only get [$1,380] and it shows", "I only get a set amount and it shows"),
        ("current_location", "stuck by myself at [Kenton station] till 5", "stuck by myself somewhere till 5"),
        ("other_person", "my son [Lucas] won his race", "my son won his race"),
        ("politics", "What a morning. [I voted Green]. Now for coffee.", "What a morning. Now for coffee."),
        ("politics", "[I voted Green] and the queue was an hour long", "The queue was an hour long"),
        ("politics", "@jo the queue was long, but [I voted Green]!", "@jo the queue was long!"),
    ],
)
def test_wording(aspect, marked, expected):
    detector = FakeDetector({marked[marked.index("[") + 1 : marked.index("]")]: (aspect, 2)})
    text = marked.replace("[", "").replace("]", "")
    assert suggest(text, detector, POLICY)["fixes"][0]["text"] == expected


def test_the_whole_fix_covers_every_line(client):
    text = "😀 @jo we're off to Lisbon\nI left the cat at 12 Elm Street with plenty of food"
    answer = client.post("/api/v1/suggest", json={"text": text}).json
    assert answer["whole"]["text"] == "😀 @jo we're off somewhere\nI left the cat at my place with plenty of food"
    assert answer["whole"]["risk"] == 0
    assert [fix["highlight"]["aspect"] for fix in answer["fixes"]] == ["place_to_go", "home_address"]


def test_an_edit_that_the_detector_does_not_credit_is_not_offered():
    detector = FakeDetector({"Prozac": ("treatment", 2), "medication": ("treatment", 2)})
    assert suggest("Prozac makes me yawn", detector, POLICY) == {"whole": None, "fixes": []}


def test_a_number_goes_even_if_the_detector_would_lose_sight_of_it():
    class Distractible(FakeDetector):
        def check(self, text):
            return super().check(text if "Acme" in text else "")

    detector = Distractible({"Acme": ("employer", 2), "07700 900123": ("contact", 3)})
    assert "07700" not in safer_text(
        "Last day at Acme today. Do stay in touch, text me on 07700 900123", detector, POLICY
    )


def test_the_search_ends_once_nobody_waits_for_it():
    answers = iter([False, False, True])
    detector = FakeDetector({"Lisbon": ("place_to_go", 2)})
    with pytest.raises(OvershareError, match="Nobody waits"):
        suggest("off to Lisbon on Friday, house empty till the 20th", detector, POLICY, (), answers.__next__)


def test_a_trip_loses_its_dates_with_its_place():
    detector = FakeDetector({"Lisbon": ("place_to_go", 2)})
    safer = safer_text("off to Lisbon on Friday, house empty till the 20th", detector, POLICY)
    assert not any(word in safer for word in ("Lisbon", "Friday", "20th"))


def test_harmless_and_dismissed_words_are_left_alone(detector):
    assert safer_text("lovely day for it", detector, POLICY) == "lovely day for it"
    assert suggest("long day at Acme", detector, POLICY, ["Acme"]) == {"whole": None, "fixes": []}


def test_a_long_draft_is_fixed_where_it_leaks():
    filler = "The committee will publish its report on rail fares in the spring. " * 150
    safer = safer_text(f"{filler}Text me on 415-555-0132 about it. {filler}", Detector(device="cpu"), POLICY)
    assert safer.startswith(filler.strip())
    assert safer.endswith(filler)
    assert "555" not in safer


WORDS = ["Lisbon", "12 Elm Street", "Acme", "diabetes", " at ", " to ", "I have ", ". ", ", ", " and I ", "\n", " "]


@given(
    st.lists(st.sampled_from([*WORDS, "👩‍👧", "@jo ", "\ud83d", "ß"]) | st.text(max_size=3), max_size=25).map("".join)
)
def test_edits_give_exactly_the_text_shown(text):
    answer = suggest(text, FakeDetector(), POLICY)
    for fix in filter(None, [answer["whole"], *answer["fixes"]]):
        rebuilt, position = "", 0
        for edit in fix["edits"]:
            assert position <= edit["start"] <= edit["end"] <= len(text)
            rebuilt += text[position : edit["start"]] + edit["replacement"]
            position = edit["end"]
        assert rebuilt + text[position:] == fix["text"] != text
        assert fix["text"].count("\n") == text.count("\n")


@given(st.text("abcdef", max_size=12), st.data())
def test_composed_edits_equal_edits_made_in_turn(text, data):
    edits, current = [], text
    for _ in range(4):
        start = data.draw(st.integers(0, len(current)))
        edit = Edit(start, data.draw(st.integers(start, len(current))), data.draw(st.text("XY", max_size=3)))
        edits, current = compose(text, edits, edit), apply_edits(current, [edit])
        assert apply_edits(text, edits) == current
