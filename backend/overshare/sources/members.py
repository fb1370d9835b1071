"""The files of a folder, zip or tar, opened one at a time and never unpacked."""

import io
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from overshare.encoding import MARK, SAMPLE_BYTES, unicode_encoding
from overshare.sources import SourceError
from overshare.sources.limits import MAX_ROW_CHARACTERS, check_size

CONTAINER_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, NotImplementedError, UnicodeError)
_ENCRYPTED = 0x1


@dataclass(frozen=True)
class Member:
    path: str  # With forward slashes, from the top of the folder or archive.
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @contextmanager
    def text(self, errors: str = MARK) -> Iterator[IO[str]]:
        """Every kind of line end reads as a newline."""
        with self.open() as stream:
            encoding = unicode_encoding(stream.read(SAMPLE_BYTES))
        if encoding is None:
            raise SourceError(f"{self.name} is not a text file.")
        with io.TextIOWrapper(self.open(), encoding, errors) as text:
            yield text

    def head(self) -> str:
        with self.text() as text:
            return text.read(4096)


def lines(text: IO[str], name: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_ROW_CHARACTERS + 1), ""), start=1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise SourceError(f"{name}, line {number} is longer than the limit of {MAX_ROW_CHARACTERS:,} characters.")
        yield line


def file_member(path: Path, top: Path) -> Member:
    return Member(path.relative_to(top).as_posix(), path.stat().st_size, lambda: path.open("rb"))


def folder_members(top: Path) -> Iterator[Member]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and "media" not in name.split("_")]
        yield from (file_member(path, top) for name in names if (path := Path(folder, name)).is_file())


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    def open_entry(entry: zipfile.ZipInfo) -> IO[bytes]:
        # Python inflates the other methods without a bound on memory.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SourceError("This zip has a password or unusual compression. Unpack it and import the folder.")
        return archive.open(entry)

    for entry in archive.infolist():
        yield Member(entry.filename.replace("\\", "/"), entry.file_size, partial(open_entry, entry))


def tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    for entry in archive:
        check_size(entry.offset_data + entry.size)  # A tar has no index: listing it inflates all of it.
        if entry.isfile():
            yield Member(entry.name, entry.size, partial(tarfile.ExFileObject, archive, entry))
