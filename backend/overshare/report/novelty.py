"""Which posts are new since the last scan."""

from collections.abc import Callable

from sqlalchemy import select

from overshare.report.entries import Entry
from overshare.storage.database import Store
from overshare.storage.tables import scans


def newness_test(store: Store) -> Callable[[Entry], bool]:
    """New is whatever came after the last scan but one. Scans that added nothing do not count."""
    fruitful = select(scans.c.id, scans.c.started_at).where(scans.c.added > 0).order_by(scans.c.id.desc()).limit(2)
    with store.read() as db:
        latest = db.execute(fruitful).all()
    if not latest:
        return lambda entry: False
    baseline_id, baseline_time = latest[-1]
    return lambda entry: entry.scan_id > baseline_id if entry.scan_id else entry.added_at >= baseline_time
