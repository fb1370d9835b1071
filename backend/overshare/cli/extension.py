import json
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from overshare.config import extension_dir


def extension(
    zip_dir: Annotated[
        Path | None, typer.Option("--zip", metavar="DIR", help="Write a store-ready zip for each browser into DIR.")
    ] = None,
) -> None:
    """Print the folder to load in a browser, or pack it for the stores."""
    if zip_dir is None:
        print(extension_dir())
        return
    zip_dir.mkdir(parents=True, exist_ok=True)
    for browser in ("chromium", "firefox"):
        print(_pack(browser, zip_dir))


def _pack(browser: str, folder: Path) -> Path:
    source = extension_dir()
    manifest = json.loads((source / "manifest.json").read_bytes())
    if browser == "firefox":  # Mozilla's review flags the keys that only Chromium reads.
        del manifest["background"]["service_worker"], manifest["minimum_chrome_version"]
    target = folder / f"overshare-{manifest['version']}-{browser}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=2))
        for path in sorted(source.rglob("[!.]*.*")):
            if path != source / "manifest.json":
                archive.write(path, path.relative_to(source))
    return target


def register(app: typer.Typer) -> None:
    app.command()(extension)
