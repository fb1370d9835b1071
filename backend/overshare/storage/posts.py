"""Stores posts so that each is one row, however many routes, copies and edits reach it."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Connection, Row, bindparam, delete, insert, select, update

from overshare.post import Account, Deletion, Post
from overshare.storage.accounts import load_account, merge_accounts, open_account
from overshare.storage.database import next_revision
from overshare.storage.tables import aliases, decisions, deletions, posts, verdicts

_STORED = posts.c["id", "account_id", "version", "truncated", "text", "place", "has_media", "created_at", "url"]
_KEYS: BindParameter[str] = bindparam("keys", expanding=True)
_BY_KEY = select(posts.c.key, *_STORED).where(posts.c.key.in_(_KEYS))
_BY_ALIAS = select(aliases.c.key, *_STORED).join_from(aliases, posts).where(aliases.c.key.in_(_KEYS))


class Saved(NamedTuple):
    id: int
    is_new: bool


class PostWriter:
    """Writes the batches of one scan, or of one capture when `scan_id` is None."""

    def __init__(self, scan_id: int | None, *, by_user: bool) -> None:
        self._scan_id = scan_id
        self._by_user = by_user
        self._account_ids: dict[Account, int] = {}

    def account_id(self, db: Connection, account: Account) -> int:
        if account not in self._account_ids:
            self._account_ids[account] = open_account(db, account, by_user=self._by_user)
        return self._account_ids[account]

    def save(self, db: Connection, batch: Sequence[Post]) -> dict[str, Saved]:
        """Gives each post's row by its key, leaving out any that another account holds."""
        for account_id in set(self._account_ids.values()):
            load_account(db, account_id)  # Raises if it was erased since the last batch.
        stored = _find(db, (key for post in batch for key in post.keys))
        taken = set(stored)
        fresh: list[Post] = []
        repeats: list[Post] = []
        for post in batch:
            (fresh if taken.isdisjoint(post.keys) else repeats).append(post)
            taken.update(post.keys)

        saved = self._insert(db, fresh) if fresh else {}
        if fresh and repeats:
            stored = _find(db, (key for post in repeats for key in post.keys))
        has_written = False  # From then on, the rows looked up together may be stale.
        for post in repeats:
            if has_written:
                stored = _find(db, post.keys)
            if self._reconcile(db, post, stored):
                has_written = True
                stored = _find(db, post.keys)
            if (row := stored.get(post.key)) and self._may_see(db, post.account, row):
                saved.setdefault(post.key, Saved(row.id, is_new=False))
        _apply_deletions(db, taken)
        return saved

    def delete(self, db: Connection, gone: Sequence[Deletion]) -> None:
        now = int(time.time())
        rows = [{"key": item.key, "account_id": self.account_id(db, item.account), "deleted_at": now} for item in gone]
        if rows:
            db.execute(insert(deletions).prefix_with("OR IGNORE"), rows)
            _apply_deletions(db, [item.key for item in gone])

    def _insert(self, db: Connection, fresh: list[Post]) -> dict[str, Saved]:
        revision = next_revision(db)
        shared = {"added_at": int(time.time()), "scan_id": self._scan_id, "unseen": not self._by_user}
        rows = [
            {"account_id": self.account_id(db, post.account), "revision": revision, **shared, **_columns(post)}
            for post in fresh
        ]
        db.execute(insert(posts), rows)
        ids = {row.key: row.id for row in db.execute(select(*posts.c["key", "id"]).filter_by(revision=revision))}
        if other_keys := [{"key": key, "post_id": ids[post.key]} for post in fresh for key in post.other_keys]:
            db.execute(insert(aliases), other_keys)
        return {key: Saved(post_id, is_new=True) for key, post_id in ids.items()}

    def _reconcile(self, db: Connection, post: Post, stored: dict[str, Row[Any]]) -> bool:
        """Fold another sighting into the stored post. Says whether anything was written."""
        rows = {row.id: row for key in post.keys if (row := stored.get(key))}
        if not rows:
            return False
        row = max(rows.values(), key=_rank)
        moved = row.account_id != self.account_id(db, post.account) and self._settle_owner(db, post.account, row)
        if not moved and not self._may_see(db, post.account, row):
            return False
        changes = _improvements(post, row)
        if not changes and len(rows) == 1 and all(key in stored for key in post.keys):
            return moved

        # Versions stored apart, before anything said that they were one post.
        for other_id in rows.keys() - {row.id}:
            was_deleted = select(decisions).filter_by(post_id=other_id, decision="deleted")
            if deletion := db.execute(was_deleted).first():
                db.execute(insert(decisions).prefix_with("OR REPLACE").values({**deletion._mapping, "post_id": row.id}))
            db.execute(update(aliases).filter_by(post_id=other_id).values(post_id=row.id))
            db.execute(delete(posts).filter_by(id=other_id))
        every_key = {*post.keys, db.execute(select(posts.c.key).filter_by(id=row.id)).scalar_one()}
        db.execute(insert(aliases).prefix_with("OR REPLACE"), [{"key": key, "post_id": row.id} for key in every_key])

        if "text" in changes or "place" in changes:
            db.execute(delete(verdicts).filter_by(post_id=row.id))
        if "text" in changes and "version" in changes:
            # The user judged other words. A profile field can be written again after its deletion.
            outdated = ["fine", "wrong"] if post.kind == "post" else ["fine", "wrong", "deleted"]
            db.execute(delete(decisions).filter_by(post_id=row.id).where(decisions.c.decision.in_(outdated)))
            changes["unseen"] = not self._by_user
        revision = next_revision(db, removal=len(rows) > 1)
        db.execute(update(posts).filter_by(id=row.id).values(revision=revision, **changes))
        return True

    def _may_see(self, db: Connection, account: Account, row: Row[Any]) -> bool:
        return not account.identified or row.account_id == self.account_id(db, account)

    def _settle_owner(self, db: Connection, account: Account, row: Row[Any]) -> bool:
        """A shared post tells whose an unidentified file is. Identified accounts never mix."""
        owner = load_account(db, row.account_id)
        own_id = self.account_id(db, account)
        if account.platform == "file" or (account.identified and owner.identified):
            return False
        if owner.platform == "file":
            db.execute(update(posts).filter_by(id=row.id).values(account_id=own_id, revision=next_revision(db)))
        elif account.identified:
            merge_accounts(db, row.account_id, own_id)
        else:
            merge_accounts(db, own_id, row.account_id)
            self._account_ids[account] = row.account_id
        return True


