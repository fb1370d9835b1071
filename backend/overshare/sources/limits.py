"""How much is read, set well above the largest real histories."""

from overshare.sources import SourceError

MEGABYTE = 1000**2
MAX_UNPACKED_BYTES = 4000 * MEGABYTE  # The files that hold posts. An X archive spends about 3 KB on each.
MAX_IN_MEMORY_BYTES = 500 * MEGABYTE  # What has to be held at once: long posts, or an upload in scan-once mode.
MAX_TABLE_ROWS = 2_000_000
MAX_ROW_CHARACTERS = 1_000_000
MAX_RESPONSE_BYTES = 20 * MEGABYTE


def check_size(size: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    if size > limit:
        message = f"The posts unpack to {size // MEGABYTE:,} MB, and the limit is {limit // MEGABYTE:,} MB."
        raise SourceError(message, code="too_large", status=413)
