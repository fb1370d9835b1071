import csv
import io
import json
import os
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

AWKWARD = '🙂 "Leeds", <script>alert(1)</script>\r\n{{ 7 * 7 }}\u2028end'


def download(history, format):
    return history.client.get(f"/api/v1/report/export?format={format}").data


def test_json_lines_carry_every_post_after_the_users_settings(history):
    history.add(AWKWARD, "Acme", "bonjour", created_at=1_700_000_000, url="https://x.com/robin/status/1")
    history.mark("Leeds", "deleted")
    history.set(aspects={"employer": "ignore"})
    first, second, third = map(json.loads, download(history, "jsonl").decode().splitlines())
    assert (first["id"], first["text"], first["url"]) == ("1", AWKWARD, "https://x.com/robin/status/1")
    assert (first["created_at"], first["decision"]) == ("2023-11-14T22:13:20+00:00", "deleted")
    assert [AWKWARD[h["start"] : h["end"]] for h in first["highlights"]] == ["Leeds"]
    assert (first["warn"], second["warn"], third["status"]) == (True, False, "not_checked")


def test_a_post_that_is_not_scored_yet_is_not_exported_as_clean(history, detector):
    detector.check_many = lambda texts: 1 / 0
    with pytest.raises(ZeroDivisionError):
        history.add("Leeds")
    record = json.loads(download(history, "jsonl"))
    assert (record["status"], record["reason"]) == ("not_checked", "waiting")


def test_posts_stay_text_in_a_spreadsheet(history):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"]
    history.add(AWKWARD, *formulas, account="=name")
    data = download(history, "csv")
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["text"] for row in rows] == [AWKWARD, *(f"'{formula}" for formula in formulas)]
    assert (rows[0]["account"], rows[0]["phrases"]) == ("'=name", "Leeds")


def test_the_html_file_stands_alone_and_keeps_posts_as_text(history):
    history.add(AWKWARD, "off to Lisbon", url='https://x.com/"><img src=x>')
    page = BeautifulSoup(download(history, "html").decode(), "html.parser")
    assert page.select("script, link, [src]") == []
    assert page.select_one("article .text").text == AWKWARD
    assert [mark.text for mark in page.select("article mark")] == ["Leeds", "Lisbon"]
    assert "Your home, and when it is empty" in page.text


def test_every_post_of_a_long_history_is_exported_once(history):
    history.add(*map(str, range(2500)))
    assert [json.loads(line)["text"] for line in download(history, "jsonl").splitlines()] == list(map(str, range(2500)))


@pytest.mark.parametrize("format", ["jsonl", "csv", "html"])
def test_the_command_writes_the_same_bytes_whatever_the_terminal(history, format):
    history.add(AWKWARD)
    command = [sys.executable, "-m", "overshare", "export", "--format", format]
    assert subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}) == download(history, format)


def test_an_unknown_format_is_refused(client):
    assert client.get("/api/v1/report/export?format=pdf").status_code == 400
