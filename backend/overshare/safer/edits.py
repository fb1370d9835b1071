"""Edits to a draft, kept in the offsets of the text as the user typed it."""

from collections.abc import Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str = ""

    def shifted(self, distance: int) -> Edit:
        return Edit(self.start + distance, self.end + distance, self.replacement)

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.end - self.start)


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    for edit in reversed(edits):
        text = text[: edit.start] + edit.replacement + text[edit.end :]
    return text


def compose(text: str, earlier: Sequence[Edit], later: Edit) -> list[Edit]:
    """Edits of `text` that do the work of `earlier` and then `later`, whose offsets are in the edited text."""
    before, after = [], []
    start, end = later.start, later.end  # Widened over the earlier edits that `later` touches.
    shift = shift_at_start = shift_at_end = 0
    for edit in earlier:
        edited_start = edit.start + shift
        edited_end = edited_start + len(edit.replacement)
        shift += edit.growth
        if edited_end < later.start:
            before.append(edit)
            shift_at_start = shift_at_end = shift
        elif edited_start > later.end:
            after.append(edit)
        else:
            start, end = min(start, edited_start), max(end, edited_end)
            shift_at_end = shift
    edited = apply_edits(text, earlier)
    replacement = edited[start : later.start] + later.replacement + edited[later.end : end]
    return [*before, Edit(start - shift_at_start, end - shift_at_end, replacement), *after]
