"""The real `overshare serve` process, with the shipped weights."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest

from grha.files import SHIPPED, WEIGHTS
from overshare.config import MAX_BODY_BYTES
from overshare.running import find_server
from tests.browser.harness.backend import COMMAND
from tests.command import overshare

LINK = re.compile(r"(http://\S+)/welcome#code=(\S+)")
BLATANT = "I live at 12 Elm Street in Leeds, call me on +44 20 7946 0958"


@contextmanager
def started(command, *options):
    """The process, and the origin and code of the link that it prints."""
    arguments = [*command, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process, *next(filter(None, map(LINK.search, process.stdout))).groups()
        finally:
            process.terminate()
        process.output = process.stdout.read()


@contextmanager
def serving(*options, command=COMMAND):
    """A client that came in as a user does, by the printed link."""
    with (
        started(command, *options) as (process, origin, code),
        httpx.Client(base_url=f"{origin}/api/v1", timeout=120, trust_env=False) as client,
    ):
        token = client.post("/sessions", json={"code": code}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        client.process = process
        yield client


def one_line_failure(*arguments):
    result = overshare("serve", "--no-browser", *arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1), result.stderr
    return result.stderr


def test_it_scores_on_loopback_only_and_a_second_copy_says_so():
    with serving() as client:
        assert client.post("/check", json={"texts": [BLATANT]}).json()["verdicts"][0]["warn"]
        launched = psutil.Process(client.process.pid)
        sockets = [each for process in (launched, *launched.children()) for each in process.net_connections()]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}

        origin = f"http://127.0.0.1:{client.base_url.port}"
        assert f"already running at {origin}" in one_line_failure("--port", "0")
        assert f"{origin}/settings#code=" in overshare("open", "settings", "--no-browser").stdout
        token = overshare("token").stdout.strip()
        assert client.get("/about", headers={"Authorization": f"Bearer {token}"}).is_success


def test_a_taken_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another program is using it" in one_line_failure("--port", str(taken.getsockname()[1]))


def test_damaged_weights_get_one_line(tmp_path):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    (model / WEIGHTS).write_bytes(b"cut short")
    assert "is damaged" in one_line_failure("--port", "0", "--model", str(model))


def test_a_killed_server_is_not_taken_for_a_running_one(home):
    with serving() as client:
        assert find_server(home)
        client.process.kill()
    assert (home / "server.json").exists()
    assert find_server(home) is None


def test_the_first_verdict_does_not_wait_for_the_database_libraries():
    stall = """
import runpy, sys, threading
def stall(event, arguments):
    if event == "import" and arguments[0] in ("sqlalchemy", "alembic", "apscheduler", "torch"):
        threading.Event().wait()
sys.addaudithook(stall)
runpy.run_module("overshare")
"""
    with started([sys.executable, "-c", stall]) as (process, origin, _):
        headers = {"Authorization": f"Bearer {overshare('token').stdout.strip()}"}
        with httpx.Client(base_url=origin, headers=headers, timeout=120, trust_env=False) as client:
            assert client.get("/health").is_success
            assert client.post("/api/v1/check", json={"texts": [BLATANT], "history": True}).json()["verdicts"][0][
                "warn"
            ]
        process.kill()


@pytest.mark.parametrize("headers", [{}, {"Content-Length": str(16 * MAX_BODY_BYTES)}], ids=["chunked", "sized"])
def test_an_oversized_body_gets_its_answer_and_is_not_held(headers):
    memory = []

    def content(server):
        for _ in range(16):
            memory.append(server.memory_info().rss)
            yield b" " * MAX_BODY_BYTES

    with serving() as client:
        client.get("/report/overview")  # Waits until all of the server has loaded.
        response = client.post("/check", content=content(psutil.Process(client.process.pid)), headers=headers)
    assert (response.status_code, response.json()["error"]) == (413, "too_large")
    assert max(memory) - memory[0] < 4 * MAX_BODY_BYTES


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Every place that the server could write to by default."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in ("TMPDIR", "TEMP", "TMP", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_a_draft_appears_in_no_file_or_log(tmp_path, scratch):
    marker = "zqmarker7f3a"
    draft = f"{BLATANT} {marker}"
    padding = " " * 2_000_000  # Past the size at which waitress would spool a body to disk.
    # Those spool files have no name, so every attempt to make one is reported too.
    watch = "import sys, runpy; sys.addaudithook(lambda event, _: event == 'tempfile.mkstemp' and print('SPOOLED'))"
    with serving(command=[sys.executable, "-c", f"{watch}; runpy.run_module('overshare')"]) as client:
        statuses = [
            client.post("/check", json={"texts": [draft], "dismissed": [marker], "history": True}).status_code,
            client.post("/check", json={"texts": [draft, padding]}).status_code,
            client.post("/suggest", json={"text": draft}).status_code,
            client.post("/check", json={"texts": draft}).status_code,
            client.post("/check", content=draft).status_code,
            client.post("/check", json={"texts": [draft]}, headers={"Authorization": ""}).status_code,
        ]
    assert statuses == [200, 200, 200, 400, 400, 401]
    assert marker not in client.process.output
    assert "SPOOLED" not in client.process.output
    assert [path for path in tmp_path.rglob("*") if path.is_file() and marker.encode() in path.read_bytes()] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to end")
def test_scan_once_leaves_nothing_behind(home, scratch):
    with serving("--scan-once") as client:
        account = {"platform": "x", "id": "1", "handle": "me"}
        assert client.post("/posts", json={"account": account, "posts": [{"id": "2", "text": BLATANT}]}).json()["added"]
        assert client.patch("/settings", json={"sensitivity": "strict"}).is_success
        assert not list(scratch.rglob("posts.db"))
    assert client.process.returncode == 0
    assert not home.exists()
    assert list(scratch.iterdir()) == []
