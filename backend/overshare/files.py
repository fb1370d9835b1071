"""Files that only their owner can read, and that the server and the command line share."""

import os
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path


def make_private_dir(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a crash or a full disk leaves the old one whole."""
    with tempfile.TemporaryDirectory(dir=make_private_dir(path.parent)) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


class SharedFile[T]:
    """A file's parsed content. It costs one `stat` to be sure that no other process has changed it."""

    def __init__(self, path: Path, parse: Callable[[bytes], T], if_missing: T) -> None:
        self._path = path
        self._parse = parse
        self._if_missing = self._content = if_missing
        self._stamp: tuple[int, ...] | None = None
        self._lock = threading.Lock()

    def read(self) -> T:
        try:
            status = self._path.stat()
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
            with self._lock:
                if stamp != self._stamp:
                    self._content, self._stamp = self._parse(self._path.read_bytes()), stamp
                return self._content
        except FileNotFoundError:
            return self._if_missing

    def read_afresh(self) -> T:
        """For a change, which must not rely on the file's timestamps."""
        with self._lock:
            self._stamp = None
        return self.read()

    def write(self, text: str) -> None:
        write_private(self._path, text)
        with self._lock:
            self._stamp = None
