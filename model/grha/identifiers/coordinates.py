"""Latitude and longitude, precise enough to find a building."""

import re
from collections.abc import Iterator

from grha.identifiers.context import Cue, Hit
from grha.identifiers.stretches import Stretches
from grha.verdict import SERIOUS_RISK, WARNING_RISK, Highlight

_DECIMAL = re.compile(
    r"(?<![\w.$£€])(?<!\d, )(?P<latitude>[+-]?\d\d?\.\d{3,15})(?P<mark>°? ?[NS]|°)?"
    r"(?:[,;/] ?| )(?: ?(?:lon|lng|long|longitude)[:= ]{1,2})?"
    r"(?P<longitude>[+-]?\d{1,3}\.\d{3,15})(?:°? ?[EW]\b|°)?(?!\d|\.\d|, -?\d+\.\d{3})",
    re.IGNORECASE,
)
_MINUTES = r"""\d{1,3} ?[°º] ?[0-5]?\d(?:\.\d{1,6})? ?['′](?: ?[0-5]?\d(?:\.\d{1,6})? ?(?:["″”]|''))? ?"""
_SEXAGESIMAL = re.compile(rf"(?<!\d){_MINUTES}[NS],? {{0,2}}{_MINUTES}[EW]\b", re.IGNORECASE)
_PLACE = Cue(r"gps|coords?|coordinates|lat|latitude|location|pin|maps?|here|at")
_HOME = Cue(r"(?:my|our) (?:\w+ )?(?:house|home|flat|apartment|place|garden|shed)|(?:i|we) live")
_NOT_A_PERSON = Cue(
    r"(?:earth)?quake|epicent(?:er|re)|magnitude|hurricane|storm|wildfire|volcano|wreck|satellite"
    r"|accuracy|loss|mean|average|median|ratio|interval|rates?|prices?|bid|seconds|laps?|times"
)


def find_coordinates(numbers: Stretches) -> Iterator[Highlight]:
    matches = [*filter(_is_position, numbers.matches(_DECIMAL)), *numbers.matches(_SEXAGESIMAL)]
    for match in matches:
        hit = Hit(numbers.text, *match.span())
        if _HOME.is_in(hit.around):
            yield hit.highlight(aspect="home_address")
        elif not _NOT_A_PERSON.is_in(f"{hit.before} {hit.after}"):
            risk = SERIOUS_RISK if hit.is_first_person() else WARNING_RISK
            yield hit.highlight(risk, "current_location")


def _is_position(match: re.Match[str]) -> bool:
    latitude, longitude = abs(float(match["latitude"])), abs(float(match["longitude"]))
    # Pairs of small numbers are statistics: as a position they lie in the Atlantic.
    if latitude > 90 or longitude > 180 or max(latitude, longitude) < 5:
        return False
    decimals = min(len(match[axis].partition(".")[2]) for axis in ("latitude", "longitude"))
    before = Hit(match.string, *match.span()).before
    return decimals > 3 or bool(match["mark"]) or _PLACE.is_in(before)
