import pytest

from overshare.app import create_app
from overshare.config import Config
from overshare.scanning import ingest
from overshare.services import Services
from overshare.sources.x import unidentified_account, x_post
from overshare.storage.decisions import decide
from overshare.storage.erase import erase_account, erase_everything
from overshare.storage.errors import ErasedError
from tests.backend.store.histories import ANN, BOB, files_holding, stored, texts
from tests.backend.store.test_upload_api import upload

SECRET = "zanzibar-marmalade"


def history(account, words, first=1, count=300):
    return [x_post(account, str(first + n), f"{words} in Leeds {'.' * n * 20}", None) for n in range(count)]


def capture(client, account=ANN):
    body = {"account": {"id": account.remote_id, "handle": account.handle}, "posts": [{"id": "7", "text": SECRET}]}
    return client.post("/api/v1/posts", json=body).json


def test_an_erased_account_is_nowhere_in_the_folder_and_others_stay(home, store, detector, client):
    mixed = zip(history(ANN, SECRET), history(BOB, "kept", first=1000), strict=True)
    ingest(store, detector, [post for pair in mixed for post in pair], source="ann-archive.zip")
    decide(store, range(600), "fine")
    assert files_holding(home, SECRET)
    assert client.delete("/api/v1/accounts/1").status_code == 200
    assert files_holding(home, SECRET) == files_holding(home, "ann-archive") == files_holding(home, "x.com/ann") == []
    assert [row.handle for row in stored(store)] == ["bob"] * 300


def test_erasing_everything_takes_the_phrases_in_settings_too(home, store, detector, client):
    ingest(store, detector, history(ANN, SECRET))
    client.post("/api/v1/settings/watch_terms", json={"phrase": SECRET, "aspect": "family"})
    assert "settings.json" in files_holding(home, SECRET)
    client.delete("/api/v1/accounts")
    assert files_holding(home, SECRET) == []
    assert client.get("/api/v1/scans").json == {"scans": []}


@pytest.mark.parametrize("path", ["/api/v1/accounts/1", "/api/v1/accounts"])
@pytest.mark.parametrize("owner", [ANN, unidentified_account("1")])
def test_only_the_user_can_refill_an_erased_account(home, store, detector, client, path, owner):
    ingest(store, detector, history(owner, "words", count=1))
    client.delete(path)
    account = {"id": ANN.remote_id, "handle": ANN.handle}
    assert capture(client) == {"stored": False, "added": 0, "posts": []}
    assert client.post("/api/v1/posts/deletions", json={"account": account, "ids": ["7"]}).json == {"stored": False}
    assert client.post("/api/v1/scans", json={"account": account, "kind": "daily"}).status_code == 410
    assert files_holding(home, SECRET) == []
    assert client.post("/api/v1/scans", json={"account": account, "kind": "timeline"}).status_code == 201
    assert capture(client)["stored"]


def test_a_timeline_scan_stops_when_its_account_is_erased(store, client):
    account = {"id": ANN.remote_id}
    scan = client.post("/api/v1/scans", json={"account": account, "kind": "timeline"}).json
    client.delete("/api/v1/accounts")
    body = {"account": account, "scan_id": scan["id"], "posts": [{"id": "1", "text": SECRET}]}
    assert client.post("/api/v1/posts", json=body).json["error"] == "erased"
    assert texts(store) == []


@pytest.mark.parametrize("erase", [erase_everything, lambda store: erase_account(store, 1)])
@pytest.mark.parametrize("at_report", [2, 5])
def test_a_running_import_stops_when_erased(home, store, detector, erase, at_report):
    reports = iter(range(1, 100))
    posts = [x_post(ANN, str(number), SECRET, None) for number in range(1, 2500)]
    with pytest.raises(ErasedError):
        ingest(store, detector, posts, progress=lambda _: next(reports) == at_report and erase(store))
    assert files_holding(home, SECRET) == []


def test_scan_once_writes_no_post_to_disk(home, detector):
    with Services(Config(home=home, run_jobs=False, scan_once=True), detector) as services:
        app = create_app(services.config, services)
        app.config["SERVER_NAME"] = f"127.0.0.1:{services.config.port}"
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {services.credentials.owner_token}"
        capture(client)
        upload(client, services, "posts.txt", {"posts.txt": f"{SECRET} again"}, single=True)
        assert texts(services.store) == [SECRET, f"{SECRET} again"]
        assert client.get("/api/v1/status").json["scan_once"]
        assert files_holding(home, SECRET) == []
        assert not (home / "posts.db").exists()
