"""Invented people and posts, in the shapes of X's responses."""

import html
import itertools
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
SHORT_POST = 280

_ids = itertools.count(1_900_000_000_000_000_001)


@dataclass
class User:
    id: str
    handle: str
    name: str = "Sample Account"
    bio: str = "Tea and crosswords"
    location: str = ""
    total: int = 0

    def as_json(self, split_layout: bool) -> Json:
        names = {"screen_name": self.handle, "name": self.name}
        if not split_layout:
            details = {"description": self.bio, "location": self.location}
            return {"rest_id": self.id, "legacy": names | details | {"statuses_count": self.total}}
        return {
            "rest_id": self.id,
            "core": names,
            "profile_bio": {"description": self.bio},
            "location": {"location": self.location},
            "tweet_counts": {"tweets": self.total},
        }


@dataclass
class Tweet:
    author: User
    text: str
    reply_to: Tweet | None = None
    quotes: Tweet | None = None
    reposts: Tweet | None = None
    promoted: bool = False
    earlier_ids: list[str] = field(default_factory=list)
    id: str = field(default_factory=lambda: str(next(_ids)))

    def as_results(self, split_layout: bool) -> Json:
        text = f"RT @{self.reposts.author.handle}: {self.reposts.text}" if self.reposts else self.text
        legacy: Json = {
            "id_str": self.id,
            "user_id_str": self.author.id,
            "full_text": html.escape(text[:SHORT_POST], quote=False),
            "created_at": "Mon Nov 24 06:04:16 +0000 2025",
        }
        result: Json = {
            "__typename": "Tweet",
            "rest_id": self.id,
            "core": {"user_results": {"result": self.author.as_json(split_layout)}},
            "edit_control": {"edit_tweet_ids": [*self.earlier_ids, self.id]},
            "legacy": legacy,
        }
        if len(text) > SHORT_POST:
            result["note_tweet"] = {"note_tweet_results": {"result": {"text": text}}}
        if self.quotes:
            result["quoted_status_result"] = self.quotes.as_results(split_layout)
        if self.reposts:
            legacy["retweeted_status_result"] = self.reposts.as_results(split_layout)
        return {"result": result}

    def as_entry(self, split_layout: bool) -> Json:
        item: Json = {"tweet_results": self.as_results(split_layout)}
        if self.promoted:
            item["promotedMetadata"] = {"disclosureType": "NoDisclosure"}
        if not self.reply_to:
            return {"entryId": f"tweet-{self.id}", "content": {"itemContent": item}}
        parent = {"tweet_results": self.reply_to.as_results(split_layout)}
        items = [{"item": {"itemContent": content}} for content in (parent, item)]
        return {"entryId": f"profile-conversation-{self.id}", "content": {"items": items}}


TOMBSTONE: Json = {
    "entryId": "tweet-1",
    "content": {"itemContent": {"tweet_results": {"result": {"__typename": "TweetTombstone"}}}},
}


def timeline_page(entries: list[Json], cursor: int, pin: Json | None, split_layout: bool) -> Json:
    bottom = {"entryId": "cursor-bottom", "content": {"cursorType": "Bottom", "value": str(cursor)}}
    instructions = [{"type": "TimelinePinEntry", "entry": pin}] if pin else []
    added: Json = {"type": "TimelineAddEntries", "entries": [*entries, bottom]}
    key = "timeline" if split_layout else "timeline_v2"
    return {"data": {"user": {"result": {key: {"timeline": {"instructions": [*instructions, added]}}}}}}
