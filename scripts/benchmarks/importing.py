"""An X archive of 100,000 posts: its import against the bare model, its memory, and drafts in the meantime."""

import json
import os
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import batched, cycle, islice
from pathlib import Path

import httpx
import psutil

from grha import Detector
from overshare.config import STORE_BATCH
from scripts.typist import Typist, invented_posts, keystrokes
from tests.browser.harness.backend import COMMAND, run_backend

FIRST_ID = 1_700_000_000_000_000_001
KEYSTROKE_SECONDS = 0.1
UPLOAD_PIECE_BYTES = 2 * 1024 * 1024
MEMBER = "data/tweets.js"


def post_texts(size: int) -> Iterator[str]:
    """All different, so that nothing is reused, and of about the length of real posts."""
    posts = invented_posts()
    pairs = zip(cycle(posts), cycle(posts[1:]))
    return (f"{first} {second} #{number}" for number, (first, second) in enumerate(islice(pairs, size)))


def write_archive(path: Path, size: int, links: int = 6) -> None:
    """With six links, a row is as bulky as those of a real archive: nearly 3 KB."""
    link = {
        "url": "https://t.co/0123456789",
        "expanded_url": "https://example.org/" + "a" * 200,
        "indices": ["0", "23"],
    }
    unread = json.dumps({"urls": [link] * links}, indent=6)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(MEMBER, "w", force_zip64=True) as member:
            for post_id, text in enumerate(post_texts(size), FIRST_ID):
                opening = "window.YTD.tweets.part0 = [" if post_id == FIRST_ID else ",\n"
                date = time.strftime("%a %b %d %H:%M:%S +0000 %Y", time.gmtime(1.4e9 + (post_id - FIRST_ID) * 300))
                fields = f'"id_str": "{post_id}", "created_at": "{date}", "full_text": {json.dumps(text)}'
                member.write(f'{opening}{{"tweet": {{{fields}, "entities": {unread}}}}}'.encode())
            member.write(b"]")
        archive.writestr("data/account.js", 'window.YTD.account.part0 = [{"account": {"accountId": "1"}}]')


def peak_megabytes(pid: int, is_running: Callable[[], bool], pause: Callable[[], object]) -> float:
    process, peak = psutil.Process(pid), 0
    with suppress(psutil.NoSuchProcess):
        while is_running():
            peak = max(peak, process.memory_info().rss)
            pause()
    return peak / 1e6


def _bare_model_seconds(size: int) -> float:
    texts = list(post_texts(size))
    with closing(Detector()) as detector:
        started = time.perf_counter()
        for batch in batched(texts, STORE_BATCH, strict=False):
            detector.check_many(batch)
        return time.perf_counter() - started


def _command(archive: Path, size: int) -> dict[str, float]:
    environment = os.environ | {"OVERSHARE_HOME": str(archive.with_name("home"))}
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, "import", str(archive)], env=environment, stdout=subprocess.PIPE) as process:
        peak = peak_megabytes(process.pid, lambda: process.poll() is None, lambda: time.sleep(0.1))
        assert process.communicate()[0].decode().startswith(f"{size:,} posts")
    return {"import_s": time.perf_counter() - started, "import_peak_mb": peak}


def _upload_while_typing(archive: Path, size: int) -> dict[str, float]:
    with run_backend() as backend, zipfile.ZipFile(archive) as files:
        announcement = {"name": archive.name, "files": {MEMBER: files.getinfo(MEMBER).file_size}}
        path = f"/uploads/{backend.api('POST', '/uploads', announcement)['id']}"
        headers = {"Authorization": f"Bearer {backend.token}"}
        with files.open(MEMBER) as member, httpx.Client(headers=headers, trust_env=False, timeout=60) as page:
            while piece := member.read(UPLOAD_PIECE_BYTES):
                page.patch(f"{backend.url}/api/v1{path}", content=piece).raise_for_status()
        task = f"/tasks/{backend.api('POST', f'{path}/import', {})['id']}"

        drafts, latencies = keystrokes(invented_posts()), []
        with closing(Typist(backend.port, backend.token)) as typist:

            def type_one() -> None:
                latencies.append(typist.check(next(drafts)))
                time.sleep(KEYSTROKE_SECONDS)

            assert backend.process
            peak = peak_megabytes(backend.process.pid, lambda: not backend.api("GET", task)["done"], type_one)
        assert backend.api("GET", task)["scan"]["scored"] == size
    return {
        "server_import_peak_mb": peak,
        "draft_during_import_p50_ms": statistics.median(latencies),
        "draft_during_import_p95_ms": statistics.quantiles(latencies, n=20, method="inclusive")[-1],
    }


def run(quick: bool) -> dict[str, float]:
    size = 2_000 if quick else 100_000
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "archive.zip")
        write_archive(archive, size)
        figures = {"posts": size, "bare_model_s": _bare_model_seconds(size)} | _command(archive, size)
        figures["import_over_bare_model_ratio"] = figures["import_s"] / figures["bare_model_s"]
        return figures | _upload_while_typing(archive, size)
