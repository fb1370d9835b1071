"""Mastodon, from an export or from an instance's public API. Both routes give a post the same key."""

import html
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from overshare.post import Account, Item, Post, storable
from overshare.sources import SourceError
from overshare.sources.dates import Time
from overshare.sources.json_rows import convert_rows, read_array
from overshare.sources.members import Member
from overshare.sources.remote import HOST_PATTERN, Page, Profile, Remote

OUTBOX_OPENING = re.compile(r'"orderedItems"\s*:\s*\[\s*')
HANDLE = re.compile(rf"@?(?P<name>[\w.-]+)@(?P<host>{HOST_PATTERN})", re.ASCII)
PROFILE_URL = re.compile(rf"https://(?P<host>{HOST_PATTERN})/@(?P<name>[\w.-]+)/?", re.ASCII)
PAGE_SIZE = 40

_POST_URL = r"^https?://([A-Za-z0-9.:-]+)/(?:@|users/)([A-Za-z0-9_.-]+)/(?:statuses/|updates/)?([A-Za-z0-9]+)$"
_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_BREAK = re.compile(r"<br\s*/?>|</li>|(</p>|</blockquote>)", re.IGNORECASE)
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z0-9]+$")]


def mastodon_account(name: str, host: str) -> Account:
    address = f"{name}@{host}"
    return Account("mastodon", address.lower(), address)


def _plain(markup: str) -> str:
    import nh3  # Here, so that only those with a Mastodon account hold it in memory.

    with_breaks = _BREAK.sub(lambda match: "\n\n" if match[1] else "\n", storable(markup))
    return html.unescape(nh3.clean(with_breaks, tags=set())).strip()


def _post(account: Account, post_id: str, parts: list[str | None], **details: Any) -> Post:
    """The content warning, poll choices and picture descriptions are as public as the words."""
    name, _, host = account.handle.partition("@")
    text = "\n\n".join(part for part in parts if part)
    url = f"https://{host}/@{name}/{post_id}"
    return Post(account, f"mastodon:{host.lower()}:{post_id}", text, post_id, url=url, **details)


class _Labelled(BaseModel):
    name: str | None = None
    title: str | None = None
    description: str | None = None


class _Note(BaseModel):
    url: Annotated[str, Field(pattern=_POST_URL)]
    published: Time
    updated: Time | None = None
    summary: str | None = None
    content: str
    to: list[str] | str = []
    cc: list[str] | str = []
    attachment: list[_Labelled] = []
    oneOf: list[_Labelled] = []
    anyOf: list[_Labelled] = []


class _Activity(BaseModel):
    type: Literal["Create", "Announce"]
    object: Any = None


def read_outbox(member: Member) -> Iterator[Item]:
    return read_array(member, OUTBOX_OPENING, _from_activity)


def _from_activity(row: Any) -> Iterator[Post]:
    activity = _Activity.model_validate(row)
    if activity.type == "Announce":
        return
    note = _Note.model_validate(activity.object)
    audience = [address for field in (note.to, note.cc) for address in ([field] if isinstance(field, str) else field)]
    link = re.match(_POST_URL, note.url)
    if link and any(address in _PUBLIC for address in audience):
        labels = [item.name for item in (*note.oneOf, *note.anyOf, *note.attachment)]
        yield _post(
            mastodon_account(link[2], link[1]),
            link[3],
            [note.summary, _plain(note.content), *labels],
            created_at=note.published,
            version=note.updated or 0,
            has_media=bool(note.attachment),
        )


class _Profile(BaseModel):
    id: Identifier
    acct: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$")]  # An "@" would mean another server's user.
    display_name: str = ""
    note: str = ""
    statuses_count: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class _Poll(BaseModel):
    options: list[_Labelled]


class _Status(BaseModel):
    id: Identifier
    created_at: Time
    edited_at: Time | None = None
    spoiler_text: str = ""
    content: str
    reblog: Any = None
    poll: _Poll | None = None
    media_attachments: list[_Labelled] = []


class MastodonFeed:
    def __init__(self, remote: Remote, name: str, host: str) -> None:
        self._remote = remote
        self._api = f"https://{host}/api/v1/accounts"
        missing = f"{host} has no account named {name}. If its address differs from your handle, paste your profile's."
        found = remote.get(_Profile, f"{self._api}/lookup", {"acct": name}, missing=missing)
        if found.acct.lower() != name.lower():
            raise SourceError(missing)
        self._id = found.id
        self.profile = Profile(
            mastodon_account(found.acct, host.lower()),
            found.display_name,
            _plain(found.note),
            f"https://{host}/@{found.acct}",
            found.statuses_count,
        )

    def page(self, cursor: str | None) -> Page:
        # Asking by `max_id`, as the Link header does, keeps every request on the account's own server.
        query = {"limit": str(PAGE_SIZE), "exclude_reblogs": "true"} | ({"max_id": cursor} if cursor else {})
        rows = self._remote.get(list[dict[str, Any]], f"{self._api}/{self._id}/statuses", query)
        items = list(convert_rows(rows, self._from_status, "A page of posts, item"))
        return Page(items, storable(str(rows[-1].get("id"))) if rows else None)

    def _from_status(self, row: Any) -> Iterator[Post]:
        status = _Status.model_validate(row)
        if not status.reblog:
            choices = [option.title for option in status.poll.options] if status.poll else []
            descriptions = [media.description for media in status.media_attachments]
            yield _post(
                self.profile.account,
                status.id,
                [status.spoiler_text, _plain(status.content), *choices, *descriptions],
                created_at=status.created_at,
                version=status.edited_at or 0,
                has_media=bool(status.media_attachments),
            )
