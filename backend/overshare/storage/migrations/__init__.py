"""Brings a database to the current schema. Alembic is slow to import, so it is loaded only to do that."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from overshare.storage.errors import StoreError

REVISIONS = ("0001",)  # Oldest first. A test holds this to the scripts in versions/.


def is_outdated(db: Connection) -> bool:
    """Only reads, so that a database from a newer release is refused untouched."""
    if not inspect(db).has_table("alembic_version"):
        return True
    current = db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current not in REVISIONS:
        raise StoreError("Your posts were stored by a newer release of Overshare. Upgrade to open them.")
    return current != REVISIONS[-1]


def upgrade(db: Connection) -> None:
    """Runs inside the caller's transaction, so a crash leaves the old schema whole."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
