"""Bluesky, from its public API."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from overshare.post import Account, Post
from overshare.sources.dates import Time
from overshare.sources.json_rows import convert_rows
from overshare.sources.remote import HOST_PATTERN, Page, Profile, Remote

API = "https://public.api.bsky.app/xrpc"
DID_PATTERN = r"did:[a-z]+:[A-Za-z0-9._:%-]{1,200}"
HANDLE = re.compile(rf"(?:@|https://bsky\.app/profile/)?(?P<actor>{DID_PATTERN}|{HOST_PATTERN})/?")
PAGE_SIZE = 100


class _Profile(BaseModel):
    did: Annotated[str, Field(pattern=f"^{DID_PATTERN}$")]
    handle: Annotated[str, Field(max_length=253)]
    displayName: str = ""
    description: str = ""
    postsCount: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class _Feed(BaseModel):
    feed: list[Any]
    cursor: Annotated[str, Field(max_length=1000)] | None = None


class _Described(BaseModel):
    alt: str = ""


class _Media(_Described):
    images: list[_Described] = []
    video: Any = None


class _Entry(BaseModel):
    uri: str = Field(validation_alias=AliasPath("post", "uri"), pattern=r"^at://[!-~]+/[A-Za-z0-9._:~-]+$")
    author: str = Field(validation_alias=AliasPath("post", "author", "did"))
    text: str = Field(validation_alias=AliasPath("post", "record", "text"))
    created_at: Time = Field(validation_alias=AliasPath("post", "record", "createdAt"))
    media: _Media = Field(
        _Media(),
        validation_alias=AliasChoices(
            AliasPath("post", "record", "embed", "media"), AliasPath("post", "record", "embed")
        ),
    )
    reason: str = Field("", validation_alias=AliasPath("reason", "$type"))


class BlueskyFeed:
    def __init__(self, remote: Remote, actor: str) -> None:
        self._remote = remote
        missing = f"Bluesky has no account named {actor}."
        found = remote.get(_Profile, f"{API}/app.bsky.actor.getProfile", {"actor": actor}, missing=missing)
        account = Account("bluesky", found.did, found.handle)
        url = f"https://bsky.app/profile/{found.did}"
        self.profile = Profile(account, found.displayName, found.description, url, found.postsCount)

    def page(self, cursor: str | None) -> Page:
        query = {"actor": self.profile.account.remote_id, "limit": str(PAGE_SIZE)}
        answer = self._remote.get(
            _Feed, f"{API}/app.bsky.feed.getAuthorFeed", query | ({"cursor": cursor} if cursor else {})
        )
        return Page(list(convert_rows(answer.feed, self._from_entry, "A page of posts, item")), answer.cursor)

    def _from_entry(self, row: Any) -> Iterator[Post]:
        entry = _Entry.model_validate(row)
        account = self.profile.account
        if entry.author == account.remote_id and not entry.reason.endswith("#reasonRepost"):
            parts = [entry.text, entry.media.alt, *(image.alt for image in entry.media.images)]
            yield Post(
                account,
                f"bluesky:{entry.uri}",
                "\n\n".join(part for part in parts if part),
                remote_id=entry.uri,
                created_at=entry.created_at,
                url=f"{self.profile.url}/post/{entry.uri.rpartition('/')[2]}",
                has_media=bool(entry.media.images or entry.media.video),
            )
