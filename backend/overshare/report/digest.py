"""Keeps the revealing posts in memory, as the user's policy sees them, and follows the store's changes.

The policy needs each post's text, so views cannot be plain SQL; and a copy that is never written
to disk is one that erasing cannot miss.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Select, or_, select

from grha.verdict import WARNING_RISK
from overshare.phrases import fold
from overshare.policy import Policy
from overshare.report.clues import QUIET_ASPECTS, clues_in
from overshare.report.combinations import ClueIndex
from overshare.report.entries import Entry, FactKey, facts_in, local_day
from overshare.report.stored import STORED_POSTS, StoredPost, verdict_of
from overshare.settings import Settings, SettingsError, SettingsFile
from overshare.storage.database import Store
from overshare.storage.errors import StoreError
from overshare.storage.tables import posts, state, verdicts

DRAFT_PATIENCE_SECONDS = 0.04


@dataclass(frozen=True)
class Digest:
    """One moment of the store. It never changes, so any thread may read it."""

    policy: Policy
    generation: int
    revision: int
    entries: dict[int, Entry]  # Posts that warn or hold a clue, by id.

    @cached_property
    def clues(self) -> ClueIndex:
        return ClueIndex(self.entries.values())

    @cached_property
    def stated(self) -> Counter[FactKey]:
        """How many public posts give each fact away."""
        return Counter(fact.key for entry in self.entries.values() if entry.is_public for fact in entry.facts)

    def revealing(self, account_id: int | None) -> list[Entry]:
        return [e for e in self.entries.values() if e.facts and account_id in (None, e.account_id)]


class Digests:
    def __init__(self, store: Store, settings: SettingsFile) -> None:
        self._store = store
        self._settings = settings
        self._latest: Digest | None = None
        self._updating = threading.Lock()
        self._worker: threading.Thread | None = None
        self._starting = threading.Lock()

    def current(self) -> Digest:
        with self._updating:
            if self._latest is None or not self._is_current(self._latest):
                with self._store.read() as db:
                    self._latest = _updated(self._latest, db, self._settings.load())
            return self._latest

    def without_delay(self) -> Digest | None:
        """For a draft, which goes without its history rather than wait for a long update."""
        with suppress(StoreError):
            if self._latest and self._is_current(self._latest):
                return self._latest
            worker = self.warm()
            worker.join(DRAFT_PATIENCE_SECONDS)
            if self._latest and self._latest.generation == self._store.changes()[0]:
                return self._latest
        return None

    def warm(self) -> threading.Thread:
        """Catch up in the background."""
        with self._starting:
            if self._worker is None or not self._worker.is_alive():
                self._worker = threading.Thread(target=self._catch_up, name="digest", daemon=True)
                self._worker.start()
            return self._worker

    def _catch_up(self) -> None:
        with suppress(StoreError, SettingsError):  # The report shows these when it is opened.
            _ = self.current().clues

    def _is_current(self, digest: Digest) -> bool:
        unchanged = self._store.changes() == (digest.generation, digest.revision)
        return unchanged and self._settings.load() == digest.policy.settings


def _updated(old: Digest | None, db: Connection, settings: Settings) -> Digest:
    policy = Policy(settings)
    generation, revision = db.execute(select(state.c.generation, state.c.revision)).one()
    query = STORED_POSTS.where(verdicts.c.risk.is_not(None))
    entries: dict[int, Entry] = {}
    if old and (old.generation, old.policy.key) == (generation, policy.key):
        changed = posts.c.revision > old.revision
        entries = dict(old.entries)
        for post_id in db.scalars(select(posts.c.id).where(changed)):
            entries.pop(post_id, None)
        query = query.where(changed)
    entries.update((entry.id, entry) for entry in _entries(db, query, settings, policy))
    return Digest(policy, generation, revision, entries)


def _entries(db: Connection, query: Select[Any], settings: Settings, policy: Policy) -> Iterator[Entry]:
    lowers_the_bar = settings.sensitivity == "strict" or set(settings.aspects.values()) - {"ignore"}
    suspect = or_(
        verdicts.c.risk >= (1 if lowers_the_bar else WARNING_RISK), *map(verdicts.c.aspects.contains, QUIET_ASPECTS)
    )
    query = query.add_columns(suspect.label("suspect"))
    for post in db.execute(query if settings.watch_terms else query.where(suspect)):
        if (post.suspect or policy.highlights(post.text, [])) and (entry := _entry(post, policy)):
            yield entry


def _entry(post: StoredPost, policy: Policy) -> Entry | None:
    text = post.text
    verdict = verdict_of(post, policy)
    facts = facts_in(text, verdict, post.place)
    clues = clues_in(text, verdict, facts)
    if not facts and not clues:
        return None
    return Entry(
        id=post.id,
        account_id=post.account_id,
        posted_at=post.created_at,
        day=local_day(post.created_at) if post.created_at and post.kind == "post" else "",
        risk=verdict["risk"],
        facts=facts,
        clues=clues,
        text=text,
        folded_text=fold(f"{text} {post.place or ''}"),
        scan_id=post.scan_id,
        added_at=post.added_at,
        decision=post.decision,
        decided_at=post.decided_at,
    )
