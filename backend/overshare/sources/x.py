"""What a post on X is, whether it comes from the timeline, an archive or a table."""

import re
from collections.abc import Sequence
from typing import Annotated
from xml.sax import saxutils

from pydantic import Field

from overshare.post import UNIDENTIFIED, Account, Post

ID_PATTERN = r"[1-8]?[0-9]{1,18}"  # Fits SQLite's 64-bit integers.
XId = Annotated[str, Field(pattern=f"^{ID_PATTERN}$", coerce_numbers_to_str=True)]
EditIds = Annotated[list[XId], Field(max_length=20)]
Handle = Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{0,50}$")]

POST_URL = re.compile(rf"https?://(?:\w+\.)?(?:x|twitter)\.com/(?:i/web|i|(\w+))/status(?:es)?/({ID_PATTERN})\b", re.A)
REPOST_PREFIX = "RT @"
_CUT_OFF = re.compile(r"…( https://t\.co/\w+)*$")


def post_key(post_id: str) -> str:
    return f"x:{post_id}"


def unidentified_account(clue: str, handle: str = "") -> Account:
    """Stands in until one of its posts turns up under a real account."""
    return Account("x", f"{UNIDENTIFIED}{clue}", handle)


def unescape(text: str) -> str:
    """X escapes `& < >` and nothing else, so `&copy;` in a post is what the user typed."""
    return saxutils.unescape(text)


def x_post(
    account: Account,
    post_id: str,
    text: str,
    created_at: int | None,
    *,
    edit_ids: Sequence[str] = (),
    truncated: bool = False,
    has_media: bool = False,
    place: str | None = None,
) -> Post:
    return Post(
        account,
        post_key(post_id),
        text,
        remote_id=post_id,
        created_at=created_at,
        url=f"https://x.com/{(account.platform == 'x' and account.handle) or 'i'}/status/{post_id}",
        version=int(post_id),  # Ids rise with time, and each edit gets a new one.
        other_keys=tuple(post_key(other) for other in dict.fromkeys(edit_ids) if other != post_id),
        truncated=truncated or _CUT_OFF.search(text[-150:]) is not None,
        has_media=has_media,
        place=place,
    )
