"""The record of each scan: how far it got, what it covered and how it ended."""

import time
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Connection, RowMapping, case, func, insert, select, update

from overshare.post import Damaged, storable
from overshare.storage.database import Store
from overshare.storage.errors import ErasedError
from overshare.storage.tables import scans

type Scan = dict[str, Any]
type ScanKind = Literal["import", "timeline", "daily", "fetch", "rescore"]

BROWSER_KINDS = ("timeline", "daily")
SILENT_SECONDS = 30 * 60  # Twice the time for which X's rate limit can hold a scan up.
NAMED_PROBLEMS = 50
_UNFINISHED = {
    "import": "Import the same file again to carry on.",
    "timeline": "Scan again to carry on.",
    "daily": "Scan to catch up.",
    "fetch": "The next rescan carries on.",
    "rescore": "The next rescan carries on.",
}


def start_scan(db: Connection, kind: ScanKind, source: str, **values: int | None) -> int:
    now = int(time.time())
    row = {"kind": kind, "source": storable(source), "outcome": "running", "started_at": now, "updated_at": now}
    return db.execute(insert(scans).values(**row, **values)).lastrowid


def update_scan(db: Connection, scan_id: int, **values: object) -> None:
    """A scan that is gone was erased, which is how whatever runs it learns to stop."""
    if not db.execute(update(scans).filter_by(id=scan_id).values(updated_at=int(time.time()), **values)).rowcount:
        raise ErasedError


def record_damage(db: Connection, scan_id: int, rows: Sequence[Damaged]) -> None:
    named = load_scan(db, scan_id)["problems"] + [storable(f"{row.where}: {row.why}") for row in rows]
    update_scan(db, scan_id, damaged=scans.c.damaged + len(rows), problems=named[:NAMED_PROBLEMS])


def close_abandoned_scans(db: Connection) -> None:
    """Call while holding the scan turn: what is still running then belongs to a process that died."""
    abandoned = update(scans).filter_by(outcome="running").where(scans.c.kind.not_in(BROWSER_KINDS))
    db.execute(abandoned.values(outcome="interrupted"))


def finish_scans(db: Connection, scan_id: int) -> None:
    """End a scan that has scored everything, and with it any that was interrupted with only scoring left."""
    outcome = case((scans.c.message.is_not(None), "failed"), (scans.c.damaged > 0, "partial"), else_="complete")
    was_scoring = (scans.c.outcome == "interrupted") & scans.c.to_score.is_not(None)
    db.execute(update(scans).where(was_scoring).values(outcome=outcome, scored=scans.c.to_score))
    update_scan(db, scan_id, outcome=outcome)


def load_scan(db: Connection, scan_id: int) -> Scan:
    row = db.execute(select(scans).filter_by(id=scan_id)).mappings().first()
    if row is None:
        raise ErasedError
    return _describe(row)


def recent_scans(store: Store, limit: int = 50) -> list[Scan]:
    with store.read() as db:
        return [_describe(row) for row in db.execute(select(scans).order_by(scans.c.id.desc()).limit(limit)).mappings()]


def latest_scans(db: Connection) -> dict[int, Scan]:
    """The last scan of each account, by the account's id."""
    latest = select(func.max(scans.c.id)).group_by(scans.c.account_id)
    rows = db.execute(select(scans).where(scans.c.id.in_(latest))).mappings()
    return {row["account_id"]: _describe(row) for row in rows}


def _describe(row: RowMapping) -> Scan:
    scan = {str(name): value for name, value in row.items()}
    is_silent = scan["kind"] in BROWSER_KINDS and time.time() - scan["updated_at"] > SILENT_SECONDS
    if scan["outcome"] == "running" and is_silent:
        scan["outcome"] = "interrupted"
    return scan | {"summary": _summary(scan)}


def _summary(scan: Scan) -> str:
    if scan["outcome"] == "failed" and not scan["seen"] and scan["message"]:
        return str(scan["message"])
    sentences = [_coverage(scan)]
    if scan["damaged"]:
        sentences.append(f"{_count(scan['damaged'], 'damaged row')}.")
    if scan["message"]:
        sentences.append(scan["message"])
    elif scan["outcome"] in ("interrupted", "failed"):
        sentences.append(f"It did not finish. {_UNFINISHED[scan['kind']]}")
    return " ".join(sentences)


def _coverage(scan: Scan) -> str:
    seen, expected = scan["seen"], scan["expected"]
    if scan["kind"] == "rescore":
        return f"Checked {scan['scored']:,} of {_count(scan['to_score'] or 0, 'stored post')} with the current model."
    if scan["kind"] == "timeline" and expected and seen < expected:
        # X's count includes reposts, so more digits would claim too much.
        about = max(int(float(f"{expected:.2g}")), seen + 1) if expected >= 1000 else expected
        advice = "" if scan["outcome"] == "running" else "; import your archive for the rest"
        return f"{seen:,} of about {about:,}{advice}."
    return f"{_count(seen, 'post')}, {scan['added']:,} new."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
