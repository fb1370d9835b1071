import pytest

from tests.browser.harness.composer_page import ComposerPage

SETTINGS = {"aspects": {"contact": "ask"}, "public_phrases": [], "watch_terms": []}


@pytest.fixture
def open_composer(paired, backend):
    """Afterwards, the site must have seen no error."""
    backend.start()
    backend.api("PATCH", "/settings", SETTINGS)
    yield lambda site: ComposerPage(paired, site)
    assert paired.js("return window.standIn?.errors ?? []") == []


@pytest.fixture
def page(open_composer):
    return open_composer("x")
