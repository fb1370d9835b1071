"""How the bytes of a file or pipe become text."""

import codecs
from typing import cast

SAMPLE_BYTES = 16 * 1024
UNDECODED = "\udc80"  # No valid text decodes to this.

# What to do with bytes that the encoding does not allow, as the `errors` of any decoder.
MARK = "overshare.mark"
AS_WINDOWS = "overshare.windows"


def unicode_encoding(sample: bytes) -> str | None:
    """None for what is not text. Windows-1252 is never guessed: one stray byte would tip a UTF-8 file into it."""
    import chardet  # Here, so that a server that imports nothing does not hold it in memory.

    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
    found = chardet.detect(sample, max_bytes=SAMPLE_BYTES, include_encodings=encodings, no_match_encoding="utf-8")
    return found["encoding"]


def _mark(error: UnicodeError) -> tuple[str, int]:
    return UNDECODED, cast(UnicodeDecodeError, error).end


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Reads Excel's plain "CSV" and older Notepad, and a row of theirs that was pasted into UTF-8."""
    if isinstance(error, UnicodeDecodeError) and error.encoding == "utf-8":
        return error.object[error.start : error.end].decode("cp1252", MARK), error.end
    return _mark(error)


codecs.register_error(MARK, _mark)
codecs.register_error(AS_WINDOWS, _as_windows)
