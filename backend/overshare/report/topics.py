"""The history folded into a profile: for each side of a life, the phrases that give it away."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grha.aspects import ASPECTS
from overshare.report.entries import Entry, Fact, FactKey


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
    "health": Topic("Health", "about your health", ("health_condition", "treatment")),
    "places": Topic("Places", "where you go", ("current_location", "place_to_go")),
    "age": Topic("Age and birthday", "your age or birthday", ("age", "birthday")),
    "family": Topic(
        "Family and relationships",
        "about your family",
        ("family", "relationship_status", "becoming_parent", "passing_away", "status_change"),
    ),
    "money": Topic("Money", "about your money", ("salary", "finances")),
    "school": Topic("School", "about your education", ("education", "graduation")),
    "name": Topic("Name", "your name", ("full_name",)),
    "habits": Topic("Drink and drugs", "about drink or drugs", ("drugs_alcohol",)),
    "legal": Topic("The law", "about legal matters", ("legal",)),
    "beliefs": Topic("Beliefs", "what you believe", ("religion", "politics")),
    "identity": Topic("Identity", "about your identity", ("gender", "sexuality", "origin")),
    "others": Topic("Other people", "about people close to you", ("other_person", "friendship")),
    "daily": Topic(
        "Daily life",
        "about your daily life",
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

Mentions = list[tuple[Entry, Fact]]


def build_profile(entries: Iterable[Entry], most_phrases: int) -> list[dict[str, Any]]:
    """Topics with something to show, serious ones first."""
    found: dict[str, dict[FactKey, Mentions]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        for fact in entry.facts:
            found[TOPIC_OF[fact.aspect]][fact.key].append((entry, fact))
    topics = [_topic(name, found[name], most_phrases) for name in TOPICS if name in found]
    return sorted(topics, key=lambda topic: -topic["risk"])


def _topic(name: str, facts: dict[FactKey, Mentions], most_phrases: int) -> dict[str, Any]:
    leading = [_phrase(m) for m in heapq.nlargest(most_phrases, facts.values(), key=_prominence)]
    return {
        "name": name,
        "title": TOPICS[name].title,
        "learns": TOPICS[name].learns,
        "misuse": ASPECTS[leading[0]["aspect"]].misuse,
        "risk": leading[0]["risk"],
        "posts": len({entry.id for mentions in facts.values() for entry, _ in mentions}),
        "phrases": leading,
        "more_phrases": len(facts) - len(leading),
    }


def _prominence(mentions: Mentions) -> tuple[int, int, int]:
    return max([fact.risk for _, fact in mentions]), len(mentions), mentions[0][0].posted_at or 0


def _phrase(mentions: Mentions) -> dict[str, Any]:
    latest, fact = max(mentions, key=lambda mention: mention[0].recency)
    return {
        "text": fact.phrase,
        "aspect": fact.aspect,
        "key": fact.key[1],
        "risk": max(fact.risk for _, fact in mentions),
        "posts": len(mentions),
        "last_seen": latest.posted_at,
    }
