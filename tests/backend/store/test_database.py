import os
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from overshare.scanning import ingest
from overshare.sources.x import x_post
from overshare.storage import migrations
from overshare.storage.database import Store
from overshare.storage.errors import StoreError
from overshare.storage.tables import metadata
from tests.backend.store.histories import ANN


def test_the_migrations_give_the_tables_that_the_code_uses(store):
    with store.read() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
    scripts = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_files(home, detector):
    with closing(Store(home)) as store:
        ingest(store, detector, [x_post(ANN, "1", "words", None)])
        assert (home / "posts.db-wal").exists()
        assert {path.stat().st_mode & 0o077 for path in (home, *home.iterdir())} == {0}


def test_a_newer_database_is_refused_untouched(home):
    Store(home).close()
    with closing(sqlite3.connect(home / "posts.db", isolation_level=None)) as db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
        db.execute("PRAGMA journal_mode = DELETE")
    before = (home / "posts.db").read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Store(home)
    assert (home / "posts.db").read_bytes() == before


def test_a_damaged_database_is_explained_and_kept(home):
    home.mkdir()
    (home / "posts.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="is damaged"):
        Store(home)
    assert (home / "posts.db").read_bytes() == b"not a database" * 100


def test_a_folder_may_have_any_name(tmp_path):
    with closing(Store(tmp_path / "Zoë's 100% #1")) as store:
        assert store.path.stat().st_size


def test_another_process_sees_changes_and_waits_its_turn(home, store, detector):
    with closing(Store(home)) as other:
        before = other.changes()
        ingest(store, detector, [x_post(ANN, "1", "words", None)])
        assert other.changes() > before
        with store.scan_turn(), other.scan_turn(wait=False) as got:
            assert not got
