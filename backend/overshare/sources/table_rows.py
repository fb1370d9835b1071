"""Finds the rows of a CSV or JSON Lines file, and the fields in them that matter."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from overshare.encoding import AS_WINDOWS, UNDECODED
from overshare.post import Damaged, storable
from overshare.sources import SourceError
from overshare.sources.json_rows import read_array
from overshare.sources.members import Member, lines

# For each field, the column names that hold it, best first, without case, spaces or punctuation.
COLUMNS = {
    "text": "fulltext text tweettext posttext rawcontent content body message tweet post caption tweets posts",
    "x_id": "tweetid idstr",
    "id": "id postid statusid",
    "date": "createdat timestamp datetime date time published publishedat postedat posted created datecreated postdate",
    "url": "url permalink tweetpermalink tweeturl posturl postlink link",
    "account": "account username handle screenname author user",
    "repost": "retweetedstatusid retweetedstatus",
}
_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 30
_CODE_FENCE = re.compile(r"```\w*\s*")
# A list of posts, bare or under one of the usual keys.
ARRAY_OPENING = re.compile(r'\A\s*(?:```\w*\s*)?(?:\{[^\[]{0,1000}"(?:posts|tweets|data|items)"\s*:\s*)?\[\s*')


class Row(NamedTuple):
    where: str
    fields: dict[str, str]


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...]) -> dict[str, int]:
    plain = [re.sub(r"\(.*?\)|[\W_]", "", name[:100].lower()) for name in names]
    found = {field: [name for name in known.split() if name in plain] for field, known in COLUMNS.items()}
    return {field: plain.index(names[0]) for field, names in found.items() if names}


def text_rows(member: Member) -> Iterator[Row | Damaged]:
    """Each line is a post."""
    with member.text(AS_WINDOWS) as text:
        for number, line in enumerate(lines(text, member.name), start=1):
            if line.strip() and not _CODE_FENCE.fullmatch(line):
                yield _decoded(Row(f"{member.name}, line {number}", {"text": line.strip()}), line)


def json_lines_rows(member: Member) -> Iterator[Row | Damaged]:
    with member.text() as text:
        for number, line in enumerate(lines(text, member.name), start=1):
            where = f"{member.name}, line {number}"
            if line.strip() and not line.startswith(("```", "//", "#")):
                try:
                    record = json.loads(line.strip().removesuffix(","), strict=False)
                except ValueError, RecursionError:
                    yield Damaged(where, "it is not valid JSON")
                else:
                    yield _decoded(_json_row(where, record), line)


def json_array_rows(member: Member) -> Iterator[Row | Damaged]:
    for number, record in enumerate(read_array(member, ARRAY_OPENING, _as_record), start=1):
        yield record if isinstance(record, Damaged) else _json_row(f"{member.name}, item {number}", record)


def csv_rows(member: Member) -> Iterator[Row | Damaged]:
    with member.text(AS_WINDOWS) as text:
        source = lines(text, member.name)
        top = list(islice(source, _HEADER_WITHIN_LINES))
        skipped, delimiter, header = _find_header(top, member.name)
        layout, width = _layout(tuple(header)), len(header)
        for number, cells in _records(chain(top[skipped:], source), delimiter):
            where = f"{member.name}, line {skipped + number}"
            if cells is None:
                yield Damaged(where, "a quotation mark is out of place, or a cell is far too long")
                continue
            joined = "".join(cells).strip()
            if not joined or cells == header or _CODE_FENCE.fullmatch(joined):
                continue
            if any(cells[width:]) and layout["text"] == width - 1:  # Typed by hand, with commas in the post.
                cells[width - 1 :] = [f"{delimiter} ".join(cells[width - 1 :])]
            if any(cells[width:]) or len(cells) <= layout["text"]:
                yield Damaged(where, f"it has {len(cells)} cells where the header has {width}")
            else:
                fields = {field: cells[index].strip() for field, index in layout.items() if index < len(cells)}
                yield _decoded(Row(where, fields), joined)


def is_header(line: str) -> bool:
    return any(len(_layout(tuple(cells))) > 1 for _, _, cells in _headers([line]))


def _headers(top: list[str]) -> list[tuple[int, str, list[str]]]:
    candidates = [
        (number, delimiter, next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(top, start=1)
        for delimiter in _DELIMITERS
    ]
    return [candidate for candidate in candidates if "text" in _layout(tuple(candidate[2]))]


def _find_header(top: list[str], name: str) -> tuple[int, str, list[str]]:
    """The line and delimiter that give the most known columns, whatever titles stand above."""
    if not (headers := _headers(top)):
        raise SourceError(f'{name} needs a header row with a column named "text". "id", "date" and "url" are optional.')
    return max(headers, key=_likeness_to_a_header)


def _likeness_to_a_header(candidate: tuple[int, str, list[str]]) -> tuple[int, bool, int, int]:
    """Between equals the earlier line wins, as the later is a post that holds a word such as "text"."""
    number, _, cells = candidate
    layout = _layout(tuple(cells))
    may_be_title = cells[layout["text"]].strip().lower() in ("posts", "tweets")
    return len(layout), not may_be_title, -number, len(cells)


def _records(source: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Line numbers with cells, or with None. A stray quote costs its own line, not all that it swallows."""
    remaining = enumerate(source, start=1)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(remaining, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield taken[0][0], cells
                taken.clear()
        except csv.Error:
            yield taken[0][0], None
            again.extendleft(reversed(taken[1:]))
            taken.clear()
        else:
            return


def _as_record(row: Any) -> list[Any]:
    return [{"text": row} if isinstance(row, str) else row]


def _json_row(where: str, record: Any) -> Row | Damaged:
    layout = _layout(tuple(record)) if isinstance(record, dict) else {}
    values = list(record.values()) if layout else []
    fields = {field: values[index] for field, index in layout.items()}
    if not isinstance(fields.get("text"), str):
        return Damaged(where, 'it has no "text"')
    if "repost" in fields:
        fields["repost"] = "yes" if fields["repost"] else ""
    scalars = {field: value for field, value in fields.items() if isinstance(value, str | int | float)}
    return Row(where, {field: storable(str(value)).strip() for field, value in scalars.items()})


def _decoded(row: Row | Damaged, source: str) -> Row | Damaged:
    return Damaged(row.where, "it is not UTF-8; save the file as UTF-8") if UNDECODED in source else row
