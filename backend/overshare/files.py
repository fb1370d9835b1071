"""Files that only their owner can read."""

import os
import tempfile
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
