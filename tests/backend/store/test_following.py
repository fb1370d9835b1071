import time

import pytest
from typer.testing import CliRunner

from overshare.cli import build_app
from overshare.post import Account
from overshare.rescan import fetch, last_rescan, rescan
from overshare.storage.accounts import follow
from overshare.storage.erase import erase_account
from tests.backend.store.histories import outbox, stored, texts, toot, write_file
from tests.backend.store.sites import DID, HANDLES

ACCOUNTS = {
    "bluesky": Account("bluesky", DID, HANDLES["bluesky"]),
    "mastodon": Account("mastodon", "ann@toots.example", "ann@toots.example"),
}


@pytest.fixture(params=HANDLES)
def platform(request):
    return request.param


@pytest.fixture
def add(client, services):
    def add(handle):
        answer = client.post("/api/v1/accounts", json={"handle": handle}).json
        if "task" in answer:
            services.jobs.task(answer["task"]["id"]).thread.join()
        return answer

    return add


def test_no_post_is_fetched_until_the_code_is_in_the_bio(site, store, add, platform):
    site.write(3)
    site.bio = "overshare-00000000"
    code = add(HANDLES[platform])["code"]
    assert add(HANDLES[platform])["code"] == code
    assert (site.pages_asked, stored(store)) == ([], [])
    site.bio = f"Gardener in Leeds {code}"
    assert "task" in add(HANDLES[platform])
    assert texts(store) == ["post"] * 3
    assert [(row.text, row.risk) for row in stored(store) if row.kind == "bio"] == [("Gardener in Leeds", 2)]
    assert site.hosts == {"public.api.bsky.app" if platform == "bluesky" else "toots.example"}

    erase_account(store, 1)
    assert add(HANDLES[platform])["code"] != code


def test_only_a_paired_browser_can_vouch_for_an_account(site, services, client, add, platform):
    sign_in = {"platform": platform, "id": ACCOUNTS[platform].remote_id}
    assert client.post("/api/v1/accounts/signed-in", json=sign_in).status_code == 403
    assert "code" in add(HANDLES[platform])
    browser = services.credentials.add("browser", "Firefox")
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {browser.token}"
    client.post("/api/v1/accounts/signed-in", json=sign_in)
    assert rescan(services.store, services.detector) == []
    assert "task" in add(HANDLES[platform])


def test_an_imported_export_proves_nothing_and_merges_with_the_fetch(site, store, detector, add, import_path, tmp_path):
    site.write(2)
    import_path(write_file(tmp_path, "outbox.json", outbox([toot(1, "post")])))
    assert "code" in add("https://toots.example/@ann")
    assert fetch(store, detector, follow(store, ACCOUNTS["mastodon"]))["added"] == 1


@pytest.mark.parametrize("handle", ["@ann", "ann@127.0.0.1", "ann@localhost", "ann@toots.example:8080", "a b", ""])
def test_what_is_no_handle_sends_nothing(site, add, handle):
    assert add(handle)["error"] == "bad_handle"
    assert site.hosts == set()


@pytest.mark.parametrize("handle", ["nobody.bsky.example", "nobody@toots.example"])
def test_an_unknown_account_is_explained(site, add, handle):
    assert "no account named nobody" in add(handle)["message"]


def test_a_rescan_reads_back_only_as_far_as_it_must(site, store, detector, client, platform, monkeypatch):
    site.write(450)
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: 1_577_836_800 + 451 * 86_400)
        assert fetch(store, detector, follow(store, ACCOUNTS[platform]))["summary"] == "450 posts, 450 new."
    site.write(120, "off to Lisbon")
    site.pages_asked.clear()
    assert [scan["added"] for scan in rescan(store, detector)] == [120]
    assert len(site.pages_asked) == {"bluesky": 3, "mastodon": 5}[platform]
    assert client.get("/api/v1/status").json["new_risky"] == 120


def test_rate_limits_and_faults_are_waited_out(site, store, detector, platform):
    site.write(150)
    reset = {"RateLimit-Reset": str(int(time.time()) + 600)}
    site.answers = {1: ("slow down", 429, {"Retry-After": "30"}), 3: ("", 503), 4: ("", 502), 5: ("", 429, reset)}
    waits = []
    scan = fetch(store, detector, follow(store, ACCOUNTS[platform]), wait=waits.append)
    assert (scan["outcome"], scan["seen"]) == ("complete", 150)
    assert waits == [30, 1, 2, pytest.approx(600, abs=120)]


def test_a_spent_allowance_is_waited_out_before_the_next_request(site, store, detector):
    site.answers = {1: ({"feed": [], "cursor": "9"}, 200, {"RateLimit-Remaining": "0", "RateLimit-Reset": "45"})}
    waits = []
    fetch(store, detector, follow(store, ACCOUNTS["bluesky"]), wait=waits.append)
    assert waits == [45]


@pytest.mark.parametrize("answer", [("<html>", 200), ({"feed": 1}, 200), ("", 401), ("", 429, {"Retry-After": "9000"})])
def test_a_failed_fetch_says_so_and_the_next_carries_on(site, store, detector, platform, answer):
    site.write(250)
    site.answers = {2: answer}
    follow(store, ACCOUNTS[platform])
    (scan,) = rescan(store, detector)
    assert (scan["outcome"], scan["scored"] > 0, last_rescan(store)) == ("failed", True, None)
    site.write(5)
    rescan(store, detector)
    assert site.pages_asked[2] == site.pages_asked[1]
    assert len(texts(store)) == 255
    assert last_rescan(store)


def test_a_cursor_that_never_moves_ends_the_fetch(site, store, detector):
    site.answers = {number: {"feed": [], "cursor": "same"} for number in range(1, 10)}
    assert "same page" in fetch(store, detector, follow(store, ACCOUNTS["bluesky"]))["summary"]


def test_an_erased_account_is_not_fetched_again(site, store, detector, platform):
    erase_account(store, follow(store, ACCOUNTS[platform]))
    assert (rescan(store, detector), site.hosts) == ([], set())


def test_the_command_asks_for_the_code(site, store, detector, monkeypatch):
    site.write(2)
    monkeypatch.setattr("grha.Detector", lambda *_, **__: detector)
    monkeypatch.setattr("secrets.token_hex", lambda _: "0123abcd")
    monkeypatch.setattr("typer.confirm", lambda *_, **__: setattr(site, "bio", "overshare-0123abcd"))
    result = CliRunner().invoke(build_app(), ["follow", HANDLES["bluesky"]])
    assert "add overshare-0123abcd to its bio" in result.output
    assert texts(store) == ["post", "post"]


def test_a_real_bluesky_page(shared, site, store, detector):
    site.did = "did:plc:wpe35pganb6d4pg4ekmfy6u5"
    site.answers = {1: (shared / "platforms/samples/bluesky/getAuthorFeed.json").read_bytes(), 2: {"feed": []}}
    scan = fetch(store, detector, follow(store, Account("bluesky", site.did, "")))
    assert (scan["outcome"], scan["seen"]) == ("complete", 43)
