"""Failures of the store, apart from it so that catching them does not load SQLAlchemy."""


class StoreError(Exception):
    """Its message is one line for the user."""


class ErasedError(StoreError):
    def __init__(self) -> None:
        super().__init__("This account's posts were erased. Start a scan or an import to keep them again.")
