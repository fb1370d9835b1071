"""Reads stored posts with their verdicts and the user's decisions."""

from typing import Any, cast

from pydantic_core import from_json
from sqlalchemy import Row, select

from grha.verdict import WARNING_RISK, Highlight, Verdict, not_checked
from overshare.policy import Policy, UserVerdict
from overshare.storage.tables import accounts, decisions, posts, verdicts

type StoredPost = Row[Any]

_NOT_SCORED_YET = cast(Verdict, {**not_checked("bad_input"), "reason": "waiting"})

STORED_POSTS = select(
    *posts.c["id", "account_id", "remote_id", "kind", "created_at", "added_at", "scan_id"],
    *posts.c["url", "place", "text", "has_media"],
    *accounts.c["platform", "handle"],
    *verdicts.c["risk", "aspects", "verdict"],
    *decisions.c["decision", "decided_at"],
).select_from(posts.join(accounts).outerjoin(verdicts).outerjoin(decisions))


def verdict_of(post: StoredPost, policy: Policy) -> UserVerdict:
    return policy.apply(post.text, from_json(post.verdict) if post.verdict else _NOT_SCORED_YET)


def marked_words(verdict: Verdict) -> list[Highlight]:
    """The highlights to draw. A geotag has no words."""
    return [h for h in verdict["highlights"] if h["risk"] >= WARNING_RISK and h["start"] < h["end"]]
