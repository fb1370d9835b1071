"""The files that the page sends for an import, gathered in a zip that has no name on disk."""

import io
import secrets
import tempfile
import threading
import time
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from overshare.errors import OvershareError
from overshare.sources import files
from overshare.sources.limits import MAX_IN_MEMORY_BYTES, MAX_UNPACKED_BYTES, check_size

ABANDONED_SECONDS = 600


class Upload:
    """Takes the wanted files in order, each in as many pieces as it needs. With no `folder`, it stays in memory."""

    def __init__(self, name: str, sizes: dict[str, int], folder: Path | None, *, single: bool) -> None:
        if single:
            files.check_single(name)
        self.wanted = list(sizes)[:1] if single else files.wanted(sizes)
        self._missing = {path: sizes[path] for path in self.wanted}
        check_size(sum(self._missing.values()), MAX_UNPACKED_BYTES if folder else MAX_IN_MEMORY_BYTES)
        self.id = secrets.token_hex(8)
        self.name = name
        self.single = single
        self._lock = threading.Lock()
        self._touched_at = time.time()
        self._closing = ExitStack()
        self._spool: IO[bytes] = tempfile.TemporaryFile(dir=folder) if folder else io.BytesIO()  # noqa: SIM115
        self._closing.callback(self._spool.close)
        self._zip = self._closing.enter_context(zipfile.ZipFile(self._spool, "w"))
        self._member: IO[bytes] | None = None

    @property
    def is_abandoned(self) -> bool:
        return time.time() - self._touched_at > ABANDONED_SECONDS

    def append(self, piece: bytes) -> None:
        """The bytes of all the wanted files follow one another, and their sizes say where each ends."""
        with self._lock:
            self._touched_at = time.time()
            if self._spool.closed or len(piece) > sum(self._missing.values()):
                raise OvershareError("The upload does not match what was announced. Start it again.")
            try:
                self._write(memoryview(piece))
            except OSError:
                self._discard()
                message = "The disk is full or cannot be written to. Free some space and try again."
                raise OvershareError(message, code="storage", status=507) from None

    def finish(self) -> IO[bytes]:
        self.append(b"")
        if self._missing:
            self.close()
            raise OvershareError("The upload is incomplete. Start it again.")
        return self._spool

    def close(self) -> None:
        with self._lock:
            self._discard()

    def _write(self, rest: memoryview) -> None:
        for path, missing in list(self._missing.items()):
            self._member = self._member or self._zip.open(path, "w", force_zip64=True)
            self._missing[path] -= self._member.write(rest[:missing])
            if self._missing[path]:
                return
            self._member.close()
            self._member, rest = None, rest[missing:]
            del self._missing[path]
        self._zip.close()

    def _discard(self) -> None:
        if self._member:
            self._closing.callback(self._member.close)
        with suppress(OSError):  # Closing writes, and the disk may be full.
            self._closing.close()
