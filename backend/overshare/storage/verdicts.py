"""The detector's raw verdicts, and which posts still need one."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, func, insert, select, update

from grha.verdict import Verdict
from overshare.storage.database import next_revision
from overshare.storage.tables import decisions, posts, verdicts
from overshare.to_json import to_json


def _unscored(model_version: str) -> Select[Any]:
    query = select(*posts.c["id", "text", "place"]).outerjoin(verdicts)
    return query.where(verdicts.c.model_version.is_distinct_from(model_version))


def count_unscored(db: Connection, model_version: str) -> int:
    """From two indexes, where a join would read every verdict."""
    scored = select(func.count()).where(verdicts.c.model_version == model_version).scalar_subquery()
    return db.execute(select(func.count() - scored).select_from(posts)).scalar_one()


def next_unscored(db: Connection, model_version: str, after_id: int, limit: int) -> Sequence[Row[Any]]:
    return db.execute(_unscored(model_version).where(posts.c.id > after_id).order_by(posts.c.id).limit(limit)).all()


def unscored_among(db: Connection, model_version: str, post_ids: Collection[int]) -> Sequence[Row[Any]]:
    return db.execute(_unscored(model_version).where(posts.c.id.in_(post_ids))).all()


def save_verdicts(db: Connection, model_version: str, scored: Sequence[tuple[Row[Any], Verdict]]) -> None:
    """Skips a post that was edited or erased while the detector read it."""
    current = select(*posts.c["id", "text", "place"]).where(posts.c.id.in_([post.id for post, _ in scored]))
    unchanged = set(db.execute(current))
    scored = [(post, verdict) for post, verdict in scored if post in unchanged]
    if not scored:
        return
    post_ids = [post.id for post, _ in scored]
    db.execute(update(posts).where(posts.c.id.in_(post_ids)).values(revision=next_revision(db)))
    verdict_rows = [
        {
            "post_id": post.id,
            "model_version": model_version,
            "risk": verdict["risk"],
            "reason": verdict.get("reason"),
            "aspects": " ".join(verdict["aspects"]),
            "verdict": to_json(verdict).decode(),
        }
        for post, verdict in scored
    ]
    db.execute(insert(verdicts).prefix_with("OR REPLACE"), verdict_rows)


def _with_verdicts() -> Select[Any]:
    query = select(*posts.c["id", "text", "revision"], verdicts.c.verdict, decisions.c.decision)
    return query.select_from(posts.join(verdicts).outerjoin(decisions))


def load_verdicts(db: Connection, post_ids: Collection[int]) -> dict[int, Row[Any]]:
    return {row.id: row for row in db.execute(_with_verdicts().where(posts.c.id.in_(post_ids)))}


def unseen_verdicts(db: Connection, limit: int) -> Sequence[Row[Any]]:
    """The newest undecided posts that were found in the background."""
    query = _with_verdicts().where(posts.c.unseen, decisions.c.decision.is_(None))
    return db.execute(query.order_by(posts.c.id.desc()).limit(limit)).all()


def mark_seen(db: Connection) -> None:
    db.execute(update(posts).where(posts.c.unseen).values(unseen=False))
