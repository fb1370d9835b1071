"""The backend process: start to first verdict, a draft through HTTP, memory and idle CPU."""

import compileall
import json
import statistics
import subprocess
import sys
import time
from contextlib import closing, suppress
from itertools import cycle, islice

import psutil

import grha
import overshare
from scripts.typist import Typist, invented_posts
from tests.browser.harness.backend import COMMAND, Backend, run_backend

LONG_POST_CHARACTERS = 25_000


def _server_start_ms(backend: Backend, draft: str) -> float:
    backend.stop()
    command = [*COMMAND, "serve", "--no-browser", "--port", str(backend.port), "--home", str(backend.home)]
    started = time.perf_counter()
    backend.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while backend.process.poll() is None:
        with suppress(ConnectionRefusedError), closing(Typist(backend.port, backend.token)) as typist:
            typist.check(draft)
            return (time.perf_counter() - started) * 1000
        time.sleep(0.005)
    raise RuntimeError("The backend exited")


def _command_start_ms(draft: str) -> float:
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, "check", "--jsonl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps({"text": draft}).encode() + b"\n")
        process.stdin.flush()
        json.loads(process.stdout.readline())
        return (time.perf_counter() - started) * 1000


def percentiles(name: str, latencies: list[float]) -> dict[str, float]:
    p95 = statistics.quantiles(latencies, n=20, method="inclusive")[-1]
    return {f"{name}_p50_ms": statistics.median(latencies), f"{name}_p95_ms": p95}


def _long_post(posts: list[str], number: int) -> str:
    """Every line differs from every other post's, so that nothing is reused."""
    return "\n".join(f"{post} {number}" for post in islice(cycle(posts), 1000))[:LONG_POST_CHARACTERS]


def run(quick: bool) -> dict[str, float]:
    for package in (grha, overshare):  # As pip does when it installs them.
        compileall.compile_dir(package.__path__[0], quiet=1)
    posts = invented_posts()
    starts, drafts, long_drafts, idle_seconds = (1, 200, 2, 2) if quick else (5, 2000, 10, 20)
    typical = list(islice(cycle(posts), drafts))
    figures = {"check_start_ms": statistics.median(_command_start_ms(posts[0]) for _ in range(starts))}
    with run_backend() as backend:
        assert backend.token
        figures["serve_start_ms"] = statistics.median(_server_start_ms(backend, posts[0]) for _ in range(starts))
        backend.api("GET", "/report/overview")  # Waits until the rest of the server has loaded.
        assert backend.process
        server = psutil.Process(backend.process.pid)
        with closing(Typist(backend.port, backend.token)) as typist:
            figures |= percentiles("http_short", [typist.check(post[:20]) for post in typical])
            figures |= percentiles("http_typical", [typist.check(post) for post in typical])
            figures["serving_memory_mb"] = server.memory_info().rss / 1e6
            figures |= percentiles("http_long", [typist.check(_long_post(posts, n)) for n in range(long_drafts)])
            long_post = _long_post(posts, long_drafts - 1)
            figures |= percentiles("http_long_edit", [typist.check(long_post + "a" * n) for n in range(1, 21)])
            figures["memory_after_long_posts_mb"] = server.memory_info().rss / 1e6
        busy = sum(server.cpu_times()[:2])
        time.sleep(idle_seconds)
        figures["idle_cpu_percent"] = 100 * (sum(server.cpu_times()[:2]) - busy) / idle_seconds
    return figures


if __name__ == "__main__":
    print(json.dumps(run(quick="--quick" in sys.argv), indent=2))
