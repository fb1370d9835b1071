import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from grha.aspects import NAMES
from overshare.config import WEB_DIR
from overshare.settings import Settings, SettingsFile

URL = "/api/v1/settings"


def check(client, text):
    return client.post("/api/v1/check", json={"texts": [text]})


def test_changes_are_kept_and_take_effect_at_once(client, home):
    client.patch(URL, json={"aspects": {"employer": "ask", "age": "ignore"}})
    client.patch(URL, json={"sensitivity": "strict"})
    client.patch(URL, json={"aspects": {"age": None}})
    assert SettingsFile(home).load() == Settings(sensitivity="strict", aspects={"employer": "ask"})
    assert check(client, "at Acme").json["verdicts"][0]["ask"]


def test_a_change_by_another_process_takes_effect_at_once(client, home):
    for rule, warns in (("ask", True), ("ignore", False), ("highlight", True), ("ignore", False)):
        SettingsFile(home).update(lambda _, rule=rule: {"aspects": {"employer": rule}})
        assert check(client, "at Acme").json["verdicts"][0]["warn"] == warns
    (home / "settings.json").unlink()
    assert check(client, "at Acme").json["verdicts"][0]["warn"]


def test_a_phrase_is_added_once_and_removed(client):
    for phrase in ("acme", " Acme\n"):
        added = client.post(f"{URL}/public_phrases", json={"phrase": phrase}).json
    assert added["public_phrases"] == [{"phrase": "Acme", "aspect": None}]
    assert not check(client, "at Acme").json["verdicts"][0]["warn"]
    assert client.delete(f"{URL}/public_phrases", json={"phrase": "ACME"}).json["public_phrases"] == []


@pytest.mark.parametrize("phrase", ["", "?!", "x" * 301, "half an emoji \ud83d", 5])
def test_a_bad_phrase_is_refused_and_nothing_is_lost(client, phrase):
    before = client.post(f"{URL}/watch_terms", json={"phrase": "Zoë", "aspect": "family"}).json
    assert client.post(f"{URL}/watch_terms", json={"phrase": phrase, "aspect": "family"}).status_code == 400
    assert client.get(URL).json == before


@pytest.mark.parametrize("body", [{"sensitivity": None}, {"aspects": {"shoe_size": "ask"}}, {"version": 2}, []])
def test_a_bad_change_is_refused(client, body):
    assert client.patch(URL, json=body).status_code == 400


@pytest.mark.parametrize("content", ["{", '{"version": 2}'])
def test_an_unreadable_file_is_reported_and_left_alone(client, services, content):
    services.settings.path.write_text(content)
    for response in (check(client, "hello"), client.patch(URL, json={"sensitivity": "strict"})):
        assert response.json["error"] == "bad_settings"
    assert services.settings.path.read_text() == content


def test_a_file_saved_by_notepad_opens(home):
    home.mkdir()
    (home / "settings.json").write_bytes(b'\xef\xbb\xbf{"sensitivity": "strict"}\r\n')
    assert SettingsFile(home).load().sensitivity == "strict"


def test_simultaneous_additions_all_survive_until_forgotten(home):
    file = SettingsFile(home)

    def add(number):
        file.update(lambda now: {"public_phrases": [*now.public_phrases, {"phrase": f"secret {number}"}]})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(24)))
    assert len(file.load().public_phrases) == 24
    file.forget_phrases()
    assert not any(b"secret" in path.read_bytes() for path in home.iterdir())


def test_the_page_offers_every_aspect():
    assert set(NAMES[1:]) <= set(re.findall(r"\w+", (WEB_DIR / "settings.js").read_text("utf-8")))
