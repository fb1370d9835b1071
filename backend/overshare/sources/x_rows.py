"""The fields that are read from the rows of an X archive, whatever its era."""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, model_validator

from overshare.geotag import describe_place
from overshare.post import Account
from overshare.sources.dates import Time
from overshare.sources.x import REPOST_PREFIX, EditIds, Handle, XId


def _at(*paths: str, **options: Any) -> Any:
    """A field found at the first of these dotted paths that exists."""
    return Field(validation_alias=AliasChoices(*(AliasPath(*path.split(".")) for path in paths)), **options)


Point = tuple[Annotated[float, Field(ge=-180, le=180)], Annotated[float, Field(ge=-180, le=180)]]


class Owner(BaseModel):
    id: XId = _at("account.accountId", "id_str", "id")
    handle: Handle = _at("account.username", "screen_name", default="")

    @property
    def account(self) -> Account:
        return Account("x", self.id, self.handle)


class Note(BaseModel):
    created_at: Time = _at("noteTweet.createdAt")
    text: str = _at("noteTweet.core.text")


class Tweet(BaseModel):
    id: XId = _at("id_str", "id")
    text: str = _at("full_text", "text")
    created_at: Time
    edit_ids: EditIds = _at(
        "edit_info.initial.editTweetIds", "edit_info.edit.editControlInitial.editTweetIds", default_factory=list
    )
    truncated: bool = False
    media: Any = _at("extended_entities.media", "entities.media", default=None)
    place_name: str | None = _at("place.full_name", "place.name", default=None)
    latitude_first: Point | None = _at("geo.coordinates", default=None)
    longitude_first: Point | None = _at("coordinates.coordinates", default=None)
    # Grailbird alone names the author in each row, and marks reposts.
    user: Owner | None = None
    retweeted_status: Any = None

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, row: Any) -> Any:
        return row.get("tweet", row) if isinstance(row, dict) else row

    @property
    def is_repost(self) -> bool:
        return bool(self.retweeted_status) or (self.user is None and self.text.startswith(REPOST_PREFIX))

    @property
    def place(self) -> str | None:
        point = self.longitude_first[::-1] if self.longitude_first else self.latitude_first
        return describe_place(self.place_name, point if point and any(point) else None)
