"""The `overshare` command with the network's findings left out, so that no verdict depends on the weights.

Identifier rules, the watch list and safer wording all work as usual.
"""

from unittest.mock import patch

from grha.aspects import NEUTRAL
from grha.decoding import add_identifiers
from overshare.cli import main


def identifiers_alone(text, verdict, identifiers):
    if verdict["status"] == "checked":
        scores = dict.fromkeys(verdict["scores"], 0.0) | {NEUTRAL: 1.0}
        verdict = verdict | {"scores": scores, "aspects": [NEUTRAL], "risk": 0, "warn": False, "highlights": []}
    return add_identifiers(text, verdict, identifiers)


if __name__ == "__main__":
    with patch("grha.pipeline.add_identifiers", identifiers_alone):
        main()
