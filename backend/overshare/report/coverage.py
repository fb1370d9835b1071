"""How much of what is stored the detector has really read."""

from typing import Any

from sqlalchemy import Connection, func, select

from overshare.storage.tables import posts, verdicts


def count_coverage(db: Connection, account_id: int | None) -> dict[str, Any]:
    """`account_id` narrows the counts by reason. The others are of the whole store."""
    by_reason = select(verdicts.c.reason, func.count()).where(verdicts.c.reason.is_not(None))
    if account_id is not None:
        by_reason = by_reason.join_from(verdicts, posts).where(posts.c.account_id == account_id)
    not_checked = dict(db.execute(by_reason.group_by(verdicts.c.reason)).all())
    stored, with_media = db.execute(
        select(func.count(), func.count().filter(posts.c.has_media)).select_from(posts)
    ).one()
    if waiting := stored - db.execute(select(func.count()).select_from(verdicts)).scalar_one():
        not_checked["waiting"] = waiting
    return {"not_checked": not_checked, "with_media": with_media}
