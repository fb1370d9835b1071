"""Writes every stored post and its findings as JSON Lines, CSV or one HTML file."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from itertools import batched, pairwise
from typing import Any, cast

from jinja2 import Environment, PackageLoader

from grha.aspects import ASPECTS
from grha.verdict import Verdict
from overshare.config import STORE_BATCH, WEB_DIR
from overshare.policy import Policy
from overshare.report.digest import Digest
from overshare.report.entries import facts_in, local_day
from overshare.report.overview import build_overview
from overshare.report.stored import STORED_POSTS, StoredPost, marked_words, verdict_of
from overshare.services import Services
from overshare.storage.database import Store
from overshare.storage.tables import posts
from overshare.to_json import to_json

MEDIA_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv", "html": "text/html"}

_CSV_COLUMNS = (
    "id", "platform", "account", "kind", "created_at", "url", "text", "place", "decision",
    "status", "reason", "risk", "aspects", "phrases",
)  # fmt: skip
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")
_PHRASES_IN_FILE = 20

type Record = dict[str, Any]


def export(services: Services, format: str) -> Iterator[bytes]:
    """The store and settings are opened at once, so that their errors come before any output."""
    records = _records(services.store, services.policy)
    if format == "html":
        pieces = _html(services.report.current(), records)
    else:
        pieces = _csv(records) if format == "csv" else (f"{to_json(record).decode()}\n" for record in records)
    return ("".join(batch).encode() for batch in batched(pieces, STORE_BATCH, strict=False))


def _records(store: Store, policy: Policy) -> Iterator[Record]:
    # A batch to a snapshot: a slow reader must not hold up an erase.
    last_id = 0
    while True:
        with store.read() as db:
            batch = db.execute(STORED_POSTS.where(posts.c.id > last_id).order_by(posts.c.id).limit(STORE_BATCH)).all()
        if not batch:
            return
        last_id = batch[-1].id
        yield from (_record(post, policy) for post in batch if post.text or post.kind == "post")


def _record(post: StoredPost, policy: Policy) -> Record:
    moment = post.created_at
    return {
        "id": post.remote_id or str(post.id),
        "platform": post.platform,
        "account": post.handle,
        "kind": post.kind,
        "created_at": None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(),
        "url": post.url,
        "text": post.text,
        "place": post.place,
        "decision": post.decision,
        **verdict_of(post, policy),
    }


def _csv(records: Iterator[Record]) -> Iterator[str]:
    yield "\ufeff" + _csv_line(_CSV_COLUMNS)  # Without the mark, Excel misreads UTF-8.
    for record in records:
        phrases = (fact.phrase for fact in facts_in(record["text"], cast(Verdict, record), record["place"]))
        cells = record | {"aspects": " ".join(record["aspects"]), "phrases": " | ".join(phrases)}
        yield _csv_line([_as_text(cells.get(column)) for column in _CSV_COLUMNS])


def _csv_line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _html(digest: Digest, records: Iterator[Record]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("overshare", "report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("export.html").generate(
        theme=(WEB_DIR / "theme.css").read_text(encoding="utf-8"),
        today=date.today(),
        overview=build_overview(digest, None, lambda entry: False, _PHRASES_IN_FILE),
        records=records,
        aspects=ASPECTS,
        runs=_runs,
        local_day=local_day,
    )


def _runs(record: Record) -> Iterator[tuple[str, int]]:
    """The text in pieces, each with the risk of its highlight, or 0."""
    text, marks = record["text"], marked_words(cast(Verdict, record))
    edges = sorted({0, len(text), *(mark["start"] for mark in marks), *(mark["end"] for mark in marks)})
    for start, end in pairwise(edges):
        yield text[start:end], max((m["risk"] for m in marks if m["start"] <= start < m["end"]), default=0)
