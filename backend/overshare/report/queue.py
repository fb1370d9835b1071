"""The list of posts to clean up: filtered, ranked and a page at a time."""

import time
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from overshare.phrases import fold
from overshare.report.combinations import Combination
from overshare.report.digest import Digest
from overshare.report.entries import Entry
from overshare.report.novelty import newness_test
from overshare.report.ranking import LEADING_POSTS, WorryName, rank
from overshare.report.stored import STORED_POSTS, StoredPost, marked_words, verdict_of
from overshare.report.topics import TOPIC_OF
from overshare.storage.database import Store
from overshare.storage.tables import posts

_BY_HARM = list(TOPIC_OF)
_DECISIONS_SHOWN: dict[str, set[str | None]] = {
    "waiting": {None},
    "public": {None, "fine"},
    "deleted": {"deleted"},
    "fine": {"fine"},
    "wrong": {"wrong"},
}


class Selection(BaseModel):
    model_config = ConfigDict(extra="forbid")

    worry: WorryName = "found"
    status: Literal["waiting", "public", "deleted", "fine", "wrong"] = "waiting"
    account: int | None = None
    search: str = Field("", max_length=1000)
    topic: str | None = None
    aspect: str | None = None
    phrase: str | None = None  # A fact's gist, within `topic`.
    combination: str | None = None
    risk: int | None = None
    since: date | None = None
    until: date | None = None
    new: bool = False
    page: int = Field(0, ge=0)


def build_queue(store: Store, digest: Digest, selection: Selection) -> dict[str, Any]:
    now = time.time()
    combinations = list(digest.clues.combinations(now))
    is_new = newness_test(store)
    matches = _candidates(digest, combinations, selection)
    for passes in _tests(selection, is_new):
        matches = list(filter(passes, matches))
    ranked = [entry.id for entry in rank(matches, digest.stated, combinations, selection.worry, now)]

    # Clearing the last page leads back to the one before.
    page = min(selection.page, max(len(ranked) - 1, 0) // LEADING_POSTS)
    shown = ranked[page * LEADING_POSTS : (page + 1) * LEADING_POSTS]
    with store.read() as db:
        stored = {post.id: post for post in db.execute(STORED_POSTS.where(posts.c.id.in_(shown)))}
    return {
        "ids": ranked,
        "page": page,
        "page_size": LEADING_POSTS,
        "posts": [_describe(stored[id], digest) | {"new": is_new(digest.entries[id])} for id in shown if id in stored],
    }


def _candidates(digest: Digest, combinations: list[Combination], wanted: Selection) -> list[Entry]:
    combined = {id for found in combinations if wanted.combination in (None, found.id) for id in found.post_ids}
    if wanted.combination:
        return [digest.entries[id] for id in sorted(combined)]
    if wanted.status == "public":  # As the overview counts them.
        return digest.revealing(wanted.account)
    own = (entry for entry in digest.entries.values() if wanted.account in (None, entry.account_id))
    return [entry for entry in own if entry.facts or entry.decision or entry.id in combined]


def _tests(wanted: Selection, is_new: Callable[[Entry], bool]) -> Iterator[Callable[[Entry], bool]]:
    shown = _DECISIONS_SHOWN[wanted.status]
    yield lambda entry: entry.decision in shown
    if words := fold(wanted.search).split():
        yield lambda entry: all(word in entry.folded_text for word in words)
    if wanted.topic:
        yield lambda entry: any(
            TOPIC_OF[f.aspect] == wanted.topic and wanted.phrase in (None, f.gist) for f in entry.facts
        )
    if wanted.aspect:
        yield lambda entry: any(fact.aspect == wanted.aspect for fact in entry.facts)
    if wanted.risk:
        yield lambda entry: entry.risk == wanted.risk
    if wanted.since or wanted.until:
        first, last = str(wanted.since or date.min), str(wanted.until or date.max)
        yield lambda entry: first <= entry.day <= last
    if wanted.new:
        yield is_new


def _describe(post: StoredPost, digest: Digest) -> dict[str, Any]:
    verdict = verdict_of(post, digest.policy)
    facts = sorted(digest.entries[post.id].facts, key=lambda f: (not f.is_sure, -f.risk, _BY_HARM.index(f.aspect)))
    shown = ("id", "kind", "platform", "handle", "text", "url", "place", "created_at", "has_media", "decision")
    return {name: getattr(post, name) for name in shown} | {
        "risk": verdict["risk"],
        "reason": verdict.get("reason"),
        "highlights": marked_words(verdict),
        "sentences": verdict["sentences"],
        "facts": [{"aspect": f.aspect, "phrase": f.phrase, "posts": digest.stated[f.key]} for f in facts],
    }
