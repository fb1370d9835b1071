"""Pairing, one-time links and tokens."""

import hmac
import json
import os
import socket
import sys
import time

import pytest

from overshare import peers
from overshare.credentials import Credentials
from overshare.errors import OvershareError


def hmac_hex(secret, message):
    return hmac.new(secret.encode(), message.encode(), "sha256").hexdigest()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def claim(anonymous, code, browser="Firefox"):
    return anonymous.post("/api/v1/pairing/claim", json={"code": code, "browser": browser, "version": "0.1.0"})


def pair(client, browser="Firefox"):
    pairing = claim(client, client.post("/api/v1/pairing/offers").json["code"], browser).json
    return {**pairing, "token": f"{pairing['client_id']}.{hmac_hex(pairing['secret'], 'token')}"}


def link_code(client, **options):
    url = client.post("/api/v1/links", json={"page": "welcome"}, **options).json["url"]
    assert url.startswith("http://127.0.0.1:8737/welcome#code=")
    return url.partition("=")[2]


@pytest.fixture
def skip_ahead(monkeypatch):
    now = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now + seconds)


def test_a_pairing_gives_access_and_survives_a_restart(client, anonymous, home):
    pairing = pair(client)
    assert anonymous.get("/api/v1/about", headers=bearer(pairing["token"])).status_code == 200
    assert Credentials(home).authenticate(pairing["token"]) == pairing["client_id"]


def test_the_proof_covers_the_port_and_is_no_token(client, anonymous):
    pairing = pair(client)
    challenge = {"client_id": pairing["client_id"], "nonce": "token"}
    proof = anonymous.post("/api/v1/pairing/proof", json=challenge).json["proof"]
    assert proof == hmac_hex(pairing["secret"], "proof:8737:token")
    assert anonymous.get("/api/v1/about", headers=bearer(f"{pairing['client_id']}.{proof}")).status_code == 401


def test_an_offer_works_once_and_not_late(client, anonymous, skip_ahead):
    used, late = (client.post("/api/v1/pairing/offers").json["code"] for _ in range(2))
    assert [claim(anonymous, used).status_code for _ in range(2)] == [200, 401]
    skip_ahead(121)
    assert claim(anonymous, late).status_code == 401


def test_a_link_works_once_and_not_late(client, anonymous, skip_ahead):
    used, late = link_code(client), link_code(client)
    token = anonymous.post("/api/v1/sessions", json={"code": used}).json["token"]
    assert anonymous.get("/api/v1/about", headers=bearer(token)).status_code == 200
    assert anonymous.post("/api/v1/sessions", json={"code": used}).status_code == 401
    skip_ahead(301)
    assert anonymous.post("/api/v1/sessions", json={"code": late}).status_code == 401


def test_a_links_code_is_neither_a_token_nor_an_offer(client, anonymous):
    code = link_code(client)
    assert anonymous.get("/api/v1/about", headers=bearer(code)).status_code == 401
    assert claim(anonymous, code).status_code == 401


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's socket table")
@pytest.mark.parametrize(("owner", "status"), [(1000, 200), (0, 200), (1001, 403)])
def test_another_user_cannot_redeem_a_link(client, anonymous, monkeypatch, tmp_path, owner, status):
    table = tmp_path / "tcp"
    table.write_text(f"header\n 0: 0100007F:C350 0100007F:2221 01 00:00 00:00 00 {owner} 0 1\n")
    monkeypatch.setattr(peers, "SOCKET_TABLES", [table])
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    body = {"code": link_code(client)}
    assert anonymous.post("/api/v1/sessions", json=body, environ_base={"REMOTE_PORT": "50000"}).status_code == status


def test_our_own_connection_is_not_another_users():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as peer:
        assert not peers.is_another_user(peer.getsockname()[1], server.getsockname()[1])


def test_revoking_ends_the_token_and_all_that_it_opened(client, anonymous):
    pairing = pair(client)
    headers = bearer(pairing["token"])
    session = anonymous.post("/api/v1/sessions", json={"code": link_code(anonymous, headers=headers)}).json["token"]
    offer = anonymous.post("/api/v1/pairing/offers", headers=headers).json["code"]

    assert client.delete(f"/api/v1/clients/{pairing['client_id']}").status_code == 200

    assert anonymous.get("/api/v1/about", headers=headers).status_code == 401
    assert anonymous.get("/api/v1/about", headers=bearer(session)).status_code == 401
    assert claim(anonymous, offer).status_code == 401
    challenge = {"client_id": pairing["client_id"], "nonce": "1"}
    assert anonymous.post("/api/v1/pairing/proof", json=challenge).json["error"] == "unpaired"


def test_another_process_grants_and_revokes_at_once(anonymous, home):
    other = Credentials(home)
    for _ in range(3):
        script = other.add("token", "Script")
        assert anonymous.get("/api/v1/about", headers=bearer(script.token)).status_code == 200
        other.revoke(script.id)
        assert anonymous.get("/api/v1/about", headers=bearer(script.token)).status_code == 401


def test_the_list_holds_no_secret_and_follows_the_extensions_version(client, anonymous):
    pairing = pair(client)
    anonymous.get("/api/v1/about", headers={**bearer(pairing["token"]), "X-Overshare-Extension": "0.2.0"})
    response = client.get("/api/v1/clients")
    assert pairing["secret"] not in response.text
    listed = [(each["kind"], each["name"], each["version"]) for each in response.json["clients"]]
    assert listed == [("token", "tests", None), ("browser", "Firefox", "0.2.0")]


def test_a_browser_is_silent_until_it_calls_or_pairs_anew(client, anonymous, skip_ahead):
    def silent():
        return [each["name"] for each in client.get("/api/v1/clients").json["clients"] if each["silent"]]

    chromium = pair(client, "Chromium")
    pair(client, "Firefox")
    assert silent() == []
    skip_ahead(4 * 24 * 3600)
    assert silent() == ["Chromium", "Firefox"]
    anonymous.get("/api/v1/about", headers=bearer(chromium["token"]))
    assert silent() == ["Firefox"]
    pair(client, "Firefox")
    assert silent() == []


def test_a_token_made_by_another_process_works_at_once(client, anonymous, home):
    client.get("/api/v1/about")
    token = Credentials(home).issue_token("later")
    assert anonymous.get("/api/v1/about", headers=bearer(token)).status_code == 200


def test_a_full_disk_does_not_lock_a_client_out(client, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert client.get("/api/v1/about").status_code == 200


def test_the_demo_pairs_no_browser(client, services):
    services.config.demo = True
    assert client.post("/api/v1/pairing/offers").status_code == 409


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_data_folder(client, home):
    assert [path for path in (home, *home.iterdir()) if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(("content", "word"), [("{", "damaged"), (json.dumps({"format": 2}), "newer")])
def test_an_unreadable_file_is_explained_and_left_alone(services, home, content, word):
    credentials = services.credentials
    (home / "credentials.json").write_text(content)
    with pytest.raises(OvershareError, match=word):
        credentials.issue_token("script")
    assert (home / "credentials.json").read_text() == content
