"""Stores posts and scores them. Every source comes through here.

Posts are stored first and scored afterwards, a batch to a transaction. A post without a verdict
is therefore the whole record of unfinished work, and any later scan finishes it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from itertools import batched
from typing import Any, Protocol

from sqlalchemy import Connection, Row, func

from grha.verdict import Verdict
from overshare.config import STORE_BATCH
from overshare.geotag import with_geotag
from overshare.post import Damaged, Deletion, Item, Post, storable
from overshare.sources import SourceError
from overshare.storage import scans, tables, verdicts
from overshare.storage.accounts import load_account
from overshare.storage.database import Store
from overshare.storage.errors import ErasedError, StoreError
from overshare.storage.posts import PostWriter, Saved, count_into_scan
from overshare.storage.scans import Scan, ScanKind

type Progress = Callable[[Scan], None]  # May raise to end the scan.


class Scorer(Protocol):
    @property
    def version(self) -> str: ...

    def check_many(self, texts: list[str], /) -> list[Verdict]: ...


class Scanner:
    """One scan in the making: `add` its items, then `score` them."""

    def __init__(
        self, store: Store, detector: Scorer, scan_id: int | None, *, by_user: bool, progress: Progress | None = None
    ) -> None:
        self._store = store
        self._detector = detector
        self._scan_id = scan_id
        self._progress = progress
        self._writer = PostWriter(scan_id, by_user=by_user)

    def add(self, items: Sequence[Item]) -> dict[str, Saved]:
        """Store one batch in one transaction."""
        batch = [item for item in items if isinstance(item, Post)]
        with self._store.write() as db:
            saved = self._writer.save(db, batch)
            self._writer.delete(db, [item for item in items if isinstance(item, Deletion)])
            if self._scan_id and (damaged := [item for item in items if isinstance(item, Damaged)]):
                scans.record_damage(db, self._scan_id, damaged)
            if self._scan_id and batch:
                counted = {saved[post.key] for post in batch if post.kind == "post" and post.key in saved}
                scan = tables.scans.c
                self._record(
                    db,
                    account_id=func.coalesce(scan.account_id, self._writer.account_id(db, batch[0].account)),
                    seen=scan.seen + count_into_scan(db, self._scan_id, [row.id for row in counted]),
                    added=scan.added + sum(row.is_new for row in counted),
                )
        self.report()
        return saved

    def score(self, post_ids: Collection[int]) -> None:
        with self._store.read() as db:
            waiting = verdicts.unscored_among(db, self._detector.version, post_ids)
        self._score(waiting)

    def score_all(self) -> None:
        """Score every post that is new, edited or last read by another model."""
        version = self._detector.version
        with self._store.read() as db:
            total = verdicts.count_unscored(db, version)
        self.note(to_score=total)
        after_id = 0
        while total:
            self.report()
            with self._store.read() as db:
                waiting = verdicts.next_unscored(db, version, after_id, STORE_BATCH)
            if not waiting:
                break
            self._score(waiting)
            after_id = waiting[-1].id

    def note(self, **values: object) -> None:
        """Set columns of the scan's record."""
        with self._store.write() as db:
            self._record(db, **values)

    def _score(self, waiting: Sequence[Row[Any]]) -> None:
        if not waiting:
            return
        raw = self._detector.check_many([post.text for post in waiting])
        scored = [(post, with_geotag(found, post.text, post.place)) for post, found in zip(waiting, raw, strict=True)]
        with self._store.write() as db:
            verdicts.save_verdicts(db, self._detector.version, scored)
            self._record(db, scored=tables.scans.c.scored + len(scored))

    def _record(self, db: Connection, **values: object) -> None:
        if self._scan_id:
            scans.update_scan(db, self._scan_id, **values)

    def report(self) -> None:
        if self._scan_id and self._progress:
            with self._store.read() as db:
                scan = scans.load_scan(db, self._scan_id)
            self._progress(scan)


def ingest(
    store: Store,
    detector: Scorer,
    items: Iterable[Item],
    kind: ScanKind = "import",
    source: str = "",
    progress: Progress | None = None,
) -> Scan:
    """Store and score what the user brought."""

    def read(scanner: Scanner) -> None:
        for batch in batched(items, STORE_BATCH, strict=False):
            scanner.add(batch)

    return run_scan(store, detector, kind, source, read, progress=progress)


def run_scan(
    store: Store,
    detector: Scorer,
    kind: ScanKind,
    source: str,
    read: Callable[[Scanner], None],
    *,
    account_id: int | None = None,
    by_user: bool = True,
    progress: Progress | None = None,
) -> Scan:
    """Wait for the turn, read, score and record the outcome. If the source fails, what it gave is still scored."""
    with store.scan_turn():
        with store.write() as db:
            scans.close_abandoned_scans(db)
            if account_id:
                load_account(db, account_id)  # Raises if it was erased during the wait.
            scan_id = scans.start_scan(db, kind, source, account_id=account_id)
        scanner = Scanner(store, detector, scan_id, by_user=by_user, progress=progress)
        try:
            scanner.report()
            error_code = _read(scanner, read)
            scanner.score_all()
        except BaseException as error:
            with suppress(StoreError), store.write() as db:  # On a full disk, the next scan closes this one.
                scans.update_scan(db, scan_id, **_ending(error))
            raise
        with store.write() as db:
            scans.finish_scans(db, scan_id)
            return scans.load_scan(db, scan_id) | {"error": error_code}


def _read(scanner: Scanner, read: Callable[[Scanner], None]) -> str | None:
    try:
        read(scanner)
    except SourceError as error:
        scanner.note(message=storable(str(error)))
        return error.code
    return None


def _ending(error: BaseException) -> dict[str, str]:
    if isinstance(error, ErasedError):
        return {"outcome": "stopped", "message": "Stopped, because the account was erased."}
    if isinstance(error, StoreError):
        return {"outcome": "failed", "message": str(error)}
    return {"outcome": "failed" if isinstance(error, Exception) else "interrupted"}
