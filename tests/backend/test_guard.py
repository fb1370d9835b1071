"""Every route, found from the URL map, is behind the guard."""

import pytest
from werkzeug.routing import IntegerConverter

from overshare.config import MAX_BODY_BYTES

PUBLIC = {
    "health.health",
    "pages.home",
    "pages.page",
    "pages.asset",
    "pages.open_session",
    "pairing.claim",
    "pairing.prove",
}


def every_route(app):
    """The endpoint, method and a matching path of each route."""
    for rule in app.url_map.iter_rules():
        values = {name: _example(converter) for name, converter in rule._converters.items()}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule.endpoint, method, rule.build(values)[1]


def _example(converter):
    return 1 if isinstance(converter, IntegerConverter) else min(getattr(converter, "items", ["x"]))


def errors_by_route(client, **options):
    return {
        (endpoint, method): (client.open(path, method=method, **options).get_json(silent=True) or {}).get("error")
        for endpoint, method, path in every_route(client.application)
    }


@pytest.mark.parametrize("host", ["evil.example:8737", "127.0.0.1.evil.example:8737", "127.0.0.1:1", "127.0.0.1"])
def test_every_route_refuses_a_foreign_host(client, host):
    assert set(errors_by_route(client, headers={"Host": host}).values()) == {"foreign_host"}


@pytest.mark.parametrize("origin", ["https://x.com", "null", "http://127.0.0.1:9999", "http://127.0.0.1:87370", ""])
def test_every_route_refuses_another_site_even_with_a_token(client, origin):
    assert set(errors_by_route(client, headers={"Origin": origin}).values()) == {"cross_site"}


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer null", "Bearer owner", "Bearer é.é", "Basic dTpw"])
def test_every_route_but_the_public_ones_needs_a_token(anonymous, authorization):
    errors = errors_by_route(anonymous, headers={"Authorization": authorization})
    assert {endpoint for (endpoint, _), error in errors.items() if error != "unauthorized"} == PUBLIC


def test_no_route_grants_cors_and_none_can_be_framed_or_cached(anonymous, app):
    for _, method, path in every_route(app):
        preflight = {"Origin": "https://x.com", "Access-Control-Request-Method": method}
        for response in (anonymous.options(path, headers=preflight), anonymous.open(path, method=method)):
            assert not [name for name, _ in response.headers if name.lower().startswith("access-control")]
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
            assert "unsafe" not in response.headers["Content-Security-Policy"]
            assert response.headers["Cache-Control"] == "no-store"
            assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("origin", ["http://127.0.0.1:8737", "chrome-extension://abc", "moz-extension://abc"])
def test_our_pages_and_extensions_get_through(client, origin):
    assert client.post("/api/v1/check", json={"texts": []}, headers={"Origin": origin}).json == {"verdicts": []}


@pytest.mark.parametrize("path", ["/static/../config.py", "/static/%2e%2e/config.py", "/static/%00", "/nowhere"])
def test_only_web_files_are_served(anonymous, path):
    assert anonymous.get(path).status_code == 404


def test_an_oversized_body_is_refused_with_the_limit(client):
    response = client.post("/api/v1/check", data=b" " * (MAX_BODY_BYTES + 1))
    assert response.status_code == 413
    assert "16,777,216 bytes" in response.json["message"]


def test_a_caller_without_a_token_cannot_have_much_parsed(anonymous):
    assert anonymous.post("/api/v1/pairing/proof", json=[{}] * 2000).status_code == 413
