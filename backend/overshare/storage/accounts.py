"""The accounts whose posts are stored."""

import hashlib
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from overshare.post import Account
from overshare.storage.database import Store, next_revision
from overshare.storage.errors import ErasedError
from overshare.storage.tables import accounts, deletions, erasures, posts, scans, sign_ins

ANY_NEW_ACCOUNT = "*"


def digest(account: Account) -> str:
    return hashlib.sha256(f"{account.platform}:{account.remote_id}".encode()).hexdigest()


def open_account(db: Connection, account: Account, *, by_user: bool) -> int:
    """Find or create an account. Only the user's own action brings an erased one back."""
    identity = {"platform": account.platform, "remote_id": account.remote_id}
    if row := db.execute(select(accounts.c.id, accounts.c.handle).filter_by(**identity)).first():
        if account.handle and account.handle != row.handle:
            db.execute(update(accounts).filter_by(id=row.id).values(handle=account.handle))
        return int(row.id)
    if by_user:
        db.execute(delete(erasures).filter_by(digest=digest(account)))
    elif db.scalar(select(erasures).where(erasures.c.digest.in_([digest(account), ANY_NEW_ACCOUNT]))):
        raise ErasedError
    return db.execute(insert(accounts).values(handle=account.handle, **identity)).lastrowid


def load_account(db: Connection, account_id: int) -> Account:
    row = db.execute(select(accounts).filter_by(id=account_id)).first()
    if row is None:
        raise ErasedError
    return Account(row.platform, row.remote_id, row.handle)


def merge_accounts(db: Connection, source_id: int, target_id: int) -> None:
    """Fold an unidentified account into the one that it turned out to be."""
    next_revision(db, removal=True)
    for table in (posts, deletions, scans):
        db.execute(update(table).filter_by(account_id=source_id).values(account_id=target_id))
    db.execute(delete(accounts).filter_by(id=source_id))


def list_accounts(db: Connection) -> list[dict[str, Any]]:
    """Each account with its number of posts and the newest of them."""
    own = (posts.c.account_id == accounts.c.id, posts.c.kind == "post")
    newest = select(posts).where(*own).order_by(posts.c.created_at.desc()).limit(1)
    query = select(
        *accounts.c["id", "platform", "remote_id", "handle", "followed"],
        select(func.count()).where(*own).scalar_subquery().label("posts"),
        newest.with_only_columns(posts.c.remote_id).scalar_subquery().label("last_post_id"),
        newest.with_only_columns(posts.c.created_at).scalar_subquery().label("last_post_at"),
    )
    return [dict(row) for row in db.execute(query.order_by(accounts.c.id)).mappings()]


def follow(store: Store, account: Account) -> int:
    """Have every rescan fetch an account that the user has proved to be theirs."""
    with store.write() as db:
        account_id = open_account(db, account, by_user=True)
        db.execute(update(accounts).filter_by(id=account_id).values(followed=True))
    return account_id


def followed_accounts(store: Store) -> list[int]:
    with store.read() as db:
        return list(db.scalars(select(accounts.c.id).where(accounts.c.followed)))


def record_sign_in(store: Store, account: Account) -> None:
    with store.write() as db:
        row = {"platform": account.platform, "remote_id": account.remote_id, "handle": account.handle}
        db.execute(insert(sign_ins).prefix_with("OR REPLACE").values(row))


def signed_in_accounts(store: Store) -> list[Account]:
    with store.read() as db:
        return [Account(*row) for row in db.execute(select(sign_ins))]
