import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from overshare.cli import _jsonl, build_app
from overshare.cli._jsonl import BadLine, read_batches
from overshare.cli.check import BULK_LINES, _check_lines
from overshare.policy import Policy
from overshare.settings import Settings
from tests.browser.harness.backend import COMMAND
from tests.command import overshare

PHONE = "call me on +44 20 7946 0958"


@pytest.fixture
def check(monkeypatch, detector):
    monkeypatch.setattr("grha.detector.Detector", lambda *_, **__: detector)
    return lambda *arguments, **options: CliRunner().invoke(build_app(), ["check", *arguments], **options)


def read(content):
    return [text for batch in read_batches(io.BufferedReader(io.BytesIO(content))) for text in batch]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [("nice day", 0, "Nothing to warn"), ("off to Lisbon", 1, 'will be: "Lisbon"'), ("bonjour", 3, "Not checked")],
)
def test_the_exit_status_and_words_follow_the_verdict(check, text, status, words):
    result = check(text)
    assert result.exit_code == status
    assert words in result.stdout
    assert "\x1b" not in result.stdout


def test_a_terminal_gets_the_words_in_colour(check):
    output = check("😀 off to Lisbon now", env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}).stdout
    assert "😀 off to \x1b[97;41mLisbon\x1b[0m now" in output


def test_a_post_stays_text_in_the_terminal(check):
    assert check("[bold]:smile:\x1b[2J Lisbon").stdout.startswith("[bold]:smile: [2J Lisbon")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_read_the_same_however_they_were_saved(monkeypatch, encoding, newline):
    monkeypatch.setattr(_jsonl, "CHUNK_BYTES", 7)
    texts = ["café 😀", "a\u2028b\nc", ""]
    assert (
        read(newline.join(json.dumps({"text": text}, ensure_ascii=False) for text in texts).encode(encoding)) == texts
    )


@given(st.binary() | st.binary().map(lambda tail: b"\xff\xfe" + tail))
def test_any_bytes_give_texts_or_bad_lines(content):
    assert all(isinstance(line, str | BadLine) for line in read(content))


@given(st.lists(st.text(st.characters())))
def test_any_texts_come_back_as_written(texts):
    assert read("".join(json.dumps({"text": text}) + "\n" for text in texts).encode()) == texts


def test_each_bad_line_keeps_its_place_and_is_named():
    bad = [b"", b"oops", b'{"text": 5}', b'{"text": "caf\xe9"}', b"[" * 100_000, b"x" * 5_000_000]
    result = overshare("check", "--jsonl", stdin=b"\n".join([*bad, json.dumps({"text": PHONE}).encode()]))
    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [verdict.get("reason") for verdict in verdicts] == [*["bad_input"] * 5, "too_long", None]
    assert verdicts[-1]["warn"]
    assert "line 4 is not UTF-8" in result.stderr
    assert (result.returncode, len(result.stderr.splitlines())) == (0, len(bad))


def test_a_pipe_is_answered_line_by_line_with_safer_wording():
    command = [*COMMAND, "check", "--jsonl", "--suggest"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(text):
            print(json.dumps({"text": text}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask("What a great film")["safer"] == "What a great film"
        assert "7946" not in ask(f"Selling a bike in good condition, {PHONE}")["safer"]


def test_checking_loads_no_server_or_database_and_writes_nothing(home):
    command = [sys.executable, "-X", "importtime", "-m", "overshare", "check", PHONE]
    result = subprocess.run(command, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 1
    assert "onnxruntime" in imported
    assert not imported & {"flask", "sqlalchemy", "torch", "httpx"}
    assert not home.exists()


@pytest.mark.parametrize("arguments", [[], ["text", "--jsonl"]])
def test_it_needs_exactly_one_input(arguments):
    result = overshare("check", *arguments)
    assert (result.returncode, result.stderr.strip()) == (2, "overshare: Give either a text in quotes or --jsonl.")


def test_bulk_and_small_batches_keep_their_order_and_line_numbers(detector, monkeypatch, capsys):
    texts = ["off to Lisbon" if number % 7 else "nice day" for number in range(2 * BULK_LINES + 5)]
    content = "".join(json.dumps({"text": text}) + "\n" for text in texts) + "junk\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content.encode()))))
    monkeypatch.setattr(_jsonl, "MAX_BATCH_LINES", BULK_LINES)
    _check_lines(detector, Policy(Settings()), suggest=False)
    output, errors = capsys.readouterr()
    assert [json.loads(line)["warn"] for line in output.splitlines()] == [*("Lisbon" in t for t in texts), False]
    assert f"line {len(texts) + 1} " in errors
