"""Labelled posts, as JSON Lines."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from grha.aspects import ASPECTS, NEUTRAL


class DataError(Exception):
    """Labelled data that cannot be used. The message says where and why."""


class Evidence(BaseModel):
    aspect: str
    start: int
    end: int


class LabelledPost(BaseModel):
    text: str
    risk: int = Field(ge=0, le=3)
    aspects: list[str]
    evidence: list[Evidence] = []
    draw: str = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.aspects = self.aspects or [NEUTRAL]
        if unknown := {*self.aspects, *(span.aspect for span in self.evidence)} - ASPECTS.keys():
            raise ValueError(f"unknown aspect {min(unknown)!r}")
        if not all(0 <= span.start < span.end <= len(self.text) for span in self.evidence):
            raise ValueError("evidence lies outside the text")
        return self


def read_posts(paths: Iterable[Path]) -> list[LabelledPost]:
    posts = []
    for path in paths:
        try:
            lines = path.read_text("utf-8-sig").split("\n")
        except UnicodeDecodeError:
            raise DataError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    posts.append(LabelledPost.model_validate_json(line))
            except ValidationError as error:
                fault = error.errors()[0]
                raise DataError(": ".join([f"{path}, line {number}", *map(str, fault["loc"]), fault["msg"]])) from None
    if not posts:
        raise DataError("There are no labelled posts in the files given.")
    return posts


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def split(
    posts: Sequence[LabelledPost], parts: int, part: int = 0, salt: str = ""
) -> tuple[list[LabelledPost], list[LabelledPost]]:
    """The rest, and one part. A post's text decides its part, so twins stay together and new data moves nothing."""
    inside = [int(text_hash(salt + post.text), 16) % parts == part for post in posts]
    return [p for p, i in zip(posts, inside, strict=True) if not i], [
        p for p, i in zip(posts, inside, strict=True) if i
    ]
