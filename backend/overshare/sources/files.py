"""Works out what a file, folder or zip is, and which of its members hold posts."""

import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from grha.verdict import MAX_TEXT_LENGTH
from overshare.post import Damaged, Item, Post
from overshare.sources import SourceError, mastodon, members, table_rows, x_archive
from overshare.sources.limits import check_size
from overshare.sources.members import Member
from overshare.sources.table import RowReader, TableOptions, read_table

EXPECTED = (
    "Expected an X archive (a zip, its folder or tweets.js), a Mastodon export (a zip or outbox.json), "
    "or posts as CSV, JSON Lines or plain text."
)
_TABLES: dict[str, RowReader] = {
    ".csv": table_rows.csv_rows,
    ".tsv": table_rows.csv_rows,
    ".jsonl": table_rows.json_lines_rows,
    ".ndjson": table_rows.json_lines_rows,
}
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_PRIVATE = re.compile(r"direct[-_ ]?messages?|^messages\.", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(```\w*\s*)?(\[\s*[{"]|\{\s*")')
_DAMAGE_BEFORE_GIVING_UP = 1000


def wanted(paths: Collection[str]) -> list[str]:
    """Of the files in a folder or zip, those that hold posts. No other is opened or uploaded."""
    visible = [path for path in paths if not _name(path).startswith(".") and not _PRIVATE.search(_name(path))]
    roles = {path: x_archive.role(path) for path in visible}
    if archive := [path for path in visible if roles[path] in ("posts", "table") or _name(path) == "outbox.json"]:
        return sorted({*archive, *(path for path in visible if roles[path])})
    if tables := [path for path in visible if _suffix(path) in _TABLES and path.count("/") <= 1]:
        return sorted(tables)
    raise SourceError(f"There are no posts in this folder or zip. {EXPECTED}")


def check_single(name: str) -> None:
    """Refuse by its name a lone file that should not be opened."""
    if _PRIVATE.search(name):
        raise SourceError(f"{name} looks like direct messages, which Overshare never opens.")
    if _suffix(name) in _SPREADSHEETS:
        raise SourceError(f"{name} is a spreadsheet. Save it as CSV and import that.")
    if _suffix(name) not in ("", ".js", ".json", ".txt", ".text", *_TABLES):
        raise SourceError(f"{name} is not a kind of file that holds posts. {EXPECTED}")


def read_path(path: Path, options: TableOptions) -> Iterator[Item]:
    return _checked(_read_path(path, options), path.name)


def read_upload(spool: IO[bytes], name: str, options: TableOptions, *, single: bool) -> Iterator[Item]:
    """`spool` is a zip of the files that the page sent."""
    return _checked(_read_zip(spool, options, single=single), name)


def _read_path(path: Path, options: TableOptions) -> Iterator[Item]:
    if path.is_dir():
        yield from _read_bundle(members.folder_members(path), options)
    elif not path.is_file():
        raise SourceError(f"There is no file or folder at {path}.")
    elif path.name.lower().endswith((".tar", ".tar.gz", ".tgz")):
        with tarfile.open(path) as archive:
            yield from _read_bundle(members.tar_members(archive), options)
    elif _suffix(path.name) == ".zip" or (not path.suffix and zipfile.is_zipfile(path)):
        yield from _read_zip(path, options)
    elif x_archive.role(path.name) in ("posts", "table"):
        beside = [path.parent / name for name in (path.name, *x_archive.COMPANIONS)]
        yield from _read_bundle([members.file_member(file, path.parent) for file in beside if file.is_file()], options)
    else:
        yield from _read_single(members.file_member(path, path.parent), options)


def _read_zip(file: Path | IO[bytes], options: TableOptions, *, single: bool = False) -> Iterator[Item]:
    with zipfile.ZipFile(file) as archive:
        found = list(members.zip_members(archive))
        yield from _read_single(found[0], options) if single else _read_bundle(found, options)


def _read_bundle(found: Iterable[Member], options: TableOptions) -> Iterator[Item]:
    by_path = {member.path: member for member in found}
    chosen = [by_path[path] for path in wanted(by_path)]
    check_size(sum(member.size for member in chosen))
    x_archives: dict[str, list[Member]] = defaultdict(list)
    for member in chosen:
        if match := x_archive.MEMBER.fullmatch(member.path):
            x_archives[match["root"]].append(member)
            continue
        try:
            yield from _read_single(member, options)
        except SourceError as error:
            if len(chosen) == 1 or error.code != "unreadable":
                raise
            yield Damaged("Skipped", str(error))
    for files in x_archives.values():
        yield from x_archive.XArchive(files, options).read()


def _read_single(member: Member, options: TableOptions) -> Iterator[Item]:
    check_single(member.name)
    check_size(member.size)
    suffix, head = _suffix(member.name), member.head()
    if not head.strip():
        raise SourceError(f"{member.name} is empty.")
    if x_archive.POSTS_ASSIGNMENT.match(head):
        return x_archive.XArchive([member], options).read()
    if suffix == ".js":
        raise SourceError(f"{member.name} is not the part of an archive that holds posts. {EXPECTED}")
    if suffix not in _TABLES and mastodon.OUTBOX_OPENING.search(head) and "activitystreams" in head:
        return mastodon.read_outbox(member)
    return read_table(member, _row_reader(suffix, head), options)


def _row_reader(suffix: str, head: str) -> RowReader:
    if _TABLES.get(suffix) is table_rows.csv_rows:
        return table_rows.csv_rows
    if table_rows.ARRAY_OPENING.match(head) and (suffix == ".json" or _JSON_START.match(head)):
        return table_rows.json_array_rows
    if suffix in (".json", *_TABLES) or _JSON_START.match(head):
        return table_rows.json_lines_rows
    # Excel's "Unicode Text" and "Text (tab delimited)" are tables named .txt.
    return table_rows.csv_rows if table_rows.is_header(head.partition("\n")[0]) else table_rows.text_rows


def _checked(items: Iterator[Item], name: str) -> Iterator[Item]:
    """A file that gives no posts is a failure, never a clean result."""
    damage: list[Damaged] = []
    items = map(_within_limit, items)
    try:
        for item in items:
            if not isinstance(item, Damaged):
                yield from damage
                yield item
                yield from items
                return
            damage.append(item)
            if len(damage) == _DAMAGE_BEFORE_GIVING_UP:
                break
    except members.CONTAINER_ERRORS:
        raise SourceError(f"{name} is damaged, or its download did not finish. {EXPECTED}") from None
    except OSError as error:
        raise SourceError(f"{name} could not be read: {error.strerror or 'it is damaged'}.") from None
    cause = f" ({damage[0].where}: {damage[0].why})" if damage else ""
    raise SourceError(f"{name} holds no public posts of your own{cause}. {EXPECTED}")


def _within_limit(item: Item) -> Item:
    if isinstance(item, Post) and len(item.text) > MAX_TEXT_LENGTH:
        where = f"Post {item.remote_id}" if item.remote_id else "A post"
        return Damaged(where, f"it is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
    return item


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()
