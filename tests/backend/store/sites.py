"""A local server that answers as Bluesky and Mastodon do. Every outbound request is sent to it."""

import threading
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx
from flask import Flask, request
from werkzeug.serving import make_server

from overshare.sources import remote

DID = "did:plc:ann"
HANDLES = {"bluesky": "ann.bsky.example", "mastodon": "@ann@toots.example"}
DAY = 86_400


class Site:
    def __init__(self):
        self.bio = "Gardener"
        self.did = DID
        self.posts = []  # (number, text), oldest first. Post n was written on day n of 2020.
        self.answers = {}  # By the number of the request for posts: what is sent in its place.
        self.pages_asked = []
        self.hosts = set()

    def write(self, count, text="post"):
        self.posts += [(len(self.posts) + number, text) for number in range(1, count + 1)]

    def page(self, cursor, render):
        self.pages_asked.append(cursor)
        if len(self.pages_asked) in self.answers:
            return self.answers[len(self.pages_asked)]
        older = [post for post in reversed(self.posts) if not cursor or post[0] < int(cursor)]
        return render(older[: int(request.args["limit"])])


def _date(number):
    return datetime.fromtimestamp(1_577_836_800 + number * DAY, UTC).isoformat()


def _entry(number, text, did=DID):
    record = {"text": text, "createdAt": _date(number)}
    return {"post": {"uri": f"at://{did}/app.bsky.feed.post/{number}", "author": {"did": did}, "record": record}}


def _bluesky_page(posts):
    repost = _entry(0, "reposted", "did:plc:other") | {"reason": {"$type": "app.bsky.feed.defs#reasonRepost"}}
    return {"feed": [repost, *(_entry(*post) for post in posts)]} | ({"cursor": str(posts[-1][0])} if posts else {})


def _mastodon_page(posts):
    return [{"id": str(number), "created_at": _date(number), "content": f"<p>{text}</p>"} for number, text in posts]


def _app(site):
    app = Flask(__name__)

    @app.before_request
    def note_host():
        assert "Authorization" not in request.headers
        site.hosts.add(request.host)

    @app.get("/xrpc/app.bsky.actor.getProfile")
    def bluesky_profile():
        if request.args["actor"] not in (site.did, HANDLES["bluesky"]):
            return {"error": "InvalidRequest"}, 400
        return {"did": site.did, "handle": HANDLES["bluesky"], "description": site.bio}

    @app.get("/xrpc/app.bsky.feed.getAuthorFeed")
    def bluesky_posts():
        return site.page(request.args.get("cursor"), _bluesky_page)

    @app.get("/api/v1/accounts/lookup")
    def mastodon_profile():
        return {"id": "7", "acct": "ann", "note": f"<p>{site.bio}</p>"} if request.args["acct"] == "ann" else ({}, 404)

    @app.get("/api/v1/accounts/7/statuses")
    def mastodon_posts():
        return site.page(request.args.get("max_id"), _mastodon_page)

    return app


@contextmanager
def serve_site(monkeypatch):
    site = Site()
    server = make_server("127.0.0.1", 0, _app(site), threaded=True)

    class ToLocalServer(httpx.HTTPTransport):
        def handle_request(self, outbound):
            assert outbound.url.scheme == "https"
            outbound.url = outbound.url.copy_with(scheme="http", host="127.0.0.1", port=server.port)
            return super().handle_request(outbound)

    monkeypatch.setattr(remote, "open_client", lambda: httpx.Client(transport=ToLocalServer(verify=False)))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield site
    finally:
        server.shutdown()
