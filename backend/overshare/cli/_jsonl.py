"""Reading `{"text": ...}` lines from a stream."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from grha.verdict import MAX_TEXT_LENGTH, Reason
from overshare.encoding import MARK, UNDECODED

CHUNK_BYTES = 1024 * 1024
MAX_LINE_LENGTH = 20 * MAX_TEXT_LENGTH  # JSON can spend twelve characters on one emoji.
MAX_BATCH_LINES = 12_000


class BadLine(NamedTuple):
    reason: Reason
    problem: str


def read_batches(stream: io.BufferedReader) -> Iterator[list[str | BadLine]]:
    """Each batch is what has arrived so far: thousands of lines from a file, one from a program awaiting its answer."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # Only a pipe has a size, and its default holds too few posts to keep a GPU busy.
            fcntl.fcntl(stream, fcntl.F_SETPIPE_SZ, CHUNK_BYTES)
    encoding = json.detect_encoding(stream.peek(4))  # The detector for files would add 100 ms to every start.
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(MARK), translate=True)
    unfinished = ""
    while chunk := stream.read1(CHUNK_BYTES):
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        unfinished = unfinished[: MAX_LINE_LENGTH + 1]
        for start in range(0, len(lines), MAX_BATCH_LINES):
            yield [_text_of(line) for line in lines[start : start + MAX_BATCH_LINES]]
    if last := unfinished + decoder.decode(b"", final=True):
        yield [_text_of(last)]


def _text_of(line: str) -> str | BadLine:
    if len(line) > MAX_LINE_LENGTH:
        return BadLine("too_long", f"is longer than {MAX_LINE_LENGTH:,} characters")
    if UNDECODED in line:
        return BadLine("bad_input", "is not UTF-8; save the file as UTF-8")
    try:
        row = json.loads(line)
    except ValueError, RecursionError:
        return BadLine("bad_input", "is not a whole JSON object" if line.strip() else "is empty")
    text = row.get("text") if isinstance(row, dict) else None
    return text if isinstance(text, str) else BadLine("bad_input", 'has no "text" string')
