"""Whatever happens to the backend or the extension, the user can post and is told the truth."""

import signal
import sys
from contextlib import contextmanager

import pytest
from selenium.webdriver import Keys

from tests.browser.composer.drafts import HARMLESS, OTHER_PHONE, PHONE, SERIOUS
from tests.browser.harness.composer_page import ComposerPage

RECORD_QUOTES = """
const [panel] = arguments;
window.quotes = [];
new MutationObserver(() => {
  for (const run of panel.querySelectorAll('mark [data-text]')) window.quotes.push(run.dataset.text);
}).observe(panel, {childList: true});
"""
SERVE_WITHOUT_SAFER_WORDING = """
from unittest.mock import patch
from overshare.cli import main
from overshare.errors import OvershareError

with patch("overshare.routes.suggest.suggest", side_effect=OvershareError("Out of words.")):
    main()
"""
SERVE_FIRST_WORDING_UNTIL_HUNG_UP = """
import sys, time
from pathlib import Path
from unittest.mock import patch
from overshare.cli import main
from overshare.safer import suggest

state = Path(sys.argv.pop(1))

def slow_at_first(*arguments):
    if not state.exists():
        state.write_text("searching")
        while not arguments[-1]():
            time.sleep(0.01)
        state.write_text("abandoned")
    return suggest(*arguments)

with patch("overshare.routes.suggest.suggest", slow_at_first):
    main()
"""


@contextmanager
def frozen(backend):
    if not hasattr(signal, "SIGSTOP"):
        pytest.skip("This system cannot suspend a process")
    backend.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        backend.process.send_signal(signal.SIGCONT)


def test_unpaired_browser_says_so_and_posts(browser):
    page = ComposerPage(browser, "x")
    page.type(SERIOUS)
    page.wait_for_panel("not paired")
    assert "Not checked" in page.panel
    page.click_post()
    assert browser.wait(lambda: page.posted) == [[SERIOUS]]


def test_stopped_backend_is_named_and_its_return_is_noticed(page, backend):
    backend.stop()
    page.type(SERIOUS)
    page.wait_for_panel("overshare serve")
    assert "Not checked" in page.panel
    page.press_post_key()
    assert page.browser.wait(lambda: page.posted) == [[SERIOUS]]

    page.editor.click()
    page.type(OTHER_PHONE)
    page.wait_for_panel("Not checked")
    backend.start()
    page.wait_for_marks(OTHER_PHONE)
    assert "Not checked" not in page.panel


def test_silent_backend_holds_a_post_briefly_and_sends_it_once(page, backend):
    with frozen(backend):
        page.type(HARMLESS)
        page.chord(Keys.CONTROL, Keys.ENTER * 3)
        assert page.browser.wait(lambda: page.posted) == [[HARMLESS]]
        page.editor.click()
        page.type(SERIOUS)
        page.wait_for_panel("Not checked")
    page.wait_for_marks(PHONE)
    assert page.posted == [[HARMLESS]]


def test_held_post_is_not_sent_if_the_text_changes(page, backend):
    with frozen(backend):
        page.type(HARMLESS)
        page.chord(Keys.CONTROL, Keys.ENTER, then="!")
        page.wait_for_panel("Not checked")  # Shown later than the hold ends.
    page.browser.wait(lambda: not page.panel)
    assert (page.posted, page.model) == ([], [f"{HARMLESS}!"])


def test_post_in_the_same_instant_as_a_paste_waits_for_the_verdict(page):
    page.type(OTHER_PHONE)
    page.wait_for_marks(OTHER_PHONE)
    page.chord(Keys.CONTROL, "ax")
    page.wait_for_no_marks()
    page.chord(Keys.CONTROL, f"v{Keys.ENTER}")
    assert OTHER_PHONE in page.browser.wait(lambda: page.question)
    assert page.posted == []


def test_answer_for_an_earlier_text_is_dropped(page, backend):
    with frozen(backend):
        page.paste(SERIOUS)
        page.wait_for_panel("Not checked")
        page.type(Keys.BACKSPACE * len(SERIOUS) + f"{HARMLESS} {OTHER_PHONE}")
        page.browser.js(RECORD_QUOTES, *page.browser.overlay(".panel"))
    page.wait_for_marks(OTHER_PHONE)
    assert set(page.browser.js("return window.quotes")) == {OTHER_PHONE}


def test_failed_safer_wording_is_named_and_can_be_asked_for_again(page, backend):
    backend.stop()
    try:
        backend.start([sys.executable, "-c", SERVE_WITHOUT_SAFER_WORDING])
        page.type(SERIOUS)
        page.wait_for_panel("Safer wording is unavailable. Out of words.")
        assert PHONE in page.marked
        assert page.browser.overlay_text('[role="status"]') == ["Overshare: This reveals: Contact or ID details."]
    finally:
        backend.stop()

    backend.start()
    page.press("Try again")
    page.button("Apply safer wording")
    assert "unavailable" not in page.panel


def test_typing_ends_the_search_for_an_earlier_wording(page, backend, tmp_path):
    state = tmp_path / "state"
    backend.stop()
    try:
        backend.start([sys.executable, "-c", SERVE_FIRST_WORDING_UNTIL_HUNG_UP, str(state)])
        page.paste(SERIOUS)
        page.browser.wait(state.exists)
        page.type("!")
        page.browser.wait(lambda: state.read_text() == "abandoned", seconds=20)  # Sooner than a request times out.
        page.button("Apply safer wording")
        assert "unavailable" not in page.panel
    finally:
        backend.stop()


def test_extension_update_in_mid_draft_needs_nothing_from_the_user(page):
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    old_layer = page.browser.find("overshare-layer")
    page.browser.reload_extension()
    page.browser.wait(lambda: page.browser.find("overshare-layer") != old_layer)
    page.wait_for_marks(PHONE)
    assert len(page.browser.overlay(".layer")) == 1

    page.click_post()
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[SERIOUS]]
