"""Sixteen clients type while imports, rescans and erasures run. Fails at the first error or if memory climbs.

python -m scripts.soak --seconds 600
"""

import json
import os
import sqlite3
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from typing import Any

import httpx
import psutil
import typer

from overshare.storage.database import BUSY_SECONDS, FILE_NAME
from scripts.typist import Typist, invented_posts, keystrokes
from tests.browser.harness.backend import COMMAND, Backend, run_backend
from tests.browser.harness.waiting import wait_for

CLIENTS = 16
KEYSTROKE_SECONDS = 0.15
MAX_GROWTH = 1.1


def type_drafts(backend: Backend, posts: list[str], stop: threading.Event) -> list[float]:
    latencies = []
    with closing(Typist(backend.port, backend.token)) as typist:
        for draft in keystrokes(posts):
            typist.prove()
            latencies.append(typist.check(draft))
            if stop.wait(KEYSTROKE_SECONDS):
                break
    return latencies


def table(first_id: int, size: int) -> bytes:
    posts = enumerate(islice(cycle(invented_posts()), size), first_id)
    return "".join(
        json.dumps({"id": str(number), "text": f"{text} {number}"}) + "\n" for number, text in posts
    ).encode()


def finish(backend: Backend, task: dict[str, Any]) -> None:
    path = f"/tasks/{task['id']}"
    wait_for(lambda: backend.api("GET", path)["done"], seconds=600)
    if failure := backend.api("GET", path)["failure"]:
        raise RuntimeError(failure)


def upload(backend: Backend, content: bytes) -> None:
    announcement = {"name": "page.jsonl", "files": {"page.jsonl": len(content)}, "single": True}
    path = f"/uploads/{backend.api('POST', '/uploads', announcement)['id']}"
    headers = {"Authorization": f"Bearer {backend.token}"}
    httpx.patch(
        f"{backend.url}/api/v1{path}", content=content, headers=headers, trust_env=False, timeout=60
    ).raise_for_status()
    finish(backend, backend.api("POST", f"{path}/import", {}))


def scan_round(backend: Backend, size: int) -> None:
    """An import in the server, then a rescan there beside an import by the command line, then an erasure."""
    upload(backend, table(1, size))
    with closing(sqlite3.connect(backend.home / FILE_NAME, timeout=BUSY_SECONDS, isolation_level=None)) as db:
        db.execute("UPDATE verdicts SET model_version = 'older'")  # Gives the rescan work to do.
        file = backend.home / "command.jsonl"
        file.write_bytes(table(size + 1, size))
        rescan = backend.api("POST", "/rescan")
        environment = {**os.environ, "OVERSHARE_HOME": str(backend.home)}
        subprocess.run([*COMMAND, "import", file], env=environment, check=True, capture_output=True)
        finish(backend, rescan)
        ((scored,),) = db.execute("SELECT count(*) FROM verdicts WHERE model_version != 'older'")
    if scored != 2 * size:
        raise RuntimeError(f"{scored} posts are scored, not {2 * size}")
    backend.api("GET", "/report/overview")
    backend.api("DELETE", "/accounts")


def soak(seconds: float, posts: int) -> dict[str, float]:
    drafts, stop = invented_posts(), threading.Event()
    with run_backend() as backend, ThreadPoolExecutor(CLIENTS) as pool:
        assert backend.process and backend.token
        server = psutil.Process(backend.process.pid)
        typists = [pool.submit(type_drafts, backend, drafts[number::CLIENTS], stop) for number in range(CLIENTS)]
        memory: list[float] = []
        deadline = time.monotonic() + seconds
        try:
            while len(memory) < 2 or (time.monotonic() < deadline and not any(each.done() for each in typists)):
                scan_round(backend, posts)
                memory.append(server.memory_info().rss / 1e6)
        finally:
            stop.set()
        latencies = [latency for typist in typists for latency in typist.result()]
    quarter = max(len(memory) // 4, 1)
    half = len(memory) // 2
    return {
        "drafts": len(latencies),
        "rounds": len(memory),
        "draft_p50_ms": statistics.median(latencies),
        "draft_p95_ms": statistics.quantiles(latencies, n=20)[-1],
        "second_quarter_memory_mb": statistics.median(memory[half - quarter : half]),
        "last_quarter_memory_mb": statistics.median(memory[-quarter:]),
    }


def main(seconds: float = 600, posts: int = typer.Option(3000, help="Posts in each import.")) -> None:
    figures = soak(seconds, posts)
    print(json.dumps({name: round(value, 1) for name, value in figures.items()}, indent=2))
    if figures["last_quarter_memory_mb"] > MAX_GROWTH * figures["second_quarter_memory_mb"]:
        raise SystemExit("Memory kept growing.")


if __name__ == "__main__":
    typer.run(main)
