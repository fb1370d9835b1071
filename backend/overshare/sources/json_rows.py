"""Reads a long JSON array a row at a time. Unlike a streaming parser, it carries on after a damaged row."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from pydantic import ValidationError

from overshare.post import Damaged
from overshare.sources import SourceError
from overshare.sources.limits import MAX_ROW_CHARACTERS
from overshare.sources.members import Member

NOT_JSON = object()

_DECODER = json.JSONDecoder(strict=False)
_FIRST_KEY = re.compile(r'\{\s*("[@\w]+")')
_COMMA = re.compile(r"\s*,\s*(?![\s\]])")
_END = re.compile(r"[\s,]{0,200}\]")


def read_array[T](
    member: Member, opening: re.Pattern[str], convert: Callable[[Any], Iterable[T]]
) -> Iterator[T | Damaged]:
    """Convert each row of the array whose `[`, and any space after it, ends the first match of `opening`."""
    with member.text() as text:
        window = _Window(text)
        if not window.take(opening.search):
            raise SourceError(f"{member.name} does not hold the list of posts that was expected.")
        yield from convert_rows(_rows(window), convert, f"{member.name}, item")


def convert_rows[T](rows: Iterable[Any], convert: Callable[[Any], Iterable[T]], label: str) -> Iterator[T | Damaged]:
    for number, row in enumerate(rows, start=1):
        if row is NOT_JSON:
            yield Damaged(f"{label} {number}", "it is cut off or not valid JSON")
            continue
        try:
            yield from convert(row)
        except ValidationError as error:
            place = error.errors(include_input=False)[0]["loc"]
            yield Damaged(f"{label} {number}", f"its {place[-1] if place else 'content'} is missing or not valid")


class _Window:
    """Always holds a whole row ahead of the position, and little more."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self.text = ""
        self.position = 0
        self.is_last = False

    def fill(self) -> None:
        if not self.is_last and len(self.text) - self.position < MAX_ROW_CHARACTERS:
            more = self._stream.read(MAX_ROW_CHARACTERS)
            self.text, self.position, self.is_last = self.text[self.position :] + more, 0, not more

    def take(self, find: Callable[[str, int], re.Match[str] | None]) -> bool:
        self.fill()
        if match := find(self.text, self.position):
            self.position = match.end()
        return match is not None

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not self.take(pattern.search):
            if self.is_last:
                return False
            self.position = max(self.position, len(self.text) - 1000)
        return True


def _rows(window: _Window) -> Iterator[Any]:
    if window.take(_END.match):
        return
    # A program wrote the file, so every row starts as the first does. That is where to pick up again.
    first_key = _FIRST_KEY.match(window.text, window.position)
    next_row = re.compile(rf",\s*(?=\{{\s*{first_key[1] if first_key else ''})")
    while True:
        window.fill()
        try:
            row, window.position = _DECODER.raw_decode(window.text, window.position)
        except ValueError, RecursionError:
            yield NOT_JSON
        else:
            yield row
            if window.take(_COMMA.match):
                continue
            if not window.take(_END.match):
                yield NOT_JSON
        if not window.skip_to(next_row):
            return
