import threading
import time

import pytest

from overshare import jobs as jobs_module
from overshare.post import Account
from overshare.rescan import last_rescan, rescan
from overshare.scanning import ingest
from overshare.sources.x import x_post
from overshare.storage.accounts import follow
from overshare.storage.scans import recent_scans
from tests.backend.store.histories import ANN, stored, texts
from tests.backend.store.sites import DID
from tests.browser.harness.waiting import wait_for

HOUR = 3600


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the wall clock alone, as sleep does."""
    clock = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: clock() + seconds)


def settle(jobs):
    wait_for(lambda: not jobs.running())


def test_a_rescan_is_due_daily_unless_switched_off(services, pass_time):
    jobs = services.jobs
    assert jobs.tick()
    settle(jobs)
    pass_time(23 * HOUR)
    assert not jobs.tick()
    pass_time(25 * HOUR)
    assert jobs.tick()
    settle(jobs)
    services.settings.update(lambda _: {"rescan_hours": 0})
    pass_time(100 * HOUR)
    assert not jobs.tick()


def test_the_scheduler_catches_up_after_sleep(services, site, store, detector, pass_time, monkeypatch):
    monkeypatch.setattr(jobs_module, "CHECK_SECONDS", 0.05)
    follow(store, Account("bluesky", DID, "ann"))
    rescan(store, detector)
    services.jobs.start()
    site.write(1)
    pass_time(72 * HOUR)
    wait_for(lambda: texts(store))
    settle(services.jobs)
    assert [scan["kind"] for scan in recent_scans(store)].count("fetch") == 2


def test_a_failed_rescan_is_tried_again_in_an_hour(services, site, store, pass_time):
    follow(store, Account("bluesky", DID, "ann"))
    site.answers = {1: ("", 403)}
    services.jobs.tick()
    settle(services.jobs)
    assert not services.jobs.tick()
    pass_time(HOUR + 60)
    assert services.jobs.tick()
    wait_for(lambda: last_rescan(store))


def test_a_start_finishes_an_interrupted_import(services, store, detector):
    def interrupt(scan):
        if scan["scored"]:
            raise KeyboardInterrupt

    rescan(store, detector)
    with pytest.raises(KeyboardInterrupt):
        ingest(store, detector, [x_post(ANN, str(number), "Leeds", None) for number in range(1500)], progress=interrupt)
    assert recent_scans(store)[0]["outcome"] == "interrupted"
    services.jobs.start()
    settle(services.jobs)
    assert {row.risk for row in stored(store)} == {2}
    assert [scan["outcome"] for scan in recent_scans(store)] == ["complete", "complete"]


def test_rescans_never_overlap(services, store, detector, client):
    ingest(store, detector, [x_post(ANN, "1", "Leeds", None)])
    release, check_many = threading.Event(), detector.check_many
    detector.version, detector.check_many = "fake-2", lambda batch: release.wait() and check_many(batch)
    assert len({client.post("/api/v1/rescan").json["id"] for _ in range(3)}) == 1
    assert client.get("/api/v1/status").json["busy"]
    release.set()
    settle(services.jobs)
    assert [scan["kind"] for scan in recent_scans(store)] == ["rescore", "import"]
