import pytest


@pytest.mark.parametrize(("worry", "first"), [("found", "Leeds"), ("employers", "so drunk"), ("fraud", "14 March")])
def test_the_worry_decides_what_leads(history, worry, first):
    history.add("diabetes", "14 March", "Leeds", "so drunk")
    assert history.texts(worry=worry)[0] == first


def test_an_old_trip_matters_less_than_an_old_address_and_a_coming_one_more(history):
    history.add("Lisbon", "Leeds", days_ago=900)
    assert history.texts() == ["Leeds", "Lisbon"]
    history.add("house empty", days_ago=1)
    assert history.texts()[0] == "house empty"


def test_the_first_page_removes_every_copy_of_an_address_before_a_town_named_everywhere(history):
    history.add(*[f"Leeds {n}" for n in range(100)], *[f"12 Elm Street {n}" for n in range(10)], "Acme")
    leading = history.texts()
    assert len(leading) == 25
    assert [text.split()[0] for text in leading[:11]] == ["12"] * 10 + ["Acme"]


def test_pages_hold_every_post_once_and_a_page_past_the_end_gives_the_last(history):
    history.add(*[f"Leeds {n}" for n in range(60)])
    assert sorted(text for page in range(3) for text in history.texts(page=page)) == sorted(
        f"Leeds {n}" for n in range(60)
    )
    assert history.queue(page=99)["page"] == 2


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ({"search": "CAFE leeds"}, {"Café in Leeds"}),
        ({"search": "100%_"}, set()),
        ({"aspect": "employer"}, {"Acme"}),
        ({"topic": "home", "phrase": "leeds"}, {"Café in Leeds"}),
        ({"topic": "home"}, {"Café in Leeds", "12 Elm Street"}),
        ({"risk": 3}, {"12 Elm Street"}),
        ({"since": "2023-01-01"}, {"Acme"}),
        ({"until": "2022-12-31"}, {"Café in Leeds", "12 Elm Street"}),
    ],
)
def test_filters(history, selection, expected):
    history.add("Café in Leeds", "12 Elm Street", created_at=1_600_000_000)
    history.add("Acme", created_at=1_700_000_000)
    history.add("diabetes", created_at=None)
    assert set(history.texts(**selection)) == expected


def test_a_decision_gives_back_what_undoes_it(history):
    history.add("Leeds")
    assert history.mark("Leeds", "fine") == {"previous": {"1": None}}
    assert (history.texts(), history.texts(status="fine")) == ([], ["Leeds"])
    assert history.mark("Leeds", None, status="fine") == {"previous": {"1": "fine"}}
    assert history.texts() == ["Leeds"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("posts", {"worry": "spiders"}),
        ("posts", {"since": "yesterday"}),
        ("posts", {"page": -1}),
        ("decisions", {"ids": [2**70], "decision": "fine"}),
        ("decisions", {"ids": [1], "decision": "maybe"}),
    ],
)
def test_bad_requests_are_explained(client, path, body):
    response = client.post(f"/api/v1/report/{path}", json=body)
    assert response.status_code == 400
    assert response.json["message"]
