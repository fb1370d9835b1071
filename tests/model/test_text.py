import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from grha.files import SHIPPED, TOKENIZER
from grha.text import WHOLE_POST_TOKENS, Reader, prepare


@pytest.fixture(scope="module")
def reader():
    return Reader(Tokenizer.from_file(str(SHIPPED / TOKENIZER)))


@given(st.text(st.characters(exclude_categories=())))
def test_preparing_keeps_the_length(text):
    assert len(prepare(text)) == len(text)


@pytest.mark.parametrize(
    "typed",
    [
        "I’m SOOOOO tired",
        "@a @b.bsky.social i'm soo tired",
        "i'm 👩‍👩‍👧 soo tired 😴",
        "i'm soo tired https://t.co/abc",
        "\U0001d422'm soo tired",
    ],
)
def test_the_same_words_give_the_same_tokens(reader, typed):
    assert reader.read(typed)[0].ids == reader.read("i'm soo tired")[0].ids


def test_a_typed_control_token_is_text(reader):
    ids = reader.read("[SEP]")[0].ids
    assert ids.count(ids[-1]) == 1


def test_sentences_end_at_stops_and_line_breaks(reader):
    text = "😀 One is 1.5 m. Two!\nthree\n\nfour"
    spans = reader.read(text)[0].sentence_spans()
    assert [text[start:end] for start, end in spans] == ["One is 1.5 m.", "Two!", "three", "four"]


@given(st.lists(st.sampled_from(["word ", "stop. ", "\n", "many words in a row " * 12]), max_size=60))
def test_windows_hold_every_token_and_fit_the_encoder(reader, parts):
    text = "".join(parts)
    windows = reader.read(text)
    assert {span for window in windows for span in window.offsets} == set(reader.tokenizer.encode(text).offsets)
    assert all(len(window.offsets) <= WHOLE_POST_TOKENS for window in windows)
