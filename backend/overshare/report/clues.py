"""What makes a stored post, or a draft, one half of a dangerous combination."""

import re
import textwrap
from dataclasses import dataclass

from grha.verdict import Verdict
from overshare.report.entries import DAY, SURE, Entry, Fact


@dataclass(frozen=True)
class Clue:
    label: str
    earlier: str  # Opens a note about a stored post.
    now: str  # Closes a note about the draft.
    aspect: str  # That of the words which show it.
    lifetime: int | None = None  # Seconds until the post stops being a danger.

    def holds_at(self, entry: Entry, now: float) -> bool:
        return self.lifetime is None or now - (entry.posted_at or 0) <= self.lifetime


CLUES = {
    "home": Clue("Where you live", "You said where you live", "this says where you live", "home_address"),
    "trip": Clue("Your plans", "You said you would be away", "this says when you're away", "place_to_go", 30 * DAY),
    "name": Clue("Your name", "You gave your name", "this gives your name", "full_name"),
    "birthday": Clue("Your birthday", "You gave your birthday", "this gives your birthday", "birthday"),
    "employer": Clue("Your employer", "You named your employer", "this names your employer", "employer"),
    "complaint": Clue("Your complaints", "You complained about work", "this complains about work", "direct_complaint"),
    "drugs": Clue("Drink or drugs", "You mentioned drink or drugs", "this mentions drink or drugs", "drugs_alcohol"),
    "child": Clue("Your child", "You named your child", "this names your child", "family"),
    "school": Clue("Their school", "You named your child's school", "this names their school", "other_person"),
    "place": Clue("The place", "You posted from this place", "this shows a routine", "current_location", 365 * DAY),
}  # fmt: skip

# Posts with these aspects can hold a clue though they are harmless alone.
QUIET_ASPECTS = ("family", "direct_complaint")

_SHOWN_BY_ASPECT = {
    CLUES[name].aspect: name for name in ("home", "trip", "name", "birthday", "employer", "drugs", "place")
}
_EXCERPT_LENGTH = 70
_WORK_WORD = re.compile(
    r"\b(?:boss|manager|supervisor|co-?worker|colleague|employer|(?:at|my) work|my job)s?\b", re.IGNORECASE
)

# The detector has no aspect for a child's name or school, so these narrow down its family posts.
_CHILD_WORD = r"(?:son|daughter|kid|child|toddler|eldest|youngest|twin|little (?:boy|girl|one))s?"
_OWN_CHILD = rf"(?i:\b(?:my|our) (?:[\w-]+ ){{0,3}}?{_CHILD_WORD}\b)"
_NOT_A_NAME = r"(?!(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Happy|Christmas|The\b|And\b|Is\b)"
_CHILD = re.compile(_OWN_CHILD)
_WORDS_OF_CLUE = {
    "child": re.compile(rf"{_OWN_CHILD},? ({_NOT_A_NAME}[A-Z][a-zà-ÿ]+)\b"),
    "school": re.compile(
        r"\b((?:(?!(?:My|Our|The|High|Middle|Primary|Sunday|Summer) )[A-Z][\w'’.]+ ){1,3}"
        r"(?:(?:Primary|Elementary|Middle|High|Junior|Infant)(?: School)?"
        r"|School|Academy|Nursery|Preschool|Kindergarten|Daycare))\b"
    ),
}


def clues_in(text: str, verdict: Verdict, facts: tuple[Fact, ...]) -> tuple[str, ...]:
    clues = {_SHOWN_BY_ASPECT[fact.aspect] for fact in facts if fact.is_sure and fact.aspect in _SHOWN_BY_ASPECT}
    aspects = verdict["aspects"]
    complains = "direct_complaint" in aspects and verdict["scores"]["direct_complaint"] >= SURE
    if complains and ("employer" in aspects or _WORK_WORD.search(text)):
        clues.add("complaint")
    if "family" in aspects and _CHILD.search(text):
        clues.update(name for name, words in _WORDS_OF_CLUE.items() if words.search(text))
    return tuple(sorted(clues))


def words_of(name: str, entry: Entry) -> str:
    """The words of the post that best show the clue."""
    if name in _WORDS_OF_CLUE:
        return str(_WORDS_OF_CLUE[name].findall(entry.text)[0])
    if name == "complaint":  # No few words sum up a complaint.
        return textwrap.shorten(entry.text, _EXCERPT_LENGTH, placeholder="…")
    return max((f for f in entry.facts if f.aspect == CLUES[name].aspect), key=lambda fact: fact.confidence).phrase
