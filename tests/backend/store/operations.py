"""What the crash tests run in a process of its own."""

import signal
from contextlib import closing

from overshare.rescan import rescore
from overshare.scanning import ingest
from overshare.sources.x import x_post
from overshare.storage.database import Store
from overshare.storage.erase import erase_account
from overshare.storage.errors import StoreError
from tests.backend.store.histories import ANN, BOB
from tests.fake_detector import FakeDetector

COUNT = 2500
SECRET = "zanzibar-marmalade"


def history():
    """Ann's posts and Bob's take turns, so that they share the database's pages."""
    return [
        x_post(*((BOB, str(n), f"Acme {n}") if n % 2 else (ANN, str(n), f"Leeds {SECRET}")), n) for n in range(COUNT)
    ]


OPERATIONS = {
    "migration": lambda store: None,
    "import": lambda store: ingest(store, FakeDetector(), history()),
    "rescan": lambda store: rescore(store, FakeDetector(version="fake-2")),
    "erase": lambda store: erase_account(store, 1),
}


def run(name, home):
    with closing(Store(home)) as store:
        OPERATIONS[name](store)


def run_announced(name, home, pipe):
    pipe.send("started")
    run(name, home)
    pipe.send("finished")


def run_with_little_space(name, home, pipe, size):
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    try:
        run(name, home)
    except StoreError as error:
        pipe.send(str(error))
    else:
        pipe.send("finished")
