"""The state behind the stand-in's profile pages, which tests set up and then inspect."""

import json
import math
import threading
import time
from dataclasses import dataclass, field
from typing import Literal

from flask.typing import ResponseReturnValue

from tests.browser.stand_ins.timeline.shapes import TOMBSTONE, Json, Tweet, User, timeline_page

PAGE_SIZE = 20
RATE_LIMIT_SECONDS = 3


def open_gate() -> threading.Event:
    gate = threading.Event()
    gate.set()
    return gate


@dataclass
class World:
    signed_in: User
    tweets: list[Tweet] = field(default_factory=list)  # Oldest first.
    pinned: Tweet | None = None
    split_layout: bool = True
    transport: Literal["xhr", "fetch"] = "xhr"
    unknown_shape: bool = False
    renders: bool = True
    response_bytes: int = 0  # Real responses are mostly fields that nobody reads.
    # By the number of the timeline request, from 1.
    faults: dict[int, Literal["429", "nearly_limited", "timeout"]] = field(default_factory=dict)
    # While this is cleared, every page after the first waits.
    later_pages: threading.Event = field(default_factory=open_gate)
    requests: list[str] = field(default_factory=list)
    requests_while_limited: int = 0
    foreign_requests: list[str] = field(default_factory=list)
    limited_until: int = 0

    @property
    def operations(self) -> list[str]:
        if self.split_layout:
            return ["UserOriginalsTimeline", "UserRepliesTimeline"]
        return ["UserTweets", "UserTweetsAndReplies"]

    def read(self, operation: str, variables: Json) -> ResponseReturnValue:
        if operation == "UserByScreenName":
            user = self.signed_in.as_json(self.split_layout)
            return self._encode({"data": {"user": {"result": user}}})
        if operation == "UserMedia":
            return self._encode(timeline_page([], 0, None, self.split_layout))
        self.requests.append(operation)
        self.requests_while_limited += time.time() < self.limited_until
        fault = self.faults.get(len(self.requests))
        headers = {"x-rate-limit-remaining": "49"}
        if fault in ("429", "nearly_limited"):
            self.limited_until = math.ceil(time.time()) + RATE_LIMIT_SECONDS
            headers = {"x-rate-limit-remaining": "5", "x-rate-limit-reset": str(self.limited_until)}
        if fault == "429":
            return "Rate limit exceeded\n", 429, headers
        if fault == "timeout":
            return {"errors": [{"code": 29, "message": "Timeout"}], "data": {"user": {}}}
        return self._encode(self._page(operation, variables)), headers

    def change(self, operation: str, variables: Json) -> Json:
        if operation == "DeleteTweet":
            self.tweets = [tweet for tweet in self.tweets if tweet.id != variables["tweet_id"]]
            return {"data": {"delete_tweet": {"tweet_results": {}}}}
        earlier = [variables["edits"]] if "edits" in variables else []
        self.tweets.append(Tweet(self.signed_in, variables["tweet_text"], earlier_ids=earlier))
        results = self.tweets[-1].as_results(self.split_layout)
        return {"data": {"create_tweet": {"tweet_results": results}}}

    def _page(self, operation: str, variables: Json) -> Json:
        start = int(variables.get("cursor", 0))
        if start:
            self.later_pages.wait()
        is_replies = operation == self.operations[1]
        listed = [
            tweet
            for tweet in reversed(self.tweets)
            if tweet.author.id == variables["userId"] or tweet.promoted
            if bool(tweet.reply_to) == is_replies or operation == "UserTweetsAndReplies"
        ]
        entries = [tweet.as_entry(self.split_layout) for tweet in listed[start : start + PAGE_SIZE]]
        if entries:
            entries.insert(1, TOMBSTONE)
        pin = self.pinned.as_entry(self.split_layout) if self.pinned and not is_replies else None
        return timeline_page(entries, start + PAGE_SIZE, pin, self.split_layout)

    def _encode(self, response: Json) -> str:
        filler = {"binding": {"key": "thumbnail", "value": {"width": 100, "type": "IMAGE"}}}
        text = json.dumps(response | {"filler": [filler] * (self.response_bytes // len(json.dumps(filler)))})
        return text.replace('"legacy"', '"details"') if self.unknown_shape else text
