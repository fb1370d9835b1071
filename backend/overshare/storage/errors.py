"""Failures of the store, apart from it so that catching them does not load SQLAlchemy."""

from overshare.errors import OvershareError


class StoreError(OvershareError):
    def __init__(self, message: str, *, code: str = "storage", status: int = 503) -> None:
        super().__init__(message, code=code, status=status)


class ErasedError(StoreError):
    def __init__(self) -> None:
        message = "These posts were erased. Start a new scan or import to store them again."
        super().__init__(message, code="erased", status=410)
