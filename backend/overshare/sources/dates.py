"""Dates as sites and spreadsheets write them. One without a zone is taken as UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Annotated, Literal

from dateutil import parser, tz
from pydantic import BeforeValidator

from overshare.sources import SourceError

type DateOrder = Literal["day-first", "month-first"]

_LATEST = 4_102_444_800  # The year 2100.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_X_FORMAT = re.compile(r"\w{3} (\w{3}) (\d\d) ([\d:]{8}) ([+-]\d{4}) (\d{4})")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?\d{2,4}")
_SPREADSHEET_DAYS = re.compile(r"\d{5}([.,]\d+)?")
_SPREADSHEET_DAY_OF_1970 = 25_569
_EPOCH = re.compile(r"(\d{9,10})(\d{3})?(\.\d+)?")
_UNDATED = datetime(1900, 1, 1)  # Stands in for a missing year, which then fails the range check.


def parse_time(value: object, order: DateOrder | None = None) -> int:
    """Seconds since 1970. Raises ValueError for anything that is not a plausible date."""
    try:
        seconds = _seconds(str(value).strip()[:100], order)
    except ArithmeticError, ValueError:  # Their messages quote the value, which may not even be encodable.
        raise ValueError("not a date") from None
    if not 0 <= seconds < _LATEST:
        raise ValueError("not a date")
    return seconds


Time = Annotated[int, BeforeValidator(lambda value: parse_time(value))]


class DateSurvey:
    """Judges from all the dates of a file whether one such as 01/02/2024 puts the day first."""

    def __init__(self) -> None:
        self._orders: set[DateOrder] = set()
        self._doubtful: str | None = None

    def add(self, where: str, value: str) -> None:
        if match := _DAY_AND_MONTH.search(value[:100]):
            first, second = int(match[1]), int(match[3])
            if second > 12 >= first:
                self._orders.add("month-first")
            elif first > 12 >= second or match[2] == ".":
                self._orders.add("day-first")
            elif first != second and max(first, second) <= 12:
                self._doubtful = self._doubtful or f"{where}: {match[0]}"

    def order(self) -> DateOrder | None:
        if len(self._orders) == 1:
            return next(iter(self._orders))
        if self._doubtful:
            fix = "Say which with --dates, or write dates as 2024-01-31."
            raise SourceError(f"{self._doubtful} could have the day or the month first. {fix}", code="ambiguous_dates")
        return None


def _seconds(text: str, order: DateOrder | None) -> int:
    if _SPREADSHEET_DAYS.fullmatch(text):
        return round((float(text.replace(",", ".")) - _SPREADSHEET_DAY_OF_1970) * 86_400)
    if match := _EPOCH.fullmatch(text):
        return int(match[1])
    moment = _moment(text, order)
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _moment(text: str, order: DateOrder | None) -> datetime:
    # The general parser takes as long as scoring the post, so the sites' own formats go round it.
    if match := _X_FORMAT.fullmatch(text):
        month, day, clock, zone, year = match.groups()
        text = f"{year}-{_MONTHS.index(month) + 1:02}-{day} {clock}{zone}"
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    day_first = order == "day-first" and _DAY_AND_MONTH.search(text) is not None
    return parser.parse(text, default=_UNDATED, dayfirst=day_first, tzinfos=_stated_offset)


def _stated_offset(_name: str | None, offset: int | None) -> tzinfo:
    """Left alone, the parser would read a zone's abbreviation by this machine's settings."""
    return tz.tzoffset(None, offset or 0)
