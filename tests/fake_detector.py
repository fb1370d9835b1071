"""A detector that matches keywords, for tests of everything around the model."""

import re

from grha.aspects import NAMES
from grha.verdict import MAX_TEXT_LENGTH, WARNING_RISK, not_checked

KEYWORDS = {
    "Lisbon": ("place_to_go", 3),
    "house empty": ("place_to_go", 3),
    "12 Elm Street": ("home_address", 3),
    "Leeds": ("home_address", 2),
    "diabetes": ("health_condition", 2),
    "Acme": ("employer", 2),
    "my sister": ("family", 1),
}
FOREIGN_WORD = "bonjour"


class FakeDetector:
    device = "a keyword list"

    def __init__(self, keywords=KEYWORDS, version="fake-1"):
        self.keywords = dict(keywords)
        self.version = version

    def trial_checker(self):
        return self.check

    def check(self, text):
        if len(text) > MAX_TEXT_LENGTH:
            return not_checked("too_long")
        if FOREIGN_WORD in text:
            return not_checked("language")
        highlights = [
            {"start": match.start(), "end": match.end(), "aspect": aspect, "weight": 0.9, "risk": risk}
            for phrase, (aspect, risk) in self.keywords.items()
            for match in re.finditer(re.escape(phrase), text, re.IGNORECASE)
        ]
        found = {highlight["aspect"] for highlight in highlights}
        risk = max((highlight["risk"] for highlight in highlights), default=0)
        return {
            "status": "checked",
            "scores": {name: 0.9 if name in found else 0.0 for name in NAMES},
            "aspects": [name for name in NAMES if name in found],
            "risk": risk,
            "warn": risk >= WARNING_RISK,
            "sentences": [{"start": 0, "end": len(text), "attention": 1.0}] if text else [],
            "highlights": sorted(highlights, key=lambda highlight: highlight["start"]),
        }

    def check_many(self, texts):
        return [self.check(text) for text in texts]

    def close(self):
        pass
