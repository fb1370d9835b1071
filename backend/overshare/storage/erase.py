"""Erases posts so that their text leaves the disk, and nothing in the background brings it back."""

from sqlalchemy import Connection, delete, insert, select, update

from overshare.post import Account
from overshare.storage.accounts import ANY_NEW_ACCOUNT, digest, load_account
from overshare.storage.database import Store, next_revision
from overshare.storage.tables import accounts, erasures, metadata, scans, sign_ins, state


def erase_account(store: Store, account_id: int) -> None:
    with store.write() as db:
        if db.scalar(select(accounts.c.id).filter_by(id=account_id)):
            account = load_account(db, account_id)
            db.execute(delete(accounts).filter_by(id=account_id))
            db.execute(delete(sign_ins).filter_by(platform=account.platform, remote_id=account.remote_id))
            # An archive's file name can hold the handle, and a failed import belongs to no account.
            db.execute(delete(scans).filter_by(account_id=None, kind="import"))
            # Any account that the extension meets later could be the unidentified one.
            _record(db, [digest(account) if account.identified else ANY_NEW_ACCOUNT])
    store.scrub()


def erase_everything(store: Store) -> None:
    with store.write() as db:
        known = [
            Account(*row)
            for table in (accounts, sign_ins)
            for row in db.execute(select(*table.c["platform", "remote_id", "handle"]))
        ]
        for table in reversed(metadata.sorted_tables):
            if table not in (state, erasures):
                db.execute(delete(table))
        _record(db, [ANY_NEW_ACCOUNT, *(digest(account) for account in known if account.identified)])
    store.scrub()


def _record(db: Connection, digests: list[str]) -> None:
    db.execute(insert(erasures).prefix_with("OR IGNORE"), [{"digest": value} for value in digests])
    next_revision(db, removal=True)
    db.execute(update(state).values(needs_scrub=True))  # A crash from here on is finished at the next start.
