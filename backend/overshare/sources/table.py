"""Posts from CSV, JSON Lines and plain text, where ids and dates may be missing or mangled."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from overshare.post import Account, Damaged, Item, Post, storable
from overshare.sources import SourceError, x
from overshare.sources.dates import DateOrder, DateSurvey, parse_time
from overshare.sources.limits import MAX_TABLE_ROWS
from overshare.sources.members import Member
from overshare.sources.table_rows import Row, csv_rows

UNNAMED = Account("file", "", "Imported files")
_SPREADSHEET_DIGITS = 15
_ENDS_IN_ZEROS = re.compile(rf"\d{{{_SPREADSHEET_DIGITS}}}0+")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+?\d+", re.IGNORECASE)
_NO_VALUE = {"", "-", "n/a", "na", "nan", "nat", "none", "null", "#n/a"}

type RowReader = Callable[[Member], Iterator[Row | Damaged]]


@dataclass(frozen=True)
class TableOptions:
    account: Account | None = None  # For rows that name none.
    dates: DateOrder | None = None


def named_account(name: str) -> Account:
    name = storable(name).strip().removeprefix("@")[:100]
    return Account("file", name.casefold(), name)


def read_csv(member: Member, options: TableOptions) -> Iterator[Item]:
    return read_table(member, csv_rows, options)


def read_table(member: Member, rows: RowReader, options: TableOptions) -> Iterator[Item]:
    # A first pass learns how the file writes dates and ids, and a file that it refuses stores nothing.
    dates, ids = DateSurvey(), _IdSurvey()
    for count, row in enumerate(rows(member), start=1):
        if count > MAX_TABLE_ROWS:
            raise SourceError(f"{member.name} has more than {MAX_TABLE_ROWS:,} rows. Split it.", code="too_large")
        if isinstance(row, Row):
            dates.add(row.where, row.fields.get("date", ""))
            ids.add(_written_id(row.fields))
    table = _Table(options.account, options.dates or dates.order(), ids)
    for row in rows(member):
        yield from [row] if isinstance(row, Damaged) else table.read(row)


def _written_id(fields: dict[str, str]) -> str:
    # Spreadsheets add an apostrophe to keep digits, and a decimal point when they do not.
    return fields.get("x_id", fields.get("id", "")).removeprefix("'").removesuffix(".0")[:200]


class _IdSurvey:
    """A spreadsheet turns every digit after the 15th to zero, but one real id in a hundred ends that way too."""

    def __init__(self) -> None:
        self._exact = 0
        self._ending_in_zeros: Counter[str] = Counter()

    def add(self, post_id: str) -> None:
        if _ENDS_IN_ZEROS.fullmatch(post_id):
            self._ending_in_zeros[post_id] += 1
        elif len(post_id) > _SPREADSHEET_DIGITS and post_id.isdigit():
            self._exact += 1

    def is_rounded(self, post_id: str) -> bool:
        if copies := self._ending_in_zeros[post_id]:
            return copies > 1 or len(self._ending_in_zeros) >= self._exact
        return _SCIENTIFIC.fullmatch(post_id) is not None


class _Table:
    def __init__(self, account: Account | None, order: DateOrder | None, ids: _IdSurvey) -> None:
        self._account = account
        self._order = order
        self._ids = ids
        self._unidentified: Account | None = None
        self._copies: Counter[bytes] = Counter()

    def read(self, row: Row) -> Iterator[Item]:
        text = row.fields["text"]
        fields = {name: value for name, value in row.fields.items() if value.lower() not in _NO_VALUE}
        is_repost = "repost" in fields if "repost" in row.fields else text.startswith(x.REPOST_PREFIX)
        if is_repost or not text:
            return
        try:
            created_at = parse_time(fields["date"], self._order) if "date" in fields else None
        except ValueError:
            created_at = None
            yield Damaged(row.where, "its date is not valid, so the post was stored without one")
        yield self._post(x.unescape(text) if "x_id" in fields else text, created_at, fields)

    def _post(self, text: str, created_at: int | None, fields: dict[str, str]) -> Post:
        account = named_account(fields["account"]) if "account" in fields else self._account
        post_id = _written_id(fields)
        if self._ids.is_rounded(post_id):
            post_id = ""
        is_numeric = re.fullmatch(x.ID_PATTERN, post_id) is not None

        # A "url" that disagrees with the id is a link in the post, to someone else's.
        link = x.POST_URL.match(fields.get("url", ""))
        if link and post_id in ("", link[2]):
            return x.x_post(self._x_account(account, link[1], link[2]), link[2], text, created_at)
        if is_numeric and "x_id" in fields:
            return x.x_post(self._x_account(account, None, post_id), post_id, text, created_at)

        if is_numeric and len(post_id) >= _SPREADSHEET_DIGITS and account is None:
            key, version = x.post_key(post_id), int(post_id)  # So long an id is no row number: it is one post's.
        else:
            key, version = self._content_key(account or UNNAMED, post_id, text, created_at), 0
        return Post(account or UNNAMED, key, text, post_id or None, created_at, fields.get("url"), version=version)

    def _x_account(self, account: Account | None, handle: str | None, post_id: str) -> Account:
        if account and account.platform == "x":
            return account
        if handle:
            return x.unidentified_account(f"@{handle.lower()}", handle)
        self._unidentified = self._unidentified or x.unidentified_account(post_id)
        return account or self._unidentified

    def _content_key(self, account: Account, post_id: str, text: str, created_at: int | None) -> str:
        """Equal for the same row of a file imported twice, and for no two different posts."""
        minute = (created_at or 0) // 60  # Saving from a spreadsheet drops the seconds.
        identity = "\0".join((account.remote_id, post_id, str(minute), *unicodedata.normalize("NFC", text).split()))
        digest = hashlib.blake2b(identity.encode(), digest_size=16).digest()
        if not post_id:
            self._copies[digest] += 1
        return f"file:{digest.hex()}:{self._copies[digest]}"
