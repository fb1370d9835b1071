import itertools
import time

import pytest

from overshare.post import Account, Post
from overshare.scanning import ingest

DAY = 24 * 60 * 60


class History:
    """Stores invented posts, and asks the report about them."""

    def __init__(self, services, client):
        self.services = services
        self.client = client
        self.numbers = itertools.count(1)

    def add(self, *texts, days_ago=3, account="robin", **fields):
        fields.setdefault("created_at", int(time.time() - days_ago * DAY))
        owner = Account("x", account, account)
        posts = [Post(owner, f"x:{n}", text, str(n), **fields) for text, n in zip(texts, self.numbers, strict=False)]
        ingest(self.services.store, self.services.detector, posts)

    def view(self, name, **query):
        response = self.client.get(f"/api/v1/report/{name}", query_string=query)
        assert response.status_code == 200, response.text
        return response.json

    def queue(self, **selection):
        response = self.client.post("/api/v1/report/posts", json=selection)
        assert response.status_code == 200, response.text
        return response.json

    def texts(self, **selection):
        return [post["text"] for post in self.queue(**selection)["posts"]]

    def mark(self, search, decision, status="waiting"):
        ids = self.queue(search=search, status=status)["ids"]
        assert ids
        return self.client.post("/api/v1/report/decisions", json={"ids": ids, "decision": decision}).json

    def set(self, **settings):
        self.services.settings.update(lambda _: settings)


@pytest.fixture
def history(services, client, detector):
    detector.keywords |= {
        "Robin Ashgrove": ("full_name", 2),
        "14 March": ("birthday", 2),
        "so drunk": ("drugs_alcohol", 2),
        "boss is a clown": ("direct_complaint", 2),
        "airline is a joke": ("direct_complaint", 2),
        "my daughter": ("family", 1),
        "Northfield Gym": ("current_location", 2),
    }
    return History(services, client)
