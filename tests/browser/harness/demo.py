"""A real `overshare demo` process."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def run_demo() -> Iterator[str]:
    """Gives the one-time link that it prints."""
    command = [sys.executable, "-m", "overshare", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield next(link[0] for line in process.stdout if (link := re.search(r"http\S+#code=\S+", line)))
        finally:
            process.terminate()
