import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grha import Detector, ModelError, files
from grha.aspects import NAMES, NEUTRAL
from grha.decoding import _natural_end
from grha.verdict import MAX_TEXT_LENGTH

PIECES = [
    *["I'm 34", "my wife", "diagnosed with bipolar", "off to Lisbon", "I live at 12 Elm Road", "my insta is @a_b"],
    *["my boss is an idiot", "call me on 07700 900123", "nice day " * 30, " ", "\n", ". ", "’", "!!!!", "#", "@", "$"],
    *["👩‍👩‍👧", "\0", "\ud83d", "שלום", "\u202e", "e\u0301", "İ", "ﬃ", "\ufdfa", "https://t.co/x", "sooooo"],
]
AWKWARD_TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join)


def lit(text, verdict):
    return " ".join(text[highlight["start"] : highlight["end"]] for highlight in verdict["highlights"])


def assert_consistent(text, verdict):
    json.dumps(verdict, allow_nan=False)
    assert tuple(verdict["scores"]) == NAMES
    assert all(0 <= score <= 1 for score in verdict["scores"].values())
    assert verdict["warn"] == (verdict["risk"] >= 2)
    if verdict["status"] == "checked":
        assert (verdict["risk"] == 0) == (verdict["aspects"] == [NEUTRAL])
    if verdict["warn"]:
        assert NEUTRAL not in verdict["aspects"]
        assert max(NAMES, key=verdict["scores"].get) != NEUTRAL
    if verdict["warn"] or verdict["highlights"]:
        assert max(highlight["risk"] for highlight in verdict["highlights"]) == verdict["risk"]
    for span in verdict["highlights"] + verdict["sentences"]:
        assert 0 <= span["start"] <= span["end"] <= len(text)
    for highlight in verdict["highlights"]:
        words = text[highlight["start"] : highlight["end"]]
        assert highlight["aspect"] in verdict["aspects"]
        assert words and words == words.strip()


@given(AWKWARD_TEXTS)
@example("")
def test_a_verdict_on_any_text_agrees_with_itself(shipped, text):
    assert_consistent(text, shipped.check(text))


def test_hard_posts_get_consistent_verdicts_and_whole_words(shipped, challenge):
    for post, verdict in zip(challenge, shipped.check_many([post.text for post in challenge]), strict=True):
        assert_consistent(post.text, verdict)
        for edge in (highlight[key] for highlight in verdict["highlights"] for key in ("start", "end")):
            assert edge in (0, len(post.text)) or not post.text[edge - 1 : edge + 1].isalpha()


def test_offsets_count_code_points_of_the_text_as_typed(shipped):
    text = "👩‍👩‍👧 “big news”\n\nI’m off to Lisbon on Friday, house empty till the 20th"
    verdict = shipped.check(text)
    assert verdict["risk"] == 3
    assert "Lisbon" in lit(text, verdict).split()
    assert "news" not in lit(text, verdict)


def test_the_end_of_the_longest_post_is_read(shipped):
    text = "The committee will publish its findings next month.\n" * 480 + "I was diagnosed with bipolar disorder."
    assert "bipolar" in lit(text, shipped.check(text))


def test_an_edited_long_draft_gets_the_verdict_of_a_fresh_one(shipped):
    start = "".join(f"Chapter {number} of the report covers the harbour and its history.\n" for number in range(30))
    shipped.check(start + "I was diagnosed with bipolar disorder.")
    edited = "I live at 12 Elm Road.\n" + start
    assert shipped.check(edited) == Detector(device="cpu").check(edited)


def test_trying_wordings_reads_each_window_once_and_leaves_the_draft_remembered(shipped, monkeypatch):
    draft = "".join(f"Page {number} of the guide covers the harbour and its history.\n" for number in range(30))
    wording = f"{draft}I live at 12 Elm Road."
    expected = Detector(device="cpu").check(wording)
    shipped.check(draft)
    read, engine = [], shipped._cpu
    monkeypatch.setattr(shipped, "_cpu", lambda batch: read.extend(batch[0]) or engine(batch))

    check = shipped.trial_checker()
    check(draft[:500].rpartition("\n")[0])
    assert check(wording) == check(wording) == expected
    shipped.check(draft)
    assert len(read) == 1


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[moving to Leeds in] May", "moving to Leeds"),
        ("[parked an Audi in the] dark", "parked an Audi"),
        ("took [my] insulin late", "my insulin"),
        ("back [at the] clinic today", "at the clinic"),
        ("[my son] is six", "my son"),
        ("low on [vitamin A] again", "vitamin A"),
        ("oh [my]", "my"),
    ],
)
def test_a_highlight_does_not_end_on_a_linking_word(marked, expected):
    text, start, end = marked.replace("[", "").replace("]", ""), marked.index("["), marked.index("]") - 1
    assert text[start : _natural_end(text, start, end)] == expected


def test_a_text_past_the_limit_is_not_checked(shipped):
    assert shipped.check("a " * MAX_TEXT_LENGTH)["reason"] == "too_long"


def test_another_language_is_not_checked_but_identifiers_still_warn(shipped):
    text = "Hola a todos, mañana me voy de vacaciones con mi familia, escribidme a lucia.perez@example.com"
    verdict = shipped.check(text)
    assert (verdict["status"], verdict["reason"], verdict["warn"]) == ("not_checked", "language", True)
    assert lit(text, verdict) == "lucia.perez@example.com"


def test_raw_attention_covers_words_and_sentences(shipped):
    text = "Lovely weather. I work at Tesco."
    first, second = shipped.attention(text)
    assert text[second["start"] : second["end"]] == "I work at Tesco."
    assert [text[start:end] for start, end, _ in first["words"]] == ["Lovely", "weather", "."]
    assert first["attention"] + second["attention"] == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("name", [files.WEIGHTS, files.GRAPH, files.TOKENIZER, files.MANIFEST])
@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes()[:-9]), lambda path: path.unlink()])
def test_a_damaged_model_is_explained_in_one_line(tmp_path, name, damage):
    damage(shutil.copytree(files.SHIPPED, tmp_path / "model") / name)
    with pytest.raises(ModelError, match=f"^[^\n]*{name}[^\n]*$"):
        Detector(tmp_path / "model")


def test_the_shipped_model_is_within_its_size():
    assert sum(path.stat().st_size for path in files.SHIPPED.iterdir()) <= 40e6


def test_the_cpu_path_never_imports_torch():
    program = "import sys; from grha import Detector; Detector().check('hi'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
