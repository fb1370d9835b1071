"""Imports and rescans that the server runs in the background, one at a time."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from apscheduler.schedulers.background import BackgroundScheduler

from overshare.errors import FAULT, OvershareError
from overshare.ownership import Ownership
from overshare.rescan import last_rescan, rescan, rescore
from overshare.services import Services
from overshare.storage.scans import Scan
from overshare.upload import Upload

# A timer stands still while the machine sleeps, so a short one asks the wall clock whether a rescan is due.
CHECK_SECONDS = 300
RETRY_SECONDS = 3600
KEPT_TASKS = 20

log = logging.getLogger(__name__)


class Cancelled(BaseException):
    """Like Ctrl+C, it ends a scan as interrupted."""


class Task:
    def __init__(self, work: Callable[[Task], object]) -> None:
        self.id = secrets.token_hex(8)
        self.scan: Scan | None = None  # None while it waits for its turn.
        self.error: OvershareError | None = None
        self.cancelled = threading.Event()
        self.thread = threading.Thread(target=self._run, args=[work], daemon=True)

    def progress(self, scan: Scan) -> None:
        self.scan = scan
        self.wait(0)

    def wait(self, seconds: float) -> None:
        if self.cancelled.wait(seconds):
            raise Cancelled

    def describe(self) -> dict[str, Any]:
        done = not self.thread.is_alive()
        return {"id": self.id, "done": done, "scan": self.scan, "failure": self.error and str(self.error)}

    def _run(self, work: Callable[[Task], object]) -> None:
        try:
            result = work(self)
            self.scan = result if isinstance(result, dict) else self.scan
        except Cancelled:
            self.error = OvershareError("Stopped. What was read so far is kept.")
        except OvershareError as error:
            self.error = error
        except Exception as error:
            log.error("%s in a background scan", type(error).__name__)  # Its message could quote a post.
            self.error = OvershareError(FAULT)


class Jobs:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._lock = threading.RLock()
        self._tasks: dict[str, Task] = {}
        self._upload: Upload | None = None
        self._rescan: Task | None = None
        self._tried_at = 0.0
        self._scheduler = BackgroundScheduler(timezone="UTC")
        self.ownership = Ownership(self._store)

    def start(self) -> None:
        """Finish what the last run left, and rescan from now on."""
        self._scheduler.add_job(self.tick, "interval", seconds=CHECK_SECONDS, misfire_grace_time=None)
        self._scheduler.start()
        if not self.tick():
            self.submit(lambda task: rescore(self._store, self._services.detector, task.progress))

    def tick(self) -> bool:
        """Start a rescan if one is due, and say whether it was."""
        with self._lock:
            if self._upload and self._upload.is_abandoned:
                self.replace_upload(None)
        due = self.next_rescan()
        is_due = due is not None and due <= time.time()
        if is_due:
            self.rescan()
        return is_due

    def next_rescan(self) -> int | None:
        hours = self._services.settings.load().rescan_hours
        if not hours:
            return None
        now, last = time.time(), last_rescan(self._store) or 0
        if last > now + CHECK_SECONDS:  # The clock was wrong then.
            last = 0
        return int(max(now, last + hours * 3600, self._tried_at + RETRY_SECONDS))

    def rescan(self) -> Task:
        with self._lock:
            if not (self._rescan and self._rescan.thread.is_alive()):
                self._tried_at = time.time()
                self._rescan = self.submit(
                    lambda task: rescan(self._store, self._services.detector, task.progress, task.wait)
                )
            return self._rescan

    def submit(self, work: Callable[[Task], object]) -> Task:
        task = Task(work)
        with self._lock:
            for old in list(self._tasks.values())[:-KEPT_TASKS]:
                if not old.thread.is_alive():
                    del self._tasks[old.id]
            self._tasks[task.id] = task
            task.thread.start()
        return task

    def task(self, task_id: str) -> Task:
        with self._lock, suppress(KeyError):
            return self._tasks[task_id]
        raise OvershareError("That import is no longer known. Start it again.", code="not_found", status=404)

    def running(self) -> list[Task]:
        with self._lock:
            return [task for task in self._tasks.values() if task.thread.is_alive()]

    def replace_upload(self, upload: Upload | None) -> None:
        with self._lock:
            if self._upload:
                self._upload.close()
            self._upload = upload

    def upload(self, upload_id: str, *, take: bool = False) -> Upload:
        with self._lock:
            upload = self._upload
            if not upload or upload.id != upload_id:
                raise OvershareError("That upload has ended. Start it again.", code="not_found", status=404)
            self._upload = None if take else upload
            return upload

    def drop_waiting(self) -> None:
        """Before an erasure. A scan that has begun learns of it from the database."""
        self.replace_upload(None)
        for task in self.running():
            if task.scan is None:
                task.cancelled.set()

    def close(self) -> None:
        if self._scheduler.running:
            self._scheduler.shutdown()
        self.replace_upload(None)
        tasks = self.running()
        for task in tasks:
            task.cancelled.set()
        for task in tasks:
            task.thread.join(timeout=10)
