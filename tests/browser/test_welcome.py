"""The set-up page, from a locked tab to a paired browser and back."""

import json

import pytest

from overshare.config import extension_dir

PHONE = "+44 20 7946 0958"


@pytest.fixture
def page(browser, backend):
    browser.open("about:blank")
    browser.open(backend.link("welcome"))
    browser.wait(lambda: browser.find("#extension-dir").text == str(extension_dir()))
    return browser


def try_post(page, text):
    page.js(
        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
        page.find("#try-text"),
        text,
    )


def test_a_link_opens_the_page_once_and_leaves_the_address_bar(browser, backend):
    link = backend.link("welcome")
    browser.open(link)
    browser.wait(lambda: browser.find("#about").text)
    assert browser.driver.current_url == f"{backend.url}/welcome"
    with browser.other_tab(link):
        assert "locked" in browser.find("#locked h1").text
        browser.open(backend.link("welcome"))
        browser.wait(lambda: browser.find("#about").text)


def test_a_tried_post_is_highlighted_and_stays_text(page):
    text = f"👩‍👩‍👧 <img src=x> call me on {PHONE}"
    try_post(page, text)
    assert page.find(".tried-text").get_property("textContent") == text
    assert PHONE in page.js("return [...document.querySelectorAll('mark')].map((mark) => mark.textContent).join('')")
    assert "Contact or ID details" in page.find("#try-result").text


def test_another_language_is_never_called_clean(page):
    try_post(page, "Je pars à Lisbonne vendredi et la maison sera vide jusqu'à la fin du mois")
    assert page.find("#try-result .notice").text.startswith("Not checked.")


@pytest.mark.parametrize("dark", [False, True])
def test_it_is_accessible(page, dark):
    page.set_dark(dark)
    try_post(page, f"call me on {PHONE}")
    page.find("mark")
    assert page.axe() == []


def test_one_click_pairs_and_one_revokes(page, backend):
    page.find("#approve-pairing:enabled").click()
    page.find('#pairing[data-state="paired"]')
    page.find("#access summary").click()
    page.find(f'#clients button[aria-label="Revoke {page.name.title()}"]').click()
    page.find('#pairing[data-state="ready"]')
    assert [client["kind"] for client in backend.api("GET", "/clients")["clients"]] == ["token"]


def test_a_silent_browser_is_shown(page, backend):
    path = backend.home / "credentials.json"
    stored = json.loads(path.read_text())
    stored["clients"].append({"id": "old", "kind": "browser", "name": "Old browser", "secret": "s", "created_at": 1e9})
    path.write_text(json.dumps(stored))
    page.driver.refresh()
    assert page.find(".silent-browser").text.startswith("Old browser has not been in touch since")


def test_a_stopped_backend_is_never_called_clean(page, backend):
    backend.stop()
    try:
        try_post(page, "What a great film")
        assert page.find("#try-result .notice").text.startswith("Not checked. Overshare is not running.")
    finally:
        backend.start()
