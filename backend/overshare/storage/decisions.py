"""What the user decided about a post. Rescans and imports leave these alone."""

import time
from collections.abc import Iterable
from itertools import batched
from typing import Literal

from sqlalchemy import delete, insert, select, update

from overshare.config import STORE_BATCH
from overshare.storage.database import Store, next_revision
from overshare.storage.tables import decisions, posts

type Decision = Literal["deleted", "fine", "wrong"]


def decide(store: Store, post_ids: Iterable[int], decision: Decision | None) -> dict[int, Decision | None]:
    """Set or, with None, clear a decision. Gives the previous one of each post that exists."""
    previous: dict[int, Decision | None] = {}
    with store.write() as db:
        revision = next_revision(db)
        for batch in batched(set(post_ids), STORE_BATCH, strict=False):
            query = select(posts.c.id, decisions.c.decision).outerjoin(decisions).where(posts.c.id.in_(batch))
            found = {row.id: row.decision for row in db.execute(query)}
            previous |= found
            db.execute(delete(decisions).where(decisions.c.post_id.in_(found)))
            if decision and found:
                made = {"decision": decision, "decided_at": int(time.time())}
                db.execute(insert(decisions), [{"post_id": post_id, **made} for post_id in found])
            db.execute(update(posts).where(posts.c.id.in_(found)).values(revision=revision))
    return previous
