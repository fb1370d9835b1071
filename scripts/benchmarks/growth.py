"""The store at 10,000, 100,000 and 1,000,000 posts. Ready verdicts stand in for the model."""

import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from grha import Detector
from grha.verdict import Verdict
from overshare.post import Account
from overshare.scanning import Scanner, ingest
from overshare.sources.files import read_path
from overshare.sources.table import TableOptions
from overshare.sources.x import x_post
from overshare.storage.accounts import list_accounts
from overshare.storage.database import Store
from overshare.storage.erase import erase_everything
from scripts.benchmarks.importing import peak_megabytes, post_texts, write_archive


class ReadyVerdicts:
    version = "benchmark"

    def __init__(self, verdicts: list[Verdict]) -> None:
        self._verdicts = verdicts

    def check_many(self, texts: list[str]) -> list[Verdict]:
        return list(islice(cycle(self._verdicts), len(texts)))


def _measure(archive: Path, size: int, scorer: ReadyVerdicts) -> dict[str, float]:
    with closing(Store(archive.with_name("home"))) as store:
        started = time.perf_counter()
        assert ingest(store, scorer, read_path(archive, TableOptions()))["scored"] == size
        figures = {"import_us_per_post": (time.perf_counter() - started) / size * 1e6}
        with store.read() as db:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            figures["disk_bytes_per_post"] = db.exec_driver_sql(query).scalar_one() / size

        captures = []
        for number in range(20):
            started = time.perf_counter()
            scanner = Scanner(store, scorer, None, by_user=False)
            saved = scanner.add([x_post(Account("x", "1", ""), str(number), "A new post", None)])
            scanner.score([row.id for row in saved.values()])
            captures.append(time.perf_counter() - started)
        figures["capture_ms"] = statistics.median(captures) * 1000

        started = time.perf_counter()
        with store.read() as db:
            list_accounts(db)
        figures["list_accounts_ms"] = (time.perf_counter() - started) * 1000

        started = time.perf_counter()
        erase_everything(store)
        return figures | {"erase_us_per_post": (time.perf_counter() - started) / size * 1e6}


def _at_size(size: int, scorer: ReadyVerdicts) -> dict[str, float]:
    """In a new process, so that its memory is this size's alone."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        archive = Path(folder, "archive.zip")
        write_archive(archive, size, links=0)
        measuring = pool.submit(_measure, archive, size, scorer)
        (worker,) = multiprocessing.active_children()
        peak = peak_megabytes(worker.pid or 0, lambda: not measuring.done(), lambda: time.sleep(0.05))
        return measuring.result() | {"peak_mb": peak}


def run(quick: bool) -> dict[str, float]:
    with closing(Detector()) as detector:
        scorer = ReadyVerdicts(detector.check_many(list(post_texts(100))))
    sizes = (1_000, 5_000) if quick else (10_000, 100_000, 1_000_000)
    return {f"at_{size}_{name}": value for size in sizes for name, value in _at_size(size, scorer).items()}
