"""The import widget on the report page."""

import zipfile

import pytest

from tests.backend.store.histories import files_holding, tweet, write_file, write_zip, x_archive

# WebDriver cannot drag from the desktop, so a file is given to an input and then dropped by script.
DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(document.querySelector('#dragged').files[0]);
document.querySelector('.import-zone').dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
"""
COUNT_SENT_BYTES = """
window.sentBytes = 0;
const send = window.fetch;
window.fetch = (url, options) => {
  window.sentBytes += options?.body?.size ?? 0;
  return send(url, options);
};
"""


@pytest.fixture
def page(browser, backend):
    backend.api("DELETE", "/accounts")
    browser.open("about:blank")
    browser.open(backend.link("report"))
    browser.wait(lambda: browser.find(".import-zone").is_displayed())
    return browser


def drop(page, path):
    page.js("document.body.append(Object.assign(document.createElement('input'), {type: 'file', id: 'dragged'}))")
    page.find("#dragged").send_keys(str(path))
    page.js(DROP)


def outcome(page, tone):
    return page.find(f".import-outcomes .{tone}").get_attribute("textContent")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_a_dropped_zip_sends_only_its_posts(page, backend, tmp_path, method):
    rows = [tweet(number, f"Post {number}", unread="." * 100_000) for number in range(1, 51)]
    files = x_archive(rows)
    private = {"data/direct-messages.js": "marmalade", "data/tweets_media/1.mp4": "v" * 1_000_000}
    page.js(COUNT_SENT_BYTES)
    drop(page, write_zip(tmp_path / "archive.zip", private | files, method))
    assert outcome(page, "good") == "archive.zip: 50 posts, 50 new."
    assert page.js("return window.sentBytes") == sum(map(len, files.values()))
    assert [account["handle"] for account in backend.api("GET", "/status")["accounts"]] == ["ann"]
    assert files_holding(backend.home, "marmalade") == []


def test_a_zip64(page, tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    page.find("#import-file").send_keys(str(write_zip(tmp_path / "big.zip", x_archive([tweet(1, "one")]))))
    assert outcome(page, "good") == "big.zip: 1 post, 1 new."


def test_ambiguous_dates_are_asked_about_and_damage_is_named(page, backend, tmp_path):
    drop(page, write_file(tmp_path, "a&amp;b.csv", 'text,date\nhello,02/04/2024\n"a"b,\n'))
    assert "Which comes first?" in outcome(page, "warn")
    assert page.axe("#import") == []
    page.find(".import-outcomes button").click()
    assert page.find(".import-outcomes li").get_attribute("textContent").startswith("a&amp;b.csv, line 3")
    assert backend.api("GET", "/status")["accounts"][0]["last_post_at"] == 1_712_016_000


@pytest.mark.parametrize(("name", "message"), [("a.zip", "is damaged"), ("a.png", "Expected an X archive")])
def test_a_file_that_is_no_archive_is_explained(page, tmp_path, name, message):
    drop(page, write_file(tmp_path, name, "not what its name says" * 9))
    assert message in outcome(page, "danger")


def test_what_is_no_handle_is_explained(page):
    page.find("#import-handle").send_keys("@ann")
    page.find(".import-account button").click()
    assert "Give a Bluesky handle" in outcome(page, "danger")
