"""Card, bank and national ID numbers: known by their check digits, or by their label."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from grha.identifiers.context import LABEL_GAP, Cue, Hit
from grha.identifiers.stretches import Stretches
from grha.verdict import Highlight

# Shapes that are distinctive once the named python-stdnum module accepts their check digits.
_SHAPES = {
    "luhn": r"(?:4\d|5[1-5]|2[2-7]|6[0245]|35)\d\d(?:[ .-]?\d{4}){3}"  # Payment cards.
    r"|3[47]\d\d[ -]?\d{6}[ -]?\d{5}|3[068]\d\d[ -]\d{6}[ -]\d{4}",
    "us.ssn": r"\d{3}-\d\d-\d{4}",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "es.dni": r"\d{8}-?[A-Z]",
    "es.nie": r"[XYZ]-?\d{7}-?[A-Z]",
    "it.codicefiscale": r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]",
    "fr.nir": r"[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d",
    "be.nn": r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d",
    "ch.ssn": r"756\.\d{4}\.\d{4}\.\d\d",
    "se.personnummer": r"(?:19|20)?\d{6}-\d{4}",
    "fi.hetu": r"\d{6}[A-]\d{3}[\dA-Y]",
    "mx.curp": r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d",
    "cl.rut": r"\d\d?\.\d{3}\.\d{3}-[\dK]",
    "cn.ric": r"[1-8]\d{5}(?:19|20)\d{9}[\dX]",
    "kr.rrn": r"\d{6}-[1-4]\d{6}",
    "in_.pan": r"[A-Z]{3}P[A-Z]\d{4}[A-Z]",
    "za.idnr": r"\d\d[01]\d[0-3]\d{5}[01]8\d",
}
_START, _END = r"(?<![A-Za-z0-9])(?<!\d[.-])", r"(?![A-Za-z0-9]|[.-]\d)"
_IBAN = re.compile(rf"{_START}[A-Za-z]{{2}}\d\d(?=(?P<rest>(?:[ -]?[A-Za-z0-9]){{11,30}}))")
_UK_INSURANCE = r"[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"  # It has no check digit.
_ANY_NUMBER = re.compile(
    rf"{_START}(?:(?!ID|NO)[A-Z]{{2}} |[A-Za-z]{{1,5}}-?)?\d{{1,20}}(?:[ .-]\d{{2,12}}|-\d){{0,7}}"
    r"(?: [A-D]\b|[A-Za-z][A-Za-z0-9]{0,9}|\(\d\))?(?!\d|/\d)"
)
_LABEL = Cue(
    r"ssn|ss ?#|social security|social(?= is)|itin|sin(?= is|:| number)|national insurance|nino"
    r"|ni(?= n)|nhs|utr|ppsn?|tfn|tax (?:id|file)|medicare|medicaid|passport|aadhaa?r|pan card"
    r"|nin|bvn|nric|cnic|cpf|dni|nie|curp|bsn|pesel|personnummer|steuer-?id|codice fiscale"
    r"|driver'?s licen[cs]e|driving licen[cs]e|licen[cs]e(?= n)|id(?= number| card)|my id"
    r"|(?:national|member|student|employee|patient|voter|emirates) id|id(?= is)"
    r"|(?:policy|patient|membership|customer)(?= n)|frequent flyer"
    r"|iban|routing|sort code|bsb|(?:bank|checking|savings) account|account(?= n| ?#)|acct|acc|a/c"
    r"|(?:credit|debit|bank|ebt|my) card|card(?= n)",
    then=LABEL_GAP,
)
_DATE = re.compile(r"\d\d?[.-]\d\d?[.-]\d{4}|(?:19|20)\d\d(?:[.-]\d\d){1,2}|\d{4}-\d{4}|\d+\.\d\d")
_MIN_DIGITS = 6


def find_official_numbers(numbers: Stretches) -> Iterator[Highlight]:
    for hit in (*_labelled(numbers), *_self_checking(numbers), *_ibans(numbers)):
        if not hit.is_made_up():
            yield hit.highlight()


def _labelled(numbers: Stretches) -> Iterator[Hit]:
    """No check digit is asked for: a mistyped number still gives most of the real one away."""
    for match in numbers.matches(_ANY_NUMBER):
        digits = [character for character in match[0] if character.isdigit()]
        if len(digits) >= _MIN_DIGITS and len(set(digits)) > 2 and not _DATE.fullmatch(match[0]):
            hit = Hit(numbers.text, *match.span())
            if _LABEL.is_in(hit.before) and not hit.is_other_number():
                yield hit


def _self_checking(numbers: Stretches) -> Iterator[Hit]:
    for match in numbers.matches(_shapes()):
        hit = Hit(numbers.text, *match.span())
        module = [*_SHAPES, None][(match.lastindex or 0) - 1]
        value = re.sub(r"\D", "", hit.value) if module == "luhn" else hit.value
        if not hit.is_other_number() and (module is None or _is_valid(module, value)):
            yield hit


def _ibans(numbers: Stretches) -> Iterator[Hit]:
    for match in numbers.matches(_IBAN):
        # An IBAN may hold letters, so only its checksum shows where the next word begins.
        for word in reversed(list(re.finditer(r"\w+", match["rest"]))):
            hit = Hit(numbers.text, match.start(), match.end() + word.end())
            if sum(map(str.isdigit, hit.value)) >= 10 and _is_valid("iban", hit.value):
                yield hit
                break


@cache
def _shapes() -> re.Pattern[str]:
    groups = "|".join(f"({shape})" for shape in (*_SHAPES.values(), _UK_INSURANCE))
    return re.compile(rf"{_START}(?:{groups}){_END}", re.IGNORECASE)


def _is_valid(module: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{module}").is_valid(number))
