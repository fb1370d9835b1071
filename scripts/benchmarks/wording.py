"""The parts around the network: identifier rules, language gate, the user's policy and safer wording."""

import itertools
import statistics
import time
from collections.abc import Callable

from grha import Detector
from grha.identifiers import find_identifiers
from grha.language import is_foreign
from overshare.policy import Policy
from overshare.safer import suggest
from overshare.settings import Settings, WatchTerm

HARMLESS = [
    "@sam that second half was the best football I've seen all year",
    "New trailer looks great 😍 out on March 14 https://example.com/trailer",
    "why does every recipe start with 900 words about autumn",
    "Council approves 2,400 homes on the old airfield after a 7-4 vote",
    "lol nah fam, not happening",
]
REVEALING = [
    "off to Lisbon on Friday, house empty till the 20th. Somebody water the ferns",
    "I'm 34 and I work at Initech, text me on 415-555-0132 if you want a referral",
    "Week 3 on sertraline. Sleep is odd, but the panic attacks are easing",
]


def _seconds_each(work: Callable[[str], object], texts: list[str], rounds: int) -> float:
    def one_round() -> float:
        start = time.perf_counter()
        for text in texts:
            work(text)
        return (time.perf_counter() - start) / len(texts)

    return statistics.median(one_round() for _ in range(rounds))


def run(quick: bool) -> dict[str, float]:
    rounds = 3 if quick else 30
    detector = Detector(device="cpu")
    raw = {text: detector.check(text) for text in HARMLESS + REVEALING}
    watched = tuple(WatchTerm(phrase=f"Road {number}", aspect="home_address") for number in range(20))
    policy = Policy(Settings(watch_terms=watched))
    long_draft = (". ".join(HARMLESS) * 100)[:24_900] + ". " + REVEALING[0]

    tags = itertools.count(1)

    def suggest_afresh(text: str) -> object:
        tag = next(tags)  # The detector remembers windows that it has read.
        return suggest(f"Day {tag}, {text}", detector, policy)

    figures = {
        "identifiers_us": _seconds_each(find_identifiers, HARMLESS, rounds * 10) * 1e6,
        "language_us": _seconds_each(is_foreign, HARMLESS, rounds * 10) * 1e6,
        "policy_us": _seconds_each(lambda text: policy.apply(text, raw[text]), list(raw), rounds * 10) * 1e6,
        "suggest_ms": _seconds_each(suggest_afresh, REVEALING, rounds) * 1e3,
        "suggest_25000_checked_characters_ms": _seconds_each(suggest_afresh, [long_draft], rounds) * 1e3,
    }
    detector.close()
    return figures
