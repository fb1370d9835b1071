"""Phone numbers of any country, checked against libphonenumber's numbering plans."""

import re
from collections.abc import Iterator

from grha.identifiers.context import Cue, Hit
from grha.identifiers.stretches import Stretches
from grha.verdict import Highlight

_CANDIDATE = re.compile(
    r"(?<![A-Za-z0-9+])(?<!\d[.,:/-])(?:\(?\+ ?)?\(?\d{1,15}(?:(?:\) ?-?| ?\(| - |[ .-])\d{1,12}){0,7}"
    r"(?![A-Za-z0-9]|[.,:/-]\d)"
)
_NORTH_AMERICAN = re.compile(r"(?:1[ .-]?)?(?:\([2-9]\d\d\) ?-?|[2-9]\d\d([.-]))\d{3}[ .-]\d{4}")
_NATIONAL = re.compile(r"\(?0[1-9]\d{0,3}\)?(?:[ .-]\d{2,8}){1,4}|\(\d\d\) ?\d{4,5}-\d{4}")
_STRAY_END = re.compile(r"(?<=\d{3}) \d\d?$")
_NOT_A_PHONE = re.compile(
    r"(?:(?:19|20)\d\d([ ./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:19|20)?\d\d)(?: .*)?"  # A date.
    r"|\d+\.\d\.[\d.]+"  # A version.
    r"|(?:(?:19|20)\d\d[ -]{0,3}){2,}"  # Years.
    r"|\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}|\d{1,3}(?:[ .]000)+"  # A decimal, IP address or round sum.
    r"|[1-9]\d?(?:[.-]\d\d?)?(?:(?: | ?- ?)\d\d?[.-]\d\d?)+"  # Scores or times.
    r"|\d{1,2}[03]0 ?- ?\d{1,2}[03]0"  # A range of hours or prices.
)
_CUE = (
    r"call|calls|text|txt|ring|phone|tel|ph|cell|mobile|mob|landline|whatsapp|viber|telegram|sms"
    r"|signal|facetime|zelle|hmu|sim|dial|(?:my|new|her|his|ur) (?:\w+ )?(?:number|num)|my (?:no|#)"
    r"|(?:reach|contact|hit) me|n[uú]mero|\w*nummer|tel[eé]fono|telefone?|t[eé]l[eé]phone|celular"
    r"|m[oó]vil|handy|portable|ll[aá]mame|appelle|ruf|chiamami|liga|nomor|телефон|номер|звони\w*"
)
_CUE_BEFORE = Cue(rf"{_CUE}|電話\w*|电话\w*|手机\w*|전화\w*", then=r"(?:\W+[^\W\d]+){0,4}\W*$")
_CUE_AFTER = Cue(r"(?:call|text|txt|ring|whatsapp) me|hmu|is my (?:\w+ )?(?:number|cell|mobile)")
# Where a number without a country code is tried. With one, every country is known.
_TRUNK_ZERO_REGIONS = ("GB", "AU", "IN", "IE", "NZ", "ZA", "NG", "PH", "FR", "DE", "JP")
_OTHER_REGIONS = ("US", "IN", "BR", "ES", "IT", "MX", "CN", "RU", "SG")


def find_phones(numbers: Stretches) -> Iterator[Highlight]:
    for match in numbers.matches(_CANDIDATE):
        if len(match[0]) >= len("5550100"):
            yield from _read(numbers.text, *match.span())


def _read(text: str, start: int, end: int) -> Iterator[Highlight]:
    """A run of digits may hold more than the number: "apt 4 415-555-0100 24 hours"."""
    if inner := list(_NORTH_AMERICAN.finditer(text, start, end)):
        apart = [m for m in inner if _stands_apart(m, start, end)]
        if apart and "+" not in text[start:end]:
            for match in apart:
                yield from _judge(Hit(text, *match.span()))
            return
    found = list(_judge(Hit(text, start, end)))
    if not found and (stray := _STRAY_END.search(text, start, end)):
        found = list(_judge(Hit(text, start, stray.start())))
    yield from found


def _stands_apart(match: re.Match[str], start: int, end: int) -> bool:
    text = match.string
    return (match.start() == start or text[match.start() - 1] == " ") and (
        match.end() == end or text[match.end()] == " "
    )


def _judge(hit: Hit) -> Iterator[Highlight]:
    value = hit.value
    if not 7 <= sum(map(str.isdigit, value)) <= 15 or _NOT_A_PHONE.fullmatch(value):
        return
    is_cued = _CUE_BEFORE.is_in(hit.before) or _CUE_AFTER.is_in(hit.after)
    is_shaped = "+" in value or _NORTH_AMERICAN.fullmatch(value) or _NATIONAL.fullmatch(value)
    if not (is_cued or is_shaped or re.fullmatch(r"\d{3} \d{3} \d{4}|07\d{9}", value)):
        return
    if hit.is_other_number():
        return

    import phonenumbers

    # The same digits can be toll-free in one country and a mobile in the next: first fit wins.
    regions = _TRUNK_ZERO_REGIONS if value.lstrip("(").startswith("0") else _OTHER_REGIONS
    for region in regions[:1] if "+" in value else regions:
        try:
            number = phonenumbers.parse(value, region)
        except phonenumbers.NumberParseException:
            continue
        kind = phonenumbers.number_type(number)  # Only a valid number has one.
        # A cue makes up for a mistyped number, or for a plan newer than the library.
        if kind != phonenumbers.PhoneNumberType.UNKNOWN or (
            (is_cued or "+" in value) and phonenumbers.is_possible_number(number)
        ):
            if risk := hit.contact_risk(looks_official=kind == phonenumbers.PhoneNumberType.TOLL_FREE):
                yield hit.highlight(risk)
            return
