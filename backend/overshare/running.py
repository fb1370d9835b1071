"""How a server claims its port and data folder, and how the command line finds it."""

import errno
import json
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from overshare.config import HOST
from overshare.errors import OvershareError
from overshare.files import make_private_dir, write_private


@dataclass(frozen=True)
class RunningServer:
    origin: str
    token: str  # Good for this run only.

    def call(self, method: str, path: str, body: object = None) -> Any:
        import httpx

        url, headers = f"{self.origin}/api/v1{path}", {"Authorization": f"Bearer {self.token}"}
        try:
            # A proxy named in the environment must not see the token.
            response = httpx.request(method, url, json=body, headers=headers, timeout=60, trust_env=False)
        except httpx.TransportError as error:
            raise OvershareError(f"Overshare at {self.origin} does not answer. Restart it.") from error
        if response.is_error:
            raise OvershareError(response.json()["message"])
        return response.json()

    def link(self, page: str) -> str:
        return str(self.call("POST", "/links", {"page": page})["url"])


def _lock(home: Path) -> FileLock:
    return FileLock(home / "server.lock", mode=0o600)


def find_server(home: Path) -> RunningServer | None:
    record = home / "server.json"
    if not record.exists():
        return None
    try:
        # A killed server leaves its record, and anything may hold that port now. Its lock died with it.
        with _lock(home).acquire(blocking=False):
            return None
    except Timeout:
        return RunningServer(**json.loads(record.read_bytes()))


@contextmanager
def only_server(home: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(_lock(make_private_dir(home)).acquire(timeout=0.25))  # Outwaits a `find_server`.
        except Timeout:
            other = find_server(home)
            place = f" at {other.origin}" if other else ""
            raise OvershareError(f"Overshare is already running{place}. `overshare open` shows its page.") from None
        record = home / "server.json"
        record.unlink(missing_ok=True)
        stack.callback(record.unlink, missing_ok=True)
        yield


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else "the system does not allow it"
        raise OvershareError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error


def announce(home: Path, server: RunningServer) -> None:
    write_private(home / "server.json", json.dumps(asdict(server)))
