"""Where in a post to look. Most of a long one is far from any number."""

import re
from collections.abc import Iterator

_MARGIN = 48  # The most that a number runs on past its five closest digits, as an IBAN with letters does.
_FIVE_DIGITS = re.compile(r"\d(?:\D{0,5}+\d){4,}")


class Stretches:
    """The parts of a text around five or more digits."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[tuple[int, int]] = []
        for digits in _FIVE_DIGITS.finditer(text):
            start = digits.start() - _MARGIN
            if self.spans and start <= self.spans[-1][1]:
                start = self.spans.pop()[0]
            self.spans.append((max(0, start), digits.end() + _MARGIN))

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for start, end in self.spans:
            yield from pattern.finditer(self.text, start, end)
