"""The history folded into a profile: for each side of a life, the phrases that give it away."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grha.aspects import ASPECTS
from grha.verdict import SERIOUS_RISK
from overshare.report.entries import SURE, Entry, Fact


@dataclass(frozen=True)
class Topic:
    title: str
    learns: str  # Completes "A stranger could learn ...".
    aspects: tuple[str, ...]


# Most harmful first.
TOPICS = {
    "home": Topic("Home", "where you live", ("home_address",)),
    "contact": Topic("Contact and ID", "how to reach you", ("contact",)),
    "work": Topic("Work", "what you do for work", ("employer", "occupation", "career_promotion")),
    "health": Topic("Health", "your health history", ("health_condition", "treatment")),
    "places": Topic("Places", "where you go", ("current_location", "place_to_go")),
    "age": Topic("Age and birthday", "your age or birthday", ("age", "birthday")),
    "family": Topic(
        "Family and relationships",
        "your family details",
        ("family", "relationship_status", "becoming_parent", "passing_away"),
    ),
    "money": Topic("Money", "your money situation", ("salary", "finances")),
    "school": Topic("School", "your education", ("education", "graduation")),
    "name": Topic("Name", "your name", ("full_name",)),
    "habits": Topic("Drink and drugs", "your drinking or drug use", ("drugs_alcohol",)),
    "legal": Topic("The law", "your legal history", ("legal",)),
    "beliefs": Topic("Beliefs", "what you believe", ("religion", "politics")),
    "identity": Topic("Identity", "personal sides of your identity", ("gender", "sexuality", "origin")),
    "changes": Topic("Life changes", "what has changed in your life", ("status_change",)),
    "others": Topic("Other people", "other people's private news", ("other_person", "friendship")),
    "daily": Topic(
        "Daily life",
        "your daily life",
        (
            "direct_complaint",
            "general_complaint",
            "activity_home",
            "activity_work",
            "activity_outside",
            "positive_emotion",
            "negative_emotion",
        ),
    ),
}
TOPIC_OF = {aspect: name for name, topic in TOPICS.items() for aspect in topic.aspects}


def build_profile(entries: Iterable[Entry], most_phrases: int) -> list[dict[str, Any]]:
    """The topics that have something to show, gravest first."""
    posts: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for name in {TOPIC_OF[fact.aspect] for fact in entry.facts}:
            posts[name].append(entry)
    topics = [_topic(name, posts[name], most_phrases) for name in TOPICS if name in posts]
    return sorted(topics, key=lambda topic: (topic["phrases"][0]["sure"], topic["risk"]), reverse=True)


def _topic(name: str, entries: list[Entry], most_phrases: int) -> dict[str, Any]:
    topic = TOPICS[name]
    support: dict[str, float] = defaultdict(float)
    serious = set()
    for entry in entries:
        for fact in entry.facts:
            if fact.aspect in topic.aspects:
                support[fact.gist] += fact.confidence
                if fact.risk >= SERIOUS_RISK:
                    serious.add(fact.gist)

    # What the detector only half believes comes last, however grave it would be.
    leading = heapq.nlargest(most_phrases, support, key=lambda g: (support[g] >= SURE, g in serious, support[g]))
    mentions: dict[str, list[tuple[Entry, Fact]]] = {gist: [] for gist in leading}
    for entry in entries:
        for fact in entry.facts:
            if fact.gist in mentions and fact.aspect in topic.aspects:
                mentions[fact.gist].append((entry, fact))
    phrases: list[dict[str, Any]] = [_phrase(mentions[gist]) | {"sure": support[gist] >= SURE} for gist in leading]
    return {
        "name": name,
        "title": topic.title,
        "learns": topic.learns,
        "misuse": ASPECTS[phrases[0]["aspect"]].misuse,
        "risk": phrases[0]["risk"],
        "posts": len(entries),
        "phrases": phrases,
        "more_phrases": len(support) - len(phrases),
    }


def _phrase(mentions: list[tuple[Entry, Fact]]) -> dict[str, Any]:
    latest, fact = max(reversed(mentions), key=lambda mention: mention[0].posted_at or 0)
    return {
        "text": fact.phrase,
        "aspect": fact.aspect,
        "key": fact.gist,
        "risk": max(fact.risk for _, fact in mentions),
        "posts": len({entry.id for entry, _ in mentions}),
        "last_seen": latest.posted_at,
    }
