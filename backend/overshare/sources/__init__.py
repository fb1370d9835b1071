"""One module for each place that posts come from. All of them yield `overshare.post.Item`."""

from overshare.errors import OvershareError


class SourceError(OvershareError):
    """A file or site could not be read. The message quotes no post."""

    def __init__(self, message: str, *, code: str = "unreadable", status: int = 422) -> None:
        super().__init__(message, code=code, status=status)
