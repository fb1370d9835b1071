"""Who may call the API: paired browsers and script tokens (kept on disk), and local pages (kept in memory)."""

import hmac
import json
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from filelock import FileLock

from overshare.errors import OvershareError
from overshare.files import SharedFile
from overshare.passes import Passes

FORMAT = 1
OWNER = "owner"  # The id of whoever can read the data folder: the command line.
SEEN_EVERY_SECONDS = 600
SILENT_AFTER_SECONDS = 3 * 24 * 3600  # A running extension calls every hour.


def sign(secret: str, message: str) -> str:
    return hmac.digest(secret.encode(), message.encode(), "sha256").hex()


@dataclass
class Client:
    id: str
    kind: Literal["browser", "token"]
    name: str
    secret: str
    created_at: float
    last_seen: float | None = None
    version: str | None = None

    @cached_property
    def token(self) -> str:
        return f"{self.id}.{sign(self.secret, 'token')}"

    @property
    def last_contact(self) -> float:
        return self.last_seen or self.created_at

    @property
    def is_silent(self) -> bool:
        return time.time() - self.last_contact > SILENT_AFTER_SECONDS

    def describe(self) -> dict[str, object]:
        """Everything but the secret."""
        return {name: value for name, value in asdict(self).items() if name != "secret"}


class Credentials:
    """The server and the command line share the file, so it is changed under a lock and reread when it changes."""

    def __init__(self, home: Path) -> None:
        self._path = home / "credentials.json"
        self._file_lock = FileLock(home / "credentials.lock", mode=0o600)
        self._lock = threading.Lock()
        self._file = SharedFile(self._path, self._parse, {})
        self.owner_token = secrets.token_urlsafe()
        self.links = Passes(lifetime=300)
        self.offers = Passes(lifetime=120)
        self.sessions = Passes(lifetime=24 * 3600)

    def clients(self) -> dict[str, Client]:
        return self._file.read()

    def browsers(self) -> list[Client]:
        """The pairing last heard from for each browser. Reinstalling the extension leaves earlier ones behind."""
        by_contact = sorted(self.clients().values(), key=lambda client: client.last_contact)
        return list({client.name: client for client in by_contact if client.kind == "browser"}.values())

    def add(self, kind: Literal["browser", "token"], name: str, version: str | None = None) -> Client:
        client = Client(secrets.token_hex(8), kind, name, secrets.token_hex(32), time.time(), version=version)
        with self._editing() as clients:
            clients[client.id] = client
        return client

    def issue_token(self, name: str) -> str:
        return self.add("token", name).token

    def revoke(self, client_id: str) -> None:
        with self._editing() as clients:
            if clients.pop(client_id, None) is None:
                raise OvershareError("No browser or token has that id.", code="not_found", status=404)

    def is_current(self, client_id: str | None) -> bool:
        """What a client opened, such as a page or a link, ends when the client is revoked."""
        return client_id == OWNER or client_id in self.clients()

    def authenticate(self, token: str, version: str | None = None) -> str | None:
        """The id of the client that the token speaks for, if any."""
        if hmac.compare_digest(token.encode(), self.owner_token.encode()):
            return OWNER
        client = self.clients().get(token.partition(".")[0])
        if client and hmac.compare_digest(token.encode(), client.token.encode()):
            self._note_seen(client, version or client.version)
            return client.id
        opener = self.sessions.holder(token)
        return opener if self.is_current(opener) else None

    def _note_seen(self, client: Client, version: str | None) -> None:
        now = time.time()
        if version == client.version and now - (client.last_seen or 0) < SEEN_EVERY_SECONDS:
            return
        client.last_seen, client.version = now, version
        # A full disk must not stop drafts from being checked.
        with suppress(OSError), self._editing() as clients:
            if client.id in clients:
                clients[client.id] = client

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Client]]:
        with self._lock, self._file_lock:
            clients = dict(self._file.read_afresh())
            yield clients
            stored = {"format": FORMAT, "clients": [asdict(client) for client in clients.values()]}
            self._file.write(json.dumps(stored, indent=2))

    def _parse(self, content: bytes) -> dict[str, Client]:
        try:
            stored = json.loads(content)
            if stored["format"] > FORMAT:
                message = f"{self._path} is from a newer Overshare. Upgrade to use it."
                raise OvershareError(message, code="newer_format", status=503)
            return {fields["id"]: Client(**fields) for fields in stored["clients"]}
        except (ValueError, KeyError, TypeError) as error:
            message = f"{self._path} is damaged. Delete it, then pair your browser again."
            raise OvershareError(message, code="damaged", status=503) from error
