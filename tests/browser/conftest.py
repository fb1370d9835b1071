"""Each module gets a backend and a browser of its own, and runs once in each browser."""

import pytest

from tests.browser.harness.backend import RULES_ONLY, run_backend
from tests.browser.harness.browser import STARTERS, open_browser
from tests.browser.harness.sites import serve_sites


@pytest.fixture(scope="session")
def sites():
    with serve_sites() as running:
        yield running


@pytest.fixture(scope="module", params=STARTERS)
def browser_name(request):
    return request.param


@pytest.fixture(scope="module")
def backend(browser_name):
    """Depends on the browser's name so that the second browser does not meet the first's data."""
    with run_backend(RULES_ONLY) as running:
        yield running


@pytest.fixture(scope="module")
def browser(browser_name, sites):
    with open_browser(browser_name, sites) as running:
        yield running


@pytest.fixture(scope="module")
def paired(browser, backend):
    browser.pair(backend)
    return browser
