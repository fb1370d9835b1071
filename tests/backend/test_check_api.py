import pytest

from grha.aspects import NAMES
from grha.verdict import MAX_TEXT_LENGTH


def check(client, *texts, **fields):
    return client.post("/api/v1/check", json={"texts": texts, **fields})


def test_verdicts_come_in_order_with_code_point_offsets(client):
    harmless, trip = check(client, "nice day", "👩‍👩‍👧 off to Lisbon").json["verdicts"]
    assert (harmless["warn"], trip["warn"], trip["ask"]) == (False, True, True)
    assert [(span["start"], span["end"]) for span in trip["highlights"]] == [(13, 19)]


def test_settings_and_dismissals_apply(client):
    client.patch("/api/v1/settings", json={"aspects": {"employer": "ignore"}})
    (verdict,) = check(client, "Acme sent me to Lisbon with diabetes", dismissed=["Lisbon"]).json["verdicts"]
    assert verdict["aspects"] == ["health_condition"]


def test_half_an_emoji_is_checked_like_any_draft(client):
    assert check(client, "Lisbon \ud83d").json["verdicts"][0]["warn"]


def test_a_text_past_the_limit_is_not_checked_and_the_rest_are(client):
    long, short = check(client, "a" * (MAX_TEXT_LENGTH + 1), "Lisbon").json["verdicts"]
    assert (long["status"], long["reason"], short["warn"]) == ("not_checked", "too_long", True)


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        pytest.param(b"", 400, "not valid JSON", id="empty"),
        pytest.param(b"\xff\xff", 400, "not valid JSON", id="binary"),
        pytest.param(b"[" * 100_000, 400, "not valid JSON", id="deep"),
        pytest.param(b"[]", 400, "JSON object", id="array"),
        pytest.param(b'{"text": "hi"}', 400, "texts: Field required", id="misnamed"),
        pytest.param(b'{"texts": "hi"}', 400, "valid list", id="not a list"),
        pytest.param(b'{"texts": ["a", 5]}', 400, "texts.1", id="not a string"),
        pytest.param(b'{"texts": [%s""]}' % (b'"",' * 1000), 400, "at most 1000", id="too many"),
        pytest.param(b'{"texts": ["%s"]}' % (b"a" * 2_500_001), 413, "2,500,000 characters", id="too much"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, status, message):
    response = client.post("/api/v1/check", data=body)
    assert response.status_code == status
    assert message in response.json["message"]


def test_a_crash_is_an_error_and_logs_no_draft(client, detector, caplog):
    def fail(texts):
        raise ValueError(texts)

    detector.check_many = fail
    draft = "marker-8c1f"
    response = check(client, draft)
    assert (response.status_code, response.json["error"]) == (500, "internal")
    assert "ValueError" in caplog.text
    assert draft not in caplog.text + response.text


def test_drafts_are_checked_when_the_database_is_damaged(client, home):
    (home / "posts.db").write_bytes(b"not a database" * 100)
    assert "is damaged" in client.get("/api/v1/report/overview").json["message"]
    (verdict,) = check(client, "off to Lisbon", history=True).json["verdicts"]
    assert (verdict["warn"], verdict["notes"]) == (True, [])


def test_every_aspect_and_reason_has_wording(client):
    wording = client.get("/api/v1/aspects").json
    assert tuple(wording["aspects"]) == NAMES
    assert set(wording["reasons"]) == {"language", "too_long", "bad_input"}
