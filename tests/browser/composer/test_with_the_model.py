"""The shipped weights behind the composer, on posts that any usable model is sure of."""

import pytest

from tests.browser.composer.drafts import LISBON
from tests.browser.harness.backend import run_backend


@pytest.fixture(scope="module")
def backend(browser_name):
    with run_backend() as running:
        yield running


def test_the_model_lights_up_a_trip(page, backend):
    page.type(LISBON)
    page.wait_for_panel("Where you will be")
    page.wait_for_the_marks_of(backend)


def test_draft_that_completes_a_combination_with_earlier_posts_says_so(page, backend):
    post = {"id": "1", "text": "I live at 14 Alder Road, Leeds", "created_at": "2021-03-15T12:00:00Z"}
    backend.api("POST", "/posts", {"account": {"platform": "x", "id": "7", "handle": "wren"}, "posts": [post]})
    request = {"texts": [LISBON], "history": True}
    note, *_ = page.browser.wait(lambda: backend.api("POST", "/check", request)["verdicts"][0]["notes"])
    assert "March" in note

    page.type(LISBON)
    page.wait_for_panel(note)
