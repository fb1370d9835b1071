"""Dates as sites and spreadsheets write them. One without a zone is taken as UTC."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Annotated, Literal

from dateutil import parser, tz
from pydantic import BeforeValidator

from overshare.sources import SourceError

DateOrder = Literal["day-first", "month-first"]

_LATEST = 4_102_444_800  # The year 2100.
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
    except ArithmeticError:
        raise ValueError("not a date") from None
    if not 0 <= seconds < _LATEST:
        raise ValueError("not a date")
    return seconds


Time = Annotated[int, BeforeValidator(lambda value: parse_time(value))]


def find_order(values: Iterable[tuple[str, str]]) -> DateOrder | None:
    """Whether dates such as 01/02/2024 put the day first, judged from all (place, value) pairs of a file."""
    orders: set[DateOrder] = set()
    doubtful = None
    for where, value in values:
        if match := _DAY_AND_MONTH.search(value[:100]):
            first, second = int(match[1]), int(match[3])
            if first > 12 >= second or match[2] == ".":
                orders.add("day-first")
            elif second > 12 >= first:
                orders.add("month-first")
            elif first != second:
                doubtful = doubtful or f"{where}: {match[0]}"
    if doubtful and len(orders) != 1:
        message = f"{doubtful} could have the day or the month first. Say which with --dates, or write 2024-01-31."
        raise SourceError(message, code="ambiguous_dates")
    return orders.pop() if orders else None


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
        return parsedate_to_datetime(match.expand(r"\2 \1 \5 \3 \4"))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    day_first = order == "day-first" and _DAY_AND_MONTH.search(text) is not None
    return parser.parse(text, _UNDATED, dayfirst=day_first, tzinfos=lambda _, offset: tz.tzoffset(None, offset or 0))
