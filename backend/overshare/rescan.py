"""Fetches what is new on followed accounts, and re-scores what another model read."""

import time
from collections.abc import Callable
from contextlib import closing, suppress

from sqlalchemy import select, update

from overshare.ownership import CODE, open_feed
from overshare.post import Post, profile_posts
from overshare.scanning import Progress, Scanner, Scorer, run_scan
from overshare.sources import SourceError
from overshare.sources.remote import Feed, Remote
from overshare.storage.accounts import followed_accounts, load_account
from overshare.storage.database import Store
from overshare.storage.errors import ErasedError
from overshare.storage.scans import Scan, close_abandoned_scans
from overshare.storage.tables import accounts, state
from overshare.storage.verdicts import count_unscored

OVERLAP_SECONDS = 7 * 24 * 3600  # Read again, for edits and for clocks that disagree.
type Wait = Callable[[float], object]


def rescan(store: Store, detector: Scorer, progress: Progress | None = None, wait: Wait = time.sleep) -> list[Scan]:
    """An account that cannot be reached fails its own scan, and the rescan stays due."""
    done = []
    for account_id in followed_accounts(store):
        with suppress(ErasedError):
            done.append(fetch(store, detector, account_id, progress, wait))
    if rescored := rescore(store, detector, progress):
        done.append(rescored)
    if all(scan["outcome"] != "failed" for scan in done):
        with store.write() as db:
            db.execute(update(state).values(rescanned_at=int(time.time())))
    return done


def last_rescan(store: Store) -> int | None:
    with store.read() as db:
        return db.scalar(select(state.c.rescanned_at))


def rescore(store: Store, detector: Scorer, progress: Progress | None = None) -> Scan | None:
    """Finish what a crash left, or a new model made stale. Settings need none of this: they apply on reading."""
    with store.scan_turn():
        with store.write() as db:
            close_abandoned_scans(db)
        with store.read() as db:
            if not count_unscored(db, detector.version):
                return None
    return run_scan(store, detector, "rescore", "Stored posts", lambda _: None, by_user=False, progress=progress)


def fetch(
    store: Store, detector: Scorer, account_id: int, progress: Progress | None = None, wait: Wait = time.sleep
) -> Scan:
    with store.read() as db:
        account = load_account(db, account_id)
        is_first = db.scalar(select(accounts.c.fetched_until).filter_by(id=account_id)) is None

    def read(scanner: Scanner) -> None:
        with closing(Remote(wait)) as remote:
            feed = open_feed(remote, account.remote_id)
            profile = feed.profile
            if profile.account.remote_id != account.remote_id:
                raise SourceError("The site answered with another account.")
            scanner.note(expected=profile.post_count if is_first else None)
            bio = CODE.sub("", profile.bio).strip()
            scanner.add(profile_posts(profile.account, {"name": profile.name, "bio": bio}, profile.url))
            if _read_pages(store, account_id, feed, scanner):
                _read_pages(store, account_id, feed, scanner)

    return run_scan(
        store, detector, "fetch", account.handle, read, account_id=account_id, by_user=is_first, progress=progress
    )


def _read_pages(store: Store, account_id: int, feed: Feed, scanner: Scanner) -> bool:
    """Go from the newest post back to the last fetch. Says whether this only finished an interrupted pass."""
    with store.read() as db:
        load_account(db, account_id)
        row = db.execute(select(accounts).filter_by(id=account_id)).one()
    cursor, cursors_met = row.fetch_cursor, set()
    started_at = row.fetch_started_at if cursor else int(time.time())
    known_before = (row.fetched_until or 0) - OVERLAP_SECONDS
    while True:
        page = feed.page(cursor)
        scanner.add(page.items)
        dates = [item.created_at or 0 for item in page.items if isinstance(item, Post)]
        cursor = None if dates and max(dates) < known_before else page.cursor
        if cursor in cursors_met:
            raise SourceError("The site keeps sending the same page, so older posts were not read.")
        cursors_met.add(cursor)
        position = {"fetch_started_at": started_at} if cursor else {"fetched_until": started_at}
        with store.write() as db:
            db.execute(update(accounts).filter_by(id=account_id).values(fetch_cursor=cursor, **position))
        if not cursor:
            return row.fetch_cursor is not None
