"""Where the user draws their own line, and the file that keeps it."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from grha.aspects import ASPECTS, NEUTRAL
from overshare.errors import OvershareError
from overshare.files import SharedFile

MAX_PHRASE_LENGTH = 300
MAX_LIST_LENGTH = 500

type Sensitivity = Literal["relaxed", "balanced", "strict"]
type Rule = Literal["ignore", "highlight", "ask"]


def _known_aspect(name: str) -> str:
    if name not in ASPECTS or name == NEUTRAL:
        raise ValueError("not the name of an aspect")
    return name


def _tidy_phrase(phrase: str) -> str:
    if not any(character.isalnum() for character in phrase):
        raise ValueError("needs at least one letter or digit")
    return " ".join(phrase.split())


AspectName = Annotated[str, AfterValidator(_known_aspect)]
Phrase = Annotated[str, StringConstraints(max_length=MAX_PHRASE_LENGTH), AfterValidator(_tidy_phrase)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class PublicPhrase(_Frozen):
    phrase: Phrase
    aspect: AspectName | None = None  # None: public whatever it reveals.


class WatchTerm(_Frozen):
    phrase: Phrase
    aspect: AspectName


class Settings(_Frozen):
    version: Literal[1] = 1
    sensitivity: Sensitivity = "balanced"
    aspects: dict[AspectName, Rule] = {}
    public_phrases: tuple[PublicPhrase, ...] = Field(default=(), max_length=MAX_LIST_LENGTH)
    watch_terms: tuple[WatchTerm, ...] = Field(default=(), max_length=MAX_LIST_LENGTH)
    rescan_hours: int = Field(default=24, ge=0, le=720)  # 0: never.


class SettingsError(OvershareError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or comes from a newer Overshare. "
            "Upgrade, repair the file, or delete it to start from the default settings.",
            code="bad_settings",
            status=409,
        )


class SettingsFile:
    """Reads and writes the settings, and notices when the file is changed from outside."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self._lock = threading.Lock()
        self._file = SharedFile(self.path, self._parse, Settings())

    def load(self) -> Settings:
        """The same object until the file changes."""
        return self._file.read()

    def update(self, changes: Callable[[Settings], Mapping[str, Any]]) -> Settings:
        """Replace the fields that `changes` returns. A ValidationError leaves the file as it was."""
        with self._lock:
            current = self._file.read_afresh()
            updated = Settings.model_validate({**dict(current), **changes(current)})
            self._file.write(updated.model_dump_json(indent=2))
            return updated

    def forget_phrases(self) -> None:
        """For "erase everything": both lists hold the user's own words."""
        try:
            if self.path.exists():
                self.update(lambda _: {"public_phrases": (), "watch_terms": ()})
        except SettingsError:
            self.path.unlink()

    def _parse(self, content: bytes) -> Settings:
        # Falling back to the defaults would silently switch off the user's watch list.
        try:
            return Settings.model_validate_json(content.decode("utf-8-sig"))
        except ValidationError, UnicodeDecodeError:
            raise SettingsError(self.path) from None
