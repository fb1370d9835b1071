"""An invented history, scored by the real detector."""

import time
from collections.abc import Iterator
from importlib.resources import files

from sqlalchemy import select, update

from overshare.post import Account, Post
from overshare.report.entries import DAY
from overshare.scanning import ingest
from overshare.services import Services
from overshare.storage.decisions import decide
from overshare.storage.tables import decisions, posts

ACCOUNT = Account("file", "demo", "robin_demo")
_LATEST_SCAN_DAYS = 7


def fill_with_demo(services: Services) -> None:
    """Two scans and some clean-up, so that every part of the report has something to show."""
    store, now = services.store, int(time.time())
    history = list(demo_history())
    recent = [post for post, _ in history if now - (post.created_at or 0) < _LATEST_SCAN_DAYS * DAY]
    ingest(store, services.detector, [post for post, _ in history if post not in recent], source="invented-archive.zip")
    ingest(store, services.detector, recent, source="invented-new-posts.csv")
    for post, deleted_at in history:
        if deleted_at:
            with store.read() as db:
                post_id = db.execute(select(posts.c.id).filter_by(key=post.key)).scalar_one()
            decide(store, [post_id], "deleted")
            with store.write() as db:
                db.execute(update(decisions).filter_by(post_id=post_id).values(decided_at=deleted_at))


def demo_history() -> Iterator[tuple[Post, int | None]]:
    """Each line gives the days since a post was written, then any since it was deleted, then its text."""
    evening = int(time.mktime((*time.localtime()[:3], 18, 30, 0, 0, 0, -1)))
    lines = files("overshare.report").joinpath("demo_posts.txt").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        days, text = line.split(" ", 1)
        written, _, deleted = days.partition("/")
        url = f"https://example.com/{ACCOUNT.handle}/{number}"
        post = Post(
            ACCOUNT, f"demo:{number}", text, created_at=evening - int(written) * DAY, url=url, has_media=number % 9 == 0
        )
        yield post, evening - int(deleted) * DAY if deleted else None
