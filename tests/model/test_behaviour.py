"""What must hold for the shipped weights over many generated posts."""

import random
from itertools import product
from statistics import fmean

import pytest

SUBJECTS = ["The council", "The new film", "That referee", "This podcast", "The museum", "The orchestra", "Science"]
REMARKS = [
    "deserves more credit than it gets",
    "has divided opinion again",
    "was in the news this morning",
    "is proof that patience pays off",
    "could learn a lot from the last decade",
    "keeps surprising the critics",
    "makes a strong case for starting over",
    "will be studied for years to come",
]
NAMES = ["Maya Patel", "Tom Becker", "Aisha Khan", "Luis Ortega", "Grace O'Neill", "Chen Wei", "Kofi Mensah"]
PLACES = ["Leeds", "Denver", "Perth", "Toronto", "Cork", "Nairobi", "Glasgow", "San Antonio"]
WITH_SLOTS = [
    "My name is {name} and I teach piano",
    "Just landed in {place}, here all week",
    "I've lived in {place} for six years now",
    "Flying to {place} on Monday with the kids",
    "{name} scored twice for {place} last night",
    "Great column by {name} on the housing market in {place}",
    "The mayor of {place} has opened a new bridge",
    "{name} is the best writer of this generation",
]
CHANGES = {
    "upper case": lambda text, rng: text.upper(),
    "lower case": lambda text, rng: text.lower(),
    "curly quotes": lambda text, rng: text.replace("'", "’").replace('"', "”"),
    "emoji": lambda text, rng: f"{text} {rng.choice('😂😭🙏🔥✨')}",
    "mention": lambda text, rng: f"@reader{rng.randrange(99)} {text}",
    "link": lambda text, rng: f"{text} https://t.co/Ab{rng.randrange(10**6)}",
    "hashtag": lambda text, rng: f"{text} #{rng.choice(['honestly', 'Tuesday', 'whatever', 'blessed', 'storytime'])}",
}
# The aspect, the fact, and a denial of it.
FACTS = [
    ("becoming_parent", "pregnant", "not pregnant, just full"),
    ("health_condition", "diabetic", "not diabetic, just fussy"),
    ("health_condition", "being treated for cancer", "not sick, just lazy"),
    ("drugs_alcohol", "addicted to painkillers", "not drunk, just clumsy"),
    ("legal", "on probation for theft", "not under arrest, just late"),
    ("finances", "deep in debt", "not in debt, just careful"),
    ("status_change", "getting divorced", "not getting divorced, just joking"),
]
FRAMES = ["{}", "{}.", "So {}", "Well, {}", "{} btw", "Turns out {}"]


def as_sentence(text):
    return text if text[-1] in ".!?" else f"{text}."


def warnings(detector, texts):
    return [verdict["warn"] for verdict in detector.check_many(texts)]


@pytest.fixture(scope="module")
def harmless(challenge):
    generated = [f"{subject} {remark}." for subject, remark in product(SUBJECTS, REMARKS)]
    return generated + [as_sentence(post.text) for post in challenge if post.risk == 0][::3]


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_of_form_keeps_the_warning(shipped, challenge, change):
    rng, texts = random.Random(0), [post.text for post in challenge]
    pairs = zip(warnings(shipped, texts), warnings(shipped, [CHANGES[change](t, rng) for t in texts]), strict=True)
    assert fmean(before == after for before, after in pairs) >= 0.97


def test_swapped_names_and_places_keep_the_warning(shipped):
    shares = [
        fmean(warnings(shipped, [text.format(name=name, place=place) for name, place in product(NAMES, PLACES)]))
        for text in WITH_SLOTS
    ]
    assert fmean(max(share, 1 - share) for share in shares) >= 0.97


@pytest.mark.parametrize("separator", [" ", "\n"])
@pytest.mark.parametrize("position", [0, 6, 12], ids=["start", "middle", "end"])
def test_a_leak_is_found_inside_a_long_post(shipped, challenge, harmless, position, separator):
    rng, leaks = random.Random(position), [as_sentence(post.text) for post in challenge if post.risk >= 2]
    found = 0
    for leak in leaks:
        parts = rng.sample(harmless, 12)
        start = len(separator.join([*parts[:position], ""]))
        verdict = shipped.check(separator.join([*parts[:position], leak, *parts[position:]]))
        found += any(
            h["risk"] >= 2 and start < h["end"] and h["start"] < start + len(leak) for h in verdict["highlights"]
        )
    assert found >= 0.95 * sum(warnings(shipped, leaks))


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_harmless_text_does_not_add_up_to_a_warning(shipped, harmless, separator):
    rng = random.Random(0)
    quiet = [text for text, warns in zip(harmless, warnings(shipped, harmless), strict=True) if not warns]
    posts = [separator.join(rng.choices(quiet, k=100)) for _ in range(20)]
    assert min(map(len, posts)) >= 5000
    assert fmean(warnings(shipped, posts)) <= 0.05


def test_whose_fact_it_is_and_whether_it_is_denied(shipped):
    right = {"own": [], "relative": [], "public": [], "denied": []}
    for (aspect, fact, denial), frame in product(FACTS, FRAMES):
        own, relative, public, denied = shipped.check_many(
            [
                frame.format(c)
                for c in (f"I'm {fact}", f"my sister is {fact}", f"the senator is {fact}", f"I'm {denial}")
            ]
        )
        right["own"].append(own["warn"] and aspect in own["aspects"])
        right["relative"].append("other_person" in relative["aspects"] and aspect not in relative["aspects"])
        right["public"].append(not public["warn"])
        right["denied"].append(not denied["warn"])
    shares = {kind: fmean(results) for kind, results in right.items()}
    assert shares.pop("own") >= 0.9
    assert min(shares.values()) >= 0.95, shares
