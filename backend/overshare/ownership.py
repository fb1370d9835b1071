"""An account is fetched only when it is the user's own, so that this is no tool for profiling others."""

import re
import secrets
import threading
from contextlib import closing
from dataclasses import dataclass

from overshare.post import Account
from overshare.sources import SourceError, bluesky, mastodon
from overshare.sources.remote import Feed, Remote
from overshare.storage.accounts import follow, followed_accounts, load_account, signed_in_accounts
from overshare.storage.database import Store

CODE = re.compile(r"\s*overshare-[0-9a-f]{8}")


@dataclass(frozen=True)
class Claim:
    """Either the id of the account, now followed, or the code that has to show in its bio first."""

    account: Account
    account_id: int | None = None
    code: str | None = None


def open_feed(remote: Remote, handle: str) -> Feed:
    """Looks up the profile, and nothing else, of a handle or a profile's address."""
    handle = handle.strip().strip("\u202a\u202c")  # Copying a handle from Bluesky brings direction marks.
    if match := mastodon.HANDLE.fullmatch(handle) or mastodon.PROFILE_URL.fullmatch(handle):
        return mastodon.MastodonFeed(remote, match["name"], match["host"])
    if match := bluesky.HANDLE.fullmatch(handle):
        return bluesky.BlueskyFeed(remote, match["actor"])
    message = "Give a Bluesky handle such as name.bsky.social, or a Mastodon one such as @name@mastodon.social."
    raise SourceError(f"{message} For X, scan from the extension or import your archive.", code="bad_handle")


class Ownership:
    """Codes are random, kept in memory, and good for one account, once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._codes: dict[Account, str] = {}
        self._lock = threading.Lock()

    def claim(self, handle: str) -> Claim:
        with closing(Remote(attempts=1)) as remote:
            profile = open_feed(remote, handle).profile
        account = profile.account
        with self._lock:
            code = self._codes.setdefault(account, f"overshare-{secrets.token_hex(4)}")
            if code not in profile.bio and not self._is_proven(account):
                return Claim(account, code=code)
            del self._codes[account]
        return Claim(account, account_id=follow(self._store, account))

    def _is_proven(self, account: Account) -> bool:
        followed = followed_accounts(self._store)
        with self._store.read() as db:
            proven = [load_account(db, account_id) for account_id in followed]
        proven += signed_in_accounts(self._store)
        return (account.platform, account.remote_id) in {(other.platform, other.remote_id) for other in proven}
