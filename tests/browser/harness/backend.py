"""A real `overshare serve` process with a data folder of its own."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import httpx

from tests.browser.harness.waiting import wait_for

COMMAND = [sys.executable, "-m", "overshare"]
RULES_ONLY = [sys.executable, str(Path(__file__).with_name("rules_only.py"))]


class Backend:
    def __init__(self, home: Path, command: list[str] = COMMAND) -> None:
        self.home = home
        self._command = command
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None
        self._environment = {**os.environ, "OVERSHARE_HOME": str(home)}
        self._http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def start(self, command: list[str] | None = None) -> None:
        """Starts the process, unless it is running, and waits until it can score."""
        if self.process is None:
            serve = [*(command or self._command), "serve", "--port", str(self.port), "--no-browser"]
            self.process = subprocess.Popen(serve, env=self._environment)
        wait_for(self._is_healthy, seconds=120)

    def stop(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.wait()
            self.process = None

    def api(self, method: str, path: str, json: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        response = self._http.request(method, f"/api/v1{path}", json=json, headers=headers)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def link(self, page: str) -> str:
        """A one-time URL of a local page."""
        return str(self.api("POST", "/links", {"page": page})["url"])

    @cached_property
    def token(self) -> str:
        output = subprocess.check_output([*COMMAND, "token"], env=self._environment, text=True)
        return output.strip()

    def _is_healthy(self) -> bool:
        assert self.process is not None and self.process.poll() is None, "The backend exited"
        try:
            return self._http.get("/health").is_success
        except httpx.TransportError:
            return False


@contextmanager
def run_backend(command: list[str] = COMMAND) -> Iterator[Backend]:
    with tempfile.TemporaryDirectory() as home:
        backend = Backend(Path(home), command)
        try:
            backend.start()
            yield backend
        finally:
            backend.stop()
