"""Facts that are far more dangerous together than apart."""

import calendar
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode

from overshare.report.clues import CLUES
from overshare.report.entries import DAY, Entry, FactKey, local_day

ROUTINE_VISITS = 3
_LATEST_VISITS = 30  # Habits change.
_ROUTINE_HOURS = 2  # Visits this close on the clock count as the same time.


@dataclass(frozen=True)
class Danger:
    name: str
    title: str
    harm: str
    worry: str
    clues: tuple[str, ...]


PAIRS = (
    Danger(
        "empty_home",
        "Your home, and when it is empty",
        "A burglar could work out where to go and when.",
        "found",
        ("home", "trip"),
    ),
    Danger(
        "child_school",
        "Your child's name and school",
        "A stranger could find your child and call them by name.",
        "found",
        ("child", "school"),
    ),
    Danger(
        "identity",
        "Your name and birthday",
        "Banks and phone companies ask for these to check that it is you.",
        "fraud",
        ("name", "birthday"),
    ),
    Danger(
        "work_complaint",
        "Your employer, and complaints about work",
        "Anyone could forward these to the people you work for.",
        "employers",
        ("employer", "complaint"),
    ),
    Danger(
        "work_drugs",
        "Your employer, and drink or drugs",
        "Anyone could use these to put your job at risk.",
        "employers",
        ("employer", "drugs"),
    ),
)
ROUTINE = Danger("routine", "One place at a regular time", "Someone could wait for you there.", "found", ("place",))


@dataclass(frozen=True)
class Combination:
    """A danger that the posts of one account complete. `sides` has the posts of each clue."""

    danger: Danger
    sides: tuple[Sequence[Entry], ...]
    place: FactKey | None = None  # This and `when` describe a routine.
    when: str | None = None

    @property
    def post_ids(self) -> set[int]:
        return {entry.id for side in self.sides for entry in side}

    @property
    def account_id(self) -> int:
        return self.sides[0][0].account_id

    @property
    def id(self) -> str:
        return f"{self.danger.name}:{self.account_id}" + (f":{self.place[1]}" if self.place else "")


class ClueIndex:
    """The public posts that hold each clue, newest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_clue: dict[str, list[Entry]] = defaultdict(list)
        self._by_place: dict[FactKey, list[Entry]] = defaultdict(list)
        holders = [entry for entry in entries if entry.clues and entry.is_public]
        for entry in sorted(holders, key=lambda entry: entry.posted_at or 0, reverse=True):
            for clue in entry.clues:
                self._by_clue[clue].append(entry)
            # A time of exactly midnight comes from a file that gives only dates.
            if "place" in entry.clues and entry.day and (entry.posted_at or 0) % DAY:
                for fact in entry.facts:
                    if fact.aspect == CLUES["place"].aspect:
                        self._by_place[fact.key].append(entry)

    def holding(self, clue: str, now: float) -> Iterator[Entry]:
        return takewhile(lambda e: CLUES[clue].holds_at(e, now), self._by_clue.get(clue, ()))

    def visits(self, place: FactKey, now: float) -> Iterator[Entry]:
        latest = self._by_place.get(place, [])[:_LATEST_VISITS]
        return takewhile(lambda entry: CLUES["place"].holds_at(entry, now), latest)

    def combinations(self, now: float) -> Iterator[Combination]:
        for danger in PAIRS:
            first, second = (_by_account(self.holding(clue, now)) for clue in danger.clues)
            for account in sorted(first.keys() & second.keys()):
                if len({entry.id for entry in first[account][:2] + second[account][:2]}) > 1:
                    yield Combination(danger, (first[account], second[account]))
        for place in self._by_place:
            for visits in _by_account(self.visits(place, now)).values():
                if routine := find_routine([visit.posted_at or 0 for visit in visits]):
                    regular = [visit for visit in visits if visit.posted_at in routine.moments]
                    yield Combination(ROUTINE, (regular,), place, routine.when)


@dataclass(frozen=True)
class Routine:
    when: str
    moments: frozenset[int]


def find_routine(moments: Sequence[int]) -> Routine | None:
    """A time at which most visits fall, on several days. Most, so that chance makes no routine."""
    if len(moments) < ROUTINE_VISITS:
        return None
    slots: dict[tuple[int | None, int], dict[int, int]] = defaultdict(dict)
    for moment in moments:
        clock = time.localtime(moment)
        for earlier in range(_ROUTINE_HOURS):
            for weekday in (clock.tm_wday, None):
                slots[weekday, (clock.tm_hour - earlier) % 24][moment] = clock.tm_hour
    for (weekday, _), visits in sorted(slots.items(), key=lambda s: (s[0][0] is None, -len(s[1]))):
        # A few days in a row at one place are a holiday, so a daily routine needs more visits.
        needed = 2 * ROUTINE_VISITS if weekday is None else ROUTINE_VISITS
        if len(visits) * 2 > len(moments) and len(set(map(local_day, visits))) >= needed:
            days = "" if weekday is None else f"on {calendar.day_name[weekday]}s "
            return Routine(f"{days}around {mode(visits.values())}:00", frozenset(visits))
    return None


def _by_account(entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    grouped = defaultdict(list)
    for entry in entries:
        grouped[entry.account_id].append(entry)
    return grouped