def count_into_scan(db: Connection, scan_id: int, post_ids: Iterable[int]) -> int:
    """How many of these posts the scan has not met before."""
    first_met = update(posts).where(posts.c.id.in_(post_ids), posts.c.last_scan_id.is_distinct_from(scan_id))
    return db.execute(first_met.values(last_scan_id=scan_id)).rowcount


def _find(db: Connection, keys: Iterable[str]) -> dict[str, Row[Any]]:
    wanted = {"keys": list(set(keys))}
    return {row.key: row for query in (_BY_ALIAS, _BY_KEY) for row in db.execute(query, wanted)}


def _columns(post: Post) -> dict[str, Any]:
    return {
        "key": post.key,
        "remote_id": post.remote_id,
        "kind": post.kind,
        "created_at": post.created_at,
        "version": post.version,
        "truncated": post.truncated,
        "has_media": post.has_media,
        "url": post.url,
        "place": post.place,
        "text": post.text,
    }


def _rank(copy: Post | Row[Any]) -> tuple[int, bool, int]:
    """A newer version beats an older one, and within a version the whole text beats a part."""
    return copy.version, not copy.truncated, len(copy.text)


def _improvements(post: Post, row: Row[Any]) -> dict[str, Any]:
    """The columns that this sighting knows better than the stored row."""
    if post.version < row.version:
        return {}
    if post.kind != "post":
        is_rewritten = post.text != row.text
        return {"text": post.text, "version": post.version, "created_at": post.created_at} if is_rewritten else {}
    offered = _columns(post)
    names = [name for name in ("created_at", "url", "place", "has_media") if not getattr(row, name)]
    if _rank(post) > _rank(row):
        names += ["text", "truncated", "version"]
    changes = {name: offered[name] for name in names if offered[name] not in (None, getattr(row, name))}
    if "version" in changes:
        changes |= {name: offered[name] for name in ("key", "remote_id", "url", "created_at") if offered[name]}
    return changes


def _apply_deletions(db: Connection, keys: Iterable[str]) -> None:
    """Turn the site's deletions into decisions, for those of these posts that are stored."""
    waiting = db.execute(select(deletions).where(deletions.c.key.in_(_KEYS)), {"keys": list(keys)}).all()
    stored = _find(db, (deletion.key for deletion in waiting)) if waiting else {}
    for deletion in waiting:
        if not (row := stored.get(deletion.key)):
            continue
        if not db.scalar(select(decisions).filter_by(post_id=row.id, decision="deleted")):
            decision = {"post_id": row.id, "decision": "deleted", "decided_at": deletion.deleted_at}
            db.execute(insert(decisions).prefix_with("OR REPLACE").values(decision))
            db.execute(update(posts).filter_by(id=row.id).values(revision=next_revision(db)))
        db.execute(delete(deletions).filter_by(key=deletion.key))
