"""The one shape that every source of posts yields."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

type Platform = Literal["x", "bluesky", "mastodon", "file"]
type ProfileField = Literal["name", "bio", "location"]

UNIDENTIFIED = "unidentified:"  # Starts the id of an account whose source does not give one.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace half an emoji, which JSON can hold and UTF-8 cannot."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


@dataclass(frozen=True, slots=True)
class Account:
    platform: Platform
    remote_id: str
    handle: str

    @property
    def identified(self) -> bool:
        return self.platform != "file" and not self.remote_id.startswith(UNIDENTIFIED)


@dataclass(slots=True)
class Post:
    """A post, or a field of a profile. Times are seconds since 1970, UTC."""

    account: Account
    key: str  # The same by every route that reaches the post, and unique across accounts.
    text: str
    remote_id: str | None = None
    created_at: int | None = None
    url: str | None = None
    kind: Literal["post"] | ProfileField = "post"
    version: int = 0  # Rises with each edit.
    other_keys: tuple[str, ...] = ()  # Those of its other versions, where an edit gets a new id.
    truncated: bool = False
    has_media: bool = False
    place: str | None = None  # The geotag: a name, coordinates or both.

    def __post_init__(self) -> None:
        self.text = storable(self.text)
        self.place = storable(self.place) if self.place else None
        is_web_address = self.url and self.url.lower().startswith(("https://", "http://"))
        self.url = storable(self.url) if self.url and is_web_address else None

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.other_keys)


@dataclass(frozen=True, slots=True)
class Deletion:
    """The site says that a post is gone."""

    account: Account
    key: str


@dataclass(frozen=True, slots=True)
class Damaged:
    """A row that could not be read. Neither field quotes the post."""

    where: str
    why: str


type Item = Post | Deletion | Damaged


def profile_posts(account: Account, fields: Mapping[ProfileField, str | None], url: str) -> list[Post]:
    """The fields of a profile as posts, of which the latest sighting wins."""
    prefix, now = f"{account.platform}:profile:{account.remote_id}", int(time.time())
    return [
        Post(account, f"{prefix}:{kind}", text, created_at=now, url=url, kind=kind, version=now)
        for kind, text in fields.items()
        if text is not None
    ]
