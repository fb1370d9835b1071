import pytest

from tests.browser.shell.user import close_other_tabs, new_user
from tests.browser.stand_ins.timeline.world import World


@pytest.fixture
def world(sites):
    """X as a newly signed-in account finds it."""
    world = sites.app.config["TIMELINE"] = World(new_user())
    yield world
    world.later_pages.set()
    del sites.app.config["TIMELINE"]
    assert world.foreign_requests == []


@pytest.fixture
def tab(paired, backend):
    """The paired browser, left with no scan running and the backend up."""
    backend.api("GET", "/status")
    yield paired
    backend.start()
    close_other_tabs(paired)
