"""A process is killed, or the disk fills, and nothing is lost, doubled or corrupt."""

import multiprocessing
import os
import random
import shutil
import time
from contextlib import closing

import pytest

from overshare.storage.database import Store
from overshare.storage.decisions import decide
from overshare.storage.scans import recent_scans
from tests.backend.store import operations
from tests.backend.store.histories import files_holding, stored
from tests.backend.store.operations import COUNT, SECRET

KILLS = {"import": 15, "rescan": 10, "migration": 10, "erase": 15}
DECIDED = range(2, 200, 2)  # Some of Bob's.

processes = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
processes.set_forkserver_preload([operations.__name__])


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    operations.run("import", folder)
    with closing(Store(folder)) as store:
        decide(store, DECIDED, "fine")
    return folder


def start(target, name, home, filled, *arguments):
    shutil.rmtree(home, ignore_errors=True)
    if name in ("rescan", "erase"):
        shutil.copytree(filled, home)
    ours, theirs = processes.Pipe()
    process = processes.Process(target=target, args=(name, home, theirs, *arguments))
    process.start()
    theirs.close()
    return process, ours


def check_recovery(name, home):
    with closing(Store(home)) as store:
        with store.read() as db:
            assert db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            assert db.exec_driver_sql("PRAGMA foreign_key_check").all() == []
        if name == "erase" and len(stored(store)) != COUNT:  # It took effect, so opening has to finish it.
            assert (len(stored(store)), files_holding(home, SECRET)) == (COUNT // 2, [])

        operations.OPERATIONS["import" if name == "migration" else name](store)
        rows = stored(store)
        expected = [post for post in operations.history() if name != "erase" or SECRET not in post.text]
        assert [(row.key, row.text) for row in rows] == [(post.key, post.text) for post in expected]
        assert {(row.risk, row.model_version) for row in rows} == {(2, "fake-2" if name == "rescan" else "fake-1")}
        if name in ("rescan", "erase"):
            assert [row.id for row in rows if row.decision] == list(DECIDED)
        assert "running" not in [scan["outcome"] for scan in recent_scans(store)]


@pytest.mark.parametrize("name", KILLS)
def test_kills_at_random_moments(name, home, filled):
    process, pipe = start(operations.run_announced, name, home, filled)
    pipe.recv()
    began = time.perf_counter()
    assert pipe.recv() == "finished"
    duration = time.perf_counter() - began
    process.join()

    moments, kills = random.Random(name), 0
    while kills < KILLS[name]:
        process, pipe = start(operations.run_announced, name, home, filled)
        pipe.recv()
        has_finished = pipe.poll(moments.uniform(0, duration))
        process.kill()
        process.join()
        if not has_finished:
            kills += 1
            check_recovery(name, home)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot limit the size of a process's files")
@pytest.mark.parametrize(
    ("name", "kilobytes"),
    [("migration", 0), ("migration", 40), ("import", 200), ("import", 2000), ("rescan", 500), ("erase", 500)],
)
def test_a_full_disk_is_explained_and_the_work_resumes(name, kilobytes, home, filled):
    process, pipe = start(operations.run_with_little_space, name, home, filled, kilobytes * 1000)
    assert "The disk is full" in pipe.recv()
    process.join()
    check_recovery(name, home)
