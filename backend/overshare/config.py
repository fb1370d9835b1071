"""Where things are, and the limits on what is accepted."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

HOST = "127.0.0.1"
DEFAULT_PORT = 8737
MAX_BODY_BYTES = 16 * 1024 * 1024
MAX_BATCH_TEXTS = 1000
MAX_BATCH_CHARACTERS = 2_500_000
STORE_BATCH = 1000  # Posts read or written at a time, so that memory stays flat and no transaction is long.

PACKAGE_DIR = Path(__file__).parent
WEB_DIR = PACKAGE_DIR / "web"


def standard_home() -> Path:
    return platformdirs.user_data_path("overshare", appauthor=False)


def default_home() -> Path:
    override = os.environ.get("OVERSHARE_HOME")
    return Path(override).expanduser().absolute() if override else standard_home()


def extension_dir() -> Path:
    """A wheel carries the extension inside the package; a checkout has it at the top."""
    packaged = PACKAGE_DIR / "extension"
    return packaged if packaged.is_dir() else PACKAGE_DIR.parents[1] / "extension"


@dataclass
class Config:
    home: Path = field(default_factory=default_home)
    port: int = DEFAULT_PORT
    device: str = "auto"
    model_dir: Path | None = None
    run_jobs: bool = True  # Whether serving also resumes imports and schedules rescans.
    scan_once: bool = False  # Posts are held in memory only.
    demo: bool = False  # The posts are invented, and no browser can pair.

    @property
    def is_throwaway(self) -> bool:
        return self.scan_once or self.demo

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self.port}"
