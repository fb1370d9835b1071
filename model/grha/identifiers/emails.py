"""Email addresses, also when spelt out as "name at host dot com"."""

import re
from collections.abc import Iterator

from grha.identifiers.context import Hit
from grha.verdict import Highlight

# Any two letters are a country. A list for the rest keeps out "logo@2x.png" and "gig@joes.come".
_ENDING = (
    r"(?:com|org|net|edu|gov|mil|int|info|biz|name|pro|app|dev|xyz|email|mail|online|site|tech"
    r"|art|blog|shop|store|studio|design|club|cloud|family|social|space|example|test|[a-z]{2})"
)
_DOT = r"(?: dot | ?[\[(]dot[\])] ?)"
_MAILBOX = r"(?<![a-z0-9_@+-])(?P<mailbox>[a-z0-9_](?:[\w+'-]|\.(?!\.)"
_FLAGS = re.IGNORECASE
_PLAIN = re.compile(rf"(?<![a-z0-9]\.){_MAILBOX}){{0,63}})@(?:[\w-]{{1,63}}\.){{1,5}}{_ENDING}(?![a-z0-9-])", _FLAGS)
_PROVIDER = r"(?:gmail|hotmail|outlook|yahoo|icloud|protonmail)"
_SPELT_OUT = re.compile(
    rf"{_MAILBOX}|{_DOT}){{0,63}})(?:"
    rf" ?[\[(]at[\])] ?(?:[\w-]{{1,63}}(?:\.|{_DOT})){{1,3}}{_ENDING}"
    rf"|(?: at |@)(?:[\w-]{{1,63}}{_DOT}){{1,3}}{_ENDING}"
    rf"|(?: at | @ ){_PROVIDER}\.com|@{_PROVIDER})\b",
    _FLAGS,
)
_SPELLING_SIGNS = (" dot ", "[at]", "(at)", "mail", "outlook", "yahoo", "icloud")
_ROLE = re.compile(
    r"(?:info|hello|hi|contact|support|help|sales|admin|office|team|press|media|jobs|careers|hr"
    r"|recruit\w*|bookings?|reservations|events|tickets|orders|billing|accounts|service|care"
    r"|customer\w*|[ei]nquiries|marketing|news|editor|tips|feedback|privacy|legal|security|abuse"
    r"|no-?reply|webmaster|reception|admissions|submissions|volunteer|git|root"
    # In "I work at example dot com" the verb is no mailbox.
    r"|work|works|working|us|me|it|out|now|more|online|look|available)",
    _FLAGS,
)


def find_emails(text: str) -> Iterator[Highlight]:
    lowered = text.lower()
    patterns = []
    if text.count("@") > text.count(" @") + text.startswith("@"):  # Not only mentions.
        patterns.append(_PLAIN)
    if any(sign in lowered for sign in _SPELLING_SIGNS):
        patterns.append(_SPELT_OUT)
    for pattern in patterns:
        for match in pattern.finditer(text):
            hit = Hit(text, *match.span())
            is_role = bool(_ROLE.fullmatch(match["mailbox"]))
            if not hit.is_in_link() and (risk := hit.contact_risk(looks_official=is_role)):
                yield hit.highlight(risk)
