"""No request to any route is a crash. `FUZZ_CASES=700` runs this for longer, on fresh seeds."""

import json
import logging
from urllib.parse import quote

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grha import Detector
from grha.aspects import NAMES
from overshare.app import create_app
from overshare.config import Config
from overshare.credentials import OWNER
from tests.backend.spoiling import scalars, spoiled, texts
from tests.backend.test_guard import every_route

ACCOUNT = {"platform": "x", "id": "1", "handle": "me"}
POST = {"id": "2", "text": "Lisbon", "created_at": "2024-01-02T03:04:05Z", "edit_ids": ["2"], "place": "Leeds"}
PHRASE = {"phrase": "Leeds", "aspect": "home_address"}
UPLOAD = {"name": "posts.csv", "files": {"posts.csv": 10}, "single": False}
SELECTION = {"worry": "found", "status": "public", "account": 1, "search": "Lisbon", "risk": 3, "page": 0, "new": False}
SELECTION |= {"topic": None, "aspect": None, "phrase": None, "combination": None, "since": "2024-01-01", "until": None}
# Spoiling one part of a valid body reaches code that a wholly random one never would.
VALID_BODIES = {
    "accounts.add_account": {"handle": "me.example"},
    "accounts.record_sign_in": {"platform": "mastodon", "id": "me@mastodon.example", "handle": "me"},
    "autostart.switch": {"enabled": False},
    "check.check": {"texts": ["Lisbon"], "dismissed": ["Leeds"], "history": True},
    "imports.announce": UPLOAD,
    "imports.start": {"dates": "day-first"},
    "pages.create_link": {"page": "welcome"},
    "pages.open_session": {"code": "code"},
    "pairing.claim": {"code": "code", "browser": "Firefox", "version": "1"},
    "pairing.prove": {"client_id": "id", "nonce": "nonce"},
    "posts.capture": {"account": ACCOUNT, "posts": [POST], "profile": {"bio": "Acme"}, "scan_id": 1},
    "posts.change_scan": {"outcome": "running", "message": "Going", "expected": 3},
    "posts.record_deletions": {"account": ACCOUNT, "ids": ["2"]},
    "posts.start_scan": {"account": ACCOUNT, "kind": "timeline", "expected": 3},
    "report.queue": SELECTION,
    "report.record_decision": {"ids": [1], "decision": "fine"},
    "settings.change": {"sensitivity": "strict", "aspects": {"age": "ask"}, "watch_terms": [PHRASE], "rescan_hours": 1},
    "settings.public_phrases": PHRASE,
    "settings.watch_terms": PHRASE,
    "suggest.suggest_wording": {"text": "Lisbon", "dismissed": ["Leeds"]},
}
ROUTES = list(every_route(create_app(Config())))


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Random handles must never become real requests."""
    site = httpx.MockTransport(lambda _: httpx.Response(200, json={"did": "did:plc:me", "handle": "me.example"}))
    monkeypatch.setattr("overshare.sources.remote.open_client", lambda: httpx.Client(transport=site))


@pytest.fixture(scope="module")
def real_detector():
    return Detector(device="cpu")


@pytest.fixture
def valid_request(client, services, monkeypatch, endpoint, path):
    """Makes a path and body that succeed. Some routes use up what they name, so each call makes it afresh."""
    monkeypatch.setattr("overshare.autostart.obstacle", lambda _: None)
    credentials = services.credentials
    browser = credentials.add("browser", "Firefox")
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {browser.token}"
    client.post("/api/v1/scans", json=VALID_BODIES["posts.start_scan"])
    assert client.post("/api/v1/posts", json=VALID_BODIES["posts.capture"]).json["added"] == 1

    def upload(content):
        upload_id = client.post("/api/v1/uploads", json=UPLOAD).json["id"]
        client.patch(f"/api/v1/uploads/{upload_id}", data=content)
        return upload_id

    names = {
        "imports.append": lambda: upload(b""),
        "imports.start": lambda: upload(b"text\nLeeds"),
        "imports.watch": lambda: services.jobs.submit(lambda _: None).id,
        "imports.stop": lambda: services.jobs.submit(lambda _: None).id,
        "pages.asset": lambda: "page.js",
        "pairing.revoke_client": lambda: credentials.add("token", "Script").id,
    }
    fields = {
        "pages.open_session": lambda: {"code": credentials.links.issue(OWNER)},
        "pairing.claim": lambda: {"code": credentials.offers.issue(OWNER)},
        "pairing.prove": lambda: {"client_id": browser.id},
    }

    def make():
        body = VALID_BODIES.get(endpoint, {}) | fields.get(endpoint, dict)()
        return path.replace("/x", f"/{names[endpoint]()}") if endpoint in names else path, body

    return make


def test_every_example_belongs_to_a_route():
    assert set(VALID_BODIES) <= {endpoint for endpoint, _, _ in ROUTES}


@pytest.mark.parametrize(("endpoint", "method", "path"), ROUTES, ids=[f"{method} {path}" for _, method, path in ROUTES])
def test_no_request_is_a_crash(client, services, caplog, valid_request, endpoint, method, path):
    def send(path, body, query):
        with client.open(path, method=method, data=body, query_string={"format": "html"} | query) as response:
            response.get_data()  # A download is made as it is read.
        for task in services.jobs.running():
            task.thread.join()
        assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
        assert response.status_code < 500
        assert response.status_code < 400 or response.json["message"]
        return response

    # A new route fails here until it has an example, so that none is fuzzed only as far as its first refusal.
    valid_path, valid_body = valid_request()
    response = send(valid_path, json.dumps(valid_body), {})
    assert response.status_code < 400, response.json

    example = VALID_BODIES.get(endpoint, {})
    nested = st.integers(1, 200_000).map(lambda depth: b'{"texts":' * depth + b"1" + b"}" * depth)
    bodies = st.one_of(spoiled(example), spoiled(example), st.binary() | nested)
    words = scalars.map(lambda value: str(value).encode(errors="surrogatepass"))
    queries = st.dictionaries(st.sampled_from(["account", "format"]), words | st.sampled_from(["1", "csv", "jsonl"]))

    @given(bodies, queries, st.none() | words if path.count("/x") + path.count("/1") else st.none())
    def fuzz(body, query, name):
        target, valid_body = valid_request()
        if isinstance(body, dict):
            body = {key: valid_body[key] if example.get(key, ...) == value else value for key, value in body.items()}
        if name is not None:
            target = path.replace("/x", "/1").replace("/1", f"/{quote(name)}")
        send(target, body if isinstance(body, bytes) else json.dumps(body), query)

    fuzz()


def test_real_verdicts_through_the_api_have_true_offsets(client, services, real_detector):
    services.detector = real_detector

    @given(st.lists(texts, max_size=3))
    def check(drafts):
        body = json.dumps({"texts": drafts})
        verdicts = client.post("/api/v1/check", data=body).json["verdicts"]
        # JSON joins two halves of an emoji that happen to meet.
        for draft, verdict in zip(json.loads(body)["texts"], verdicts, strict=True):
            assert tuple(verdict["scores"]) == NAMES
            assert verdict["warn"] == any(span["risk"] >= 2 for span in verdict["highlights"])
            for span in verdict["highlights"] + verdict["sentences"]:
                assert 0 <= span["start"] < span["end"] <= len(draft)

    check()
