"""The command line, HTTP and the library beside Presidio and our network in plain torch, all on the same posts."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from tokenizers import Tokenizer

from grha import Detector
from grha.batching import equal_length_batches, stack
from grha.files import SHIPPED, TOKENIZER, open_model
from grha.text import Reader
from grha.torch_engine import TorchEngine
from grha.training.posts import read_posts
from scripts.benchmarks.serving import LONG_POST_CHARACTERS, percentiles
from scripts.typist import Typist
from tests.browser.harness.backend import COMMAND, run_backend

ROOT = Path(__file__).parents[2]
REAL_POSTS = ROOT.parent / "shared/corpus/dev.jsonl"
CORES = os.cpu_count() or 1
BULK_REPEATS = 6  # Ours is timed with its start-up, so it gets a run as long as the peers'.

Posts = dict[str, list[str]]  # By size.


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _posts(quick: bool) -> Posts:
    source = REAL_POSTS if REAL_POSTS.exists() else ROOT / "data/written.jsonl"
    texts = [post.text for post in read_posts([source])][: 400 if quick else 2400]
    joined = "\n".join(texts)
    starts = range(0, len(joined) - LONG_POST_CHARACTERS, LONG_POST_CHARACTERS)
    long = [joined[start : start + LONG_POST_CHARACTERS] for start in starts]
    return {"short": [text[:20] for text in texts], "typical": texts, "long": long}


def _latencies(name: str, posts: Posts, time_each: Callable[[list[str]], list[float]]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for size, texts in posts.items():
        figures |= percentiles(f"{name}_{size}", time_each((texts * 2)[: max(2, min(len(texts), 400))]))
    return figures


def _each(check: Callable[[str], object]) -> Callable[[list[str]], list[float]]:
    return lambda texts: [1000 * _seconds(partial(check, text)) for text in texts]


def _ours(posts: Posts) -> dict[str, float]:
    figures = _latencies("library", posts, _each(Detector(device="cpu").check))
    with run_backend() as backend, closing(Typist(backend.port, backend.token or "")) as typist:
        backend.api("GET", "/report/overview")  # Waits until the rest of the server has loaded.
        figures |= _latencies("http", posts, _each(typist.check))
    with TemporaryDirectory() as home:
        for size, texts in posts.items():
            lines = "".join(json.dumps({"text": text}) + "\n" for text in texts * BULK_REPEATS).encode()
            command, environment = [*COMMAND, "check", "--jsonl"], os.environ | {"OVERSHARE_HOME": home}
            work = partial(subprocess.run, command, input=lines, env=environment, capture_output=True, check=True)
            figures[f"jsonl_{size}_posts_per_s"] = len(texts) * BULK_REPEATS / _seconds(work)
    return figures


def _torch(posts: Posts) -> dict[str, float]:
    engine, reader = TorchEngine(open_model(SHIPPED), "cpu"), Reader(Tokenizer.from_file(str(SHIPPED / TOKENIZER)))

    def score(texts: list[str]) -> None:
        windows = [window for text in texts for window in reader.read(text)]
        for batch in equal_length_batches(windows, 1024):
            engine(stack([windows[position] for position in batch]))

    rates = {f"torch_{size}_posts_per_s": len(texts) / _seconds(partial(score, texts)) for size, texts in posts.items()}
    return rates | _latencies("torch", posts, _each(lambda text: score([text])))


@contextmanager
def _presidio_worker() -> Iterator[subprocess.Popen[str]]:
    python = os.environ.get("PRESIDIO_PYTHON", sys.executable)
    command = [python, "-P", str(Path(__file__).with_name("presidio_worker.py"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
        _ask(worker, ["The first verdict."])
        yield worker


def _ask(worker: subprocess.Popen[str], texts: list[str], batch: bool = False) -> list[float]:
    assert worker.stdin and worker.stdout
    print(json.dumps({"texts": texts, "batch": batch}), file=worker.stdin, flush=True)
    if not (answer := worker.stdout.readline()):
        raise RuntimeError("Presidio did not run. docs/performance.md says how to install it.")
    return json.loads(answer)


def _presidio(posts: Posts) -> dict[str, float]:
    """Its throughput is warm and batched: in one process, as it comes, and in one process a core."""
    with ExitStack() as running, ThreadPoolExecutor(CORES) as pool:
        workers: list[subprocess.Popen[str]] = []
        starts = [_seconds(lambda: workers.append(running.enter_context(_presidio_worker()))) for _ in range(CORES)]
        figures = {"presidio_start_ms": 1000 * statistics.median_low(starts)}
        figures["presidio_memory_mb"] = psutil.Process(workers[0].pid).memory_info().rss / 1e6
        figures |= _latencies("presidio", posts, partial(_ask, workers[0]))
        for size, texts in posts.items():
            figures[f"presidio_{size}_posts_per_s"] = len(texts) / _seconds(partial(_ask, workers[0], texts, True))
            shares = [texts[core::CORES] for core in range(CORES)]
            started = time.perf_counter()
            list(pool.map(partial(_ask, batch=True), workers, shares))
            figures[f"presidio_every_core_{size}_posts_per_s"] = len(texts) / (time.perf_counter() - started)
    return figures


def run(quick: bool) -> dict[str, float]:
    posts = _posts(quick)
    return _presidio(posts) | _ours(posts) | _torch(posts)
