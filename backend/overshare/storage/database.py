"""Opens the database, and hands out snapshots and transactions."""

import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, QueuePool, create_engine, select, update
from sqlalchemy.exc import DBAPIError

from overshare.files import make_private_dir
from overshare.storage import migrations
from overshare.storage.errors import StoreError
from overshare.storage.tables import state

FILE_NAME = "posts.db"
BUSY_SECONDS = 120  # Longer than erasing a million posts holds the database.
_CACHE_KIB = 16_000
_DISK_FULL = "The disk is full or cannot be written to. Free some space and try again; what was stored is safe."
_DAMAGED = "The database {path} is damaged. Move it away, then scan or import again."
_EXPLANATIONS = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_IOERR: _DISK_FULL,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_BUSY: "Another program is holding the database {path}. Close it and try again.",
    sqlite3.SQLITE_CANTOPEN: "The database {path} cannot be opened. Check its permissions and the free space.",
    sqlite3.SQLITE_READONLY: "The database {path} is read-only. Check its permissions.",
}


class Store:
    """The database in the folder `home`, or in memory alone when that is None."""

    def __init__(self, home: Path | None) -> None:
        self.path = home / FILE_NAME if home else None
        self.persistent = home is not None
        self._uri = self.path.absolute().as_uri() if self.path else f"file:/{uuid.uuid4().hex}?vfs=memdb"
        self._writing = threading.Lock()
        self._scanning = threading.Lock()
        self._asking = threading.Lock()
        # For `changes`. A database in memory also lives only as long as a connection to it.
        self._held = None if home else self._connect()
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1, hide_parameters=True
        )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._connection() as db:
            db.exec_driver_sql("BEGIN")
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self._writing, self._connection() as db:
            # Taking the lock at once waits for another process; taking it after a read would fail.
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db
            db.commit()

    def changes(self) -> tuple[int, int]:
        """The generation, which rises when posts are removed, and the latest revision."""
        # Drafts ask at every keystroke, and SQLAlchemy would take ten times as long as the query.
        with self._asking, self._explained():
            self._held = self._held or self._connect()
            [(generation, revision)] = self._held.execute("SELECT generation, revision FROM state").fetchall()
        return generation, revision

    @contextmanager
    def scan_turn(self, *, wait: bool = True) -> Iterator[bool]:
        """Lets one import or rescan run at a time across processes. Yields whether the turn was got."""
        if not self._scanning.acquire(blocking=wait):
            yield False
            return
        try:
            try:
                held = self._lock("scan.lock", wait=wait)
            except Timeout:
                yield False
            else:
                with held:
                    yield True
        finally:
            self._scanning.release()

    def scrub(self) -> None:
        """Rewrite the files after an erasure, so that no free page or log frame holds its text."""
        with self._writing, self._connection() as db:
            if not db.scalar(select(state.c.needs_scrub)):
                return
            db.exec_driver_sql("VACUUM")
            if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                raise StoreError("Another program is reading the database. Close it and erase again.")
            db.execute(update(state).values(needs_scrub=False))

    def close(self) -> None:
        self.engine.dispose()
        with self._asking:
            if self._held:
                self._held.close()

    def _prepare(self) -> None:
        try:
            if self.path:
                make_private_dir(self.path.parent)
                if not self.path.exists():
                    self.path.touch(mode=0o600)  # SQLite gives its log the same permissions.
            held = self._lock("migration.lock")
        except OSError as error:
            raise StoreError(f"The database {self.path} cannot be opened: {error.strerror}.") from None
        with held:
            with self._connection() as db:
                outdated = migrations.is_outdated(db)
                db.exec_driver_sql("PRAGMA journal_mode = WAL")
            if outdated:
                with self.write() as db:
                    migrations.upgrade(db)
            self.scrub()

    def _lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[object]:
        if not self.path:
            return nullcontext()
        return FileLock(self.path.with_name(name), mode=0o600).acquire(blocking=wait)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in (
            "foreign_keys = ON",
            "secure_delete = ON",
            f"cache_size = -{_CACHE_KIB}",
            f"temp_store = {'FILE' if self.persistent else 'MEMORY'}",
        ):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as db:
            yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if primary_code not in _EXPLANATIONS:
                raise
            raise StoreError(_EXPLANATIONS[primary_code].format(path=self.path or "in memory")) from None


def next_revision(db: Connection, *, removal: bool = False) -> int:
    """Record that posts change in this transaction, and give the revision to stamp them with."""
    db.execute(update(state).values(revision=state.c.revision + 1, generation=state.c.generation + int(removal)))
    revision: int = db.execute(select(state.c.revision)).scalar_one()
    return revision
