"""Brings a database to the current schema with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from overshare.storage.errors import StoreError


def is_outdated(db: Connection) -> bool:
    """Only reads, so that a database from a newer release is refused untouched."""
    scripts = ScriptDirectory.from_config(_config(db))
    current = MigrationContext.configure(db).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError("Your posts were stored by a newer release of Overshare. Upgrade to open them.")
    return current != scripts.get_current_head()


def upgrade(db: Connection) -> None:
    """Runs inside the caller's transaction, so a crash leaves the old schema whole."""
    command.upgrade(_config(db), "head")


def _config(db: Connection) -> Config:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
