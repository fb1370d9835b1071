"""What was given away in each month, and how the clean-up has gone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from overshare.report.entries import Entry, local_day
from overshare.report.topics import TOPIC_OF


def build_timeline(revealing: Sequence[Entry]) -> dict[str, Any]:
    public = [entry for entry in revealing if entry.is_public]
    months: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in public:
        if month := entry.day[:7]:
            for aspect in {fact.aspect for fact in entry.facts}:
                months[aspect][month] += 1

    deleted = Counter(local_day(entry.decided_at or 0) for entry in revealing if entry.decision == "deleted")
    remaining = at_first = len(public) + deleted.total()
    steps = []
    for day, count in sorted(deleted.items()):
        remaining -= count
        steps.append({"day": day, "remaining": remaining})
    return {
        "aspects": [{"aspect": aspect, "months": months[aspect]} for aspect in TOPIC_OF if aspect in months],
        "undated": sum(not entry.day for entry in public),
        "exposure": {"at_first": at_first, "steps": steps},
    }
