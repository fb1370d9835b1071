"""No request to any route is a crash. `HYPOTHESIS_PROFILE=fuzz` runs this for far longer, on fresh seeds."""

import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grha import Detector
from grha.aspects import NAMES
from overshare.app import create_app
from overshare.config import Config
from tests.backend.test_guard import every_route

AWKWARD = [
    "\x00",
    "\ud83d",
    "\udc00",
    "👩‍👩‍👧",
    "\u202eשלום",
    "e\u0301",
    "İ",
    "\r\n",
    " ",
    "'",
    '"',
    "%",
    "../",
    "\ufeff",
]
REVEALING = ["off to Lisbon on Friday", "I live at 12 Elm Street", "+44 20 7946 0958", "I have diabetes."]
texts = st.lists(st.sampled_from(AWKWARD + REVEALING) | st.text(st.characters(), max_size=8), max_size=8).map("".join)
scalars = st.none() | st.booleans() | st.integers() | st.sampled_from([2**31, 2**63, -(2**70)]) | st.floats() | texts
anything = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=5)

ACCOUNT = {"platform": "x", "id": "1", "handle": "me"}
POST = {"id": "2", "text": "Lisbon", "created_at": "2024-01-02T03:04:05Z", "edit_ids": ["2"], "place": "Leeds"}
PHRASE = {"phrase": "Leeds", "aspect": "home_address"}
# Spoiling one part of a valid body reaches code that a wholly random one never would.
VALID_BODIES = {
    "accounts.add_account": {"handle": "me.example"},
    "accounts.record_sign_in": {"platform": "mastodon", "id": "me@mastodon.example", "handle": "me"},
    "autostart.switch": {"enabled": False},
    "check.check": {"texts": ["Lisbon"], "dismissed": ["Leeds"], "history": True},
    "imports.announce": {"name": "posts.csv", "files": {"posts.csv": 10}, "single": False},
    "pages.create_link": {"page": "welcome"},
    "pages.open_session": {"code": "code"},
    "pairing.claim": {"code": "code", "browser": "Firefox", "version": "1"},
    "pairing.prove": {"client_id": "id", "nonce": "nonce"},
    "posts.capture": {"account": ACCOUNT, "posts": [POST], "profile": {"bio": "Acme"}, "scan_id": 1},
    "posts.change_scan": {"outcome": "running", "message": "Going", "expected": 3},
    "posts.record_deletions": {"account": ACCOUNT, "ids": ["2"]},
    "posts.start_scan": {"account": ACCOUNT, "kind": "timeline", "expected": 3},
    "report.queue": {"account": 1, "search": "Lisbon", "risk": 3, "since": "2024-01-01", "page": 0},
    "report.record_decision": {"ids": [1], "decision": "fine"},
    "settings.change": {"sensitivity": "strict", "aspects": {"age": "ask"}, "watch_terms": [PHRASE]},
    "settings.public_phrases": PHRASE,
    "settings.watch_terms": PHRASE,
    "suggest.suggest_wording": {"text": "Lisbon", "dismissed": ["Leeds"]},
}
ROUTES = list(every_route(create_app(Config())))


def spoiled(value):
    """The value with one part, at any depth, replaced."""
    if isinstance(value, dict) and value:
        changes = [spoiled(part).map(lambda new, key=key: {**value, key: new}) for key, part in value.items()]
        return st.one_of(*changes, texts.map(lambda key: {**value, key: next(iter(value.values()))}))
    if isinstance(value, list):
        return spoiled(value[0]).map(lambda new: [new]) | anything
    return st.one_of(texts, scalars, anything)


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Random handles must never become real requests."""
    nobody = httpx.MockTransport(lambda _: httpx.Response(404))
    monkeypatch.setattr("overshare.sources.remote.open_client", lambda: httpx.Client(transport=nobody))


@pytest.fixture(scope="module")
def real_detector():
    return Detector(device="cpu")


def test_every_example_belongs_to_a_route():
    assert set(VALID_BODIES) <= {endpoint for endpoint, _, _ in ROUTES}


@pytest.mark.parametrize(("endpoint", "method", "path"), ROUTES, ids=[f"{method} {path}" for _, method, path in ROUTES])
def test_no_request_is_a_crash(client, endpoint, method, path):
    client.post("/api/v1/scans", json=VALID_BODIES["posts.start_scan"])
    assert client.post("/api/v1/posts", json=VALID_BODIES["posts.capture"]).json["added"] == 1
    nested = st.integers(1, 2000).map(lambda depth: b'{"texts":' * depth + b"1" + b"}" * depth)
    bodies = spoiled(VALID_BODIES.get(endpoint)).map(lambda body: json.dumps(body).encode())

    @given(st.one_of(bodies, bodies, st.binary() | nested), st.sampled_from(["account", "format"]), scalars)
    def send(body, name, value):
        query = {name: str(value).encode(errors="surrogatepass")}
        with client.open(path, method=method, data=body, query_string=query) as response:
            assert response.status_code < 500
            assert response.status_code < 400 or response.json["message"]

    send()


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
