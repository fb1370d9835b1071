"""X's archives, from Grailbird to today. They are JSON behind an assignment, and are never executed."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from overshare.post import Account, Damaged, Deletion, Item, Post
from overshare.sources import x
from overshare.sources.json_rows import read_array
from overshare.sources.limits import MAX_IN_MEMORY_BYTES, MAX_ROW_CHARACTERS, check_size
from overshare.sources.members import Member
from overshare.sources.table import TableOptions, read_csv
from overshare.sources.x_rows import Note, Owner, Tweet

# An allow-list, so that direct messages are never opened. The groups name each file's role.
MEMBER = re.compile(
    r"""(?P<root>(?:.*/)??)(?:data/)?(?:
        (?:(?P<posts>tweets?|community-tweets?|js/tweets/\d{4}_\d\d)
          |(?P<notes>note-tweets?)
          |(?P<deleted>deleted-tweets?)
          |(?P<owner>account|js/user_details)
        )(?:-part\d+)?(?:\ ?\(\d+\))?\.js
        |(?P<table>tweets\.csv))""",
    re.VERBOSE | re.IGNORECASE,
)
POSTS_ASSIGNMENT = re.compile(r"\s*(window\.YTD\.(community_)?tweets?\.part|Grailbird\.data\.tweets_)")
COMPANIONS = ("account.js", "note-tweet.js", "data/js/user_details.js")

_OPENING = re.compile(r"\A[^\[]{0,200}\[\s*")
_NOT_IN_BOTH = re.compile(r"^(?:@\w+\s+)+|https?://\S+|[…\s]")


def role(path: str) -> str | None:
    match = MEMBER.fullmatch(path)
    return match.lastgroup if match else None


class XArchive:
    """The files of one account. One with an unfamiliar name is taken to hold posts."""

    def __init__(self, members: Sequence[Member], options: TableOptions) -> None:
        self._files: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            self._files[role(member.path) or "posts"].append(member)
        self._options = options
        self._account: Account | None = None
        self._notes: dict[int, list[str]] = defaultdict(list)

    def read(self) -> Iterator[Item]:
        for member in self._files["owner"]:
            yield from self._read_owner(member)
        check_size(sum(member.size for member in self._files["notes"]), MAX_IN_MEMORY_BYTES)
        for name, convert in (("notes", self._note), ("posts", self._post), ("deleted", self._deletion)):
            for member in self._files[name]:
                yield from read_array(member, _OPENING, convert)
        for member in self._files["table"]:
            yield from read_csv(member, TableOptions(self._account or self._options.account, self._options.dates))

    def _read_owner(self, member: Member) -> Iterator[Damaged]:
        with member.text() as text:
            assigned = text.read(MAX_ROW_CHARACTERS).partition("=")[2].strip().removesuffix(";")
        try:
            details = json.loads(assigned)
            self._account = Owner.model_validate(details[0] if isinstance(details, list) else details).account
        except ValueError, IndexError, RecursionError:
            yield Damaged(member.name, "it does not say whose archive this is")

    def _note(self, row: Any) -> list[Item]:
        note = Note.model_validate(row)
        self._notes[note.created_at].append(note.text)
        return []

    def _post(self, row: Any) -> Iterator[Post]:
        tweet = Tweet.model_validate(row)
        if tweet.is_repost:
            return
        text = x.unescape(tweet.text)
        whole = self._whole_text(text, tweet.created_at)
        yield x.x_post(
            self._owner_of(tweet),
            tweet.id,
            whole or text,
            tweet.created_at,
            edit_ids=tweet.edit_ids,
            truncated=tweet.truncated and not whole,
            has_media=bool(tweet.media),
            place=tweet.place,
        )

    def _deletion(self, row: Any) -> Iterator[Deletion]:
        tweet = Tweet.model_validate(row)
        if not tweet.is_repost:
            yield Deletion(self._owner_of(tweet), x.post_key(tweet.id))

    def _owner_of(self, tweet: Tweet) -> Account:
        if self._account is None:
            self._account = tweet.user.account if tweet.user else x.unidentified_account(tweet.id)
        return self._account

    def _whole_text(self, cut_text: str, created_at: int) -> str | None:
        """A long post's note has no id in common with it, and a thread's notes share one second."""
        notes = [note for second in (0, -1, 1) for note in self._notes.get(created_at + second, ())]
        start = _NOT_IN_BOTH.sub("", cut_text) if notes else ""
        return next((note for note in notes if start and _NOT_IN_BOTH.sub("", note).startswith(start)), None)
