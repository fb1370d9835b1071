"""`overshare report`, `overshare export` and `overshare demo`."""

import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from overshare.cli._options import NoBrowserOption, PortOption
from overshare.config import DEFAULT_PORT, Config


class Format(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    html = "html"


def report(port: PortOption = DEFAULT_PORT, no_browser: NoBrowserOption = False) -> None:
    """Open your privacy report, starting Overshare if it is not running."""
    from overshare.server import open_or_serve

    open_or_serve(Config(port=port), "report", not no_browser)


def export(format: Annotated[Format, typer.Option("--format", help="The kind of file.")] = Format.jsonl) -> None:
    """Write the stored posts and their findings to standard output."""
    from overshare.report.export import export
    from overshare.services import Services

    with Services(Config()) as services:
        sys.stdout.buffer.writelines(export(services, format))
        sys.stdout.buffer.flush()


def demo(port: PortOption = 0, no_browser: NoBrowserOption = False) -> None:
    """Open the report on an invented history. Your own data is not touched, and nothing is kept."""
    from overshare.report.demo import fill_with_demo
    from overshare.server import serve
    from overshare.services import Services

    with tempfile.TemporaryDirectory(prefix="overshare-demo-") as home:
        config = Config(home=Path(home), port=port, run_jobs=False, demo=True)
        with Services(config) as services:
            fill_with_demo(services)
            serve(services, page="report", open_browser=not no_browser)


def register(app: typer.Typer) -> None:
    for command in (report, export, demo):
        app.command()(command)
