"""`overshare import`, `overshare follow`, `overshare rescan` and `overshare erase`."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overshare.cli._options import Device, DeviceOption, ModelOption
from overshare.config import Config
from overshare.errors import OvershareError
from overshare.services import Services

if TYPE_CHECKING:
    from overshare.scanning import Progress
    from overshare.storage.scans import Scan


class Dates(StrEnum):
    day_first = "day-first"
    month_first = "month-first"


def import_posts(
    path: Annotated[Path, typer.Argument(help="An archive, its folder, or a CSV, JSON Lines or text file.")],
    account: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep a table's posts under an account of this name.")
    ] = None,
    dates: Annotated[Dates | None, typer.Option(help="How to read dates such as 01/02/2024.")] = None,
    device: DeviceOption = Device.auto,
    model: ModelOption = None,
) -> None:
    """Scan an archive, folder or table of posts into the store."""
    from overshare.scanning import ingest
    from overshare.sources.files import read_path
    from overshare.sources.table import TableOptions, named_account

    path = path.expanduser().resolve()
    options = TableOptions(named_account(account) if account else None, dates.value if dates else None)
    with Services(Config(device=device.value, model_dir=model)) as services, _progress_bar() as progress:
        scan = ingest(services.store, services.detector, read_path(path, options), "import", path.name, progress)
    _show(scan)


def follow(
    handle: Annotated[str, typer.Argument(help="Such as name.bsky.social or @name@mastodon.social.")],
    device: DeviceOption = Device.auto,
    model: ModelOption = None,
) -> None:
    """Scan your own Bluesky or Mastodon account, now and at every rescan."""
    from overshare.ownership import Ownership
    from overshare.rescan import fetch

    with Services(Config(device=device.value, model_dir=model)) as services:
        ownership = Ownership(services.store)
        while not (claim := ownership.claim(handle)).account_id:
            typer.echo(f"To show that this account is yours, add {claim.code} to its bio. You can remove it after.")
            typer.confirm("Is it there now?", default=True, abort=True)
        with _progress_bar() as progress:
            scan = fetch(services.store, services.detector, claim.account_id, progress)
    _show(scan)


def rescan_now(device: DeviceOption = Device.auto, model: ModelOption = None) -> None:
    """Fetch new Bluesky and Mastodon posts, and check stored posts again if the model has changed."""
    from overshare.rescan import rescan

    with Services(Config(device=device.value, model_dir=model)) as services, _progress_bar() as progress:
        scans = rescan(services.store, services.detector, progress)
    typer.echo("\n".join(f"{scan['source']}: {scan['summary']}" for scan in scans) or "Everything is up to date.")
    if any(scan["outcome"] == "failed" for scan in scans):
        raise OvershareError("The rescan did not finish.")


def erase(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Erase every stored post, finding and decision, and the phrases in your settings."""
    from overshare.storage.erase import erase_everything

    if not yes:
        typer.confirm("Erase everything that Overshare has stored about your posts?", abort=True)
    with Services(Config()) as services:
        erase_everything(services.store)
        services.settings.forget_phrases()
    typer.echo("Erased.")


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting, after any scan that is running", total=None)

        def show(scan: Scan) -> None:
            if scan["to_score"] is None:
                bar.update(task, description=f"Read {scan['seen']:,} posts")
            else:
                description = f"Checked {scan['scored']:,} of {scan['to_score']:,} posts"
                bar.update(task, description=description, completed=scan["scored"], total=scan["to_score"])

        yield show


def _show(scan: Scan) -> None:
    for problem in scan["problems"]:
        typer.echo(problem, err=True)
    if unnamed := scan["damaged"] - len(scan["problems"]):
        typer.echo(f"... and {unnamed:,} more.", err=True)
    if scan["outcome"] == "failed":
        raise OvershareError(scan["summary"])
    typer.echo(f"{scan['summary']} See what they give away with `overshare report`.")


def register(app: typer.Typer) -> None:
    app.command("import")(import_posts)
    app.command()(follow)
    app.command("rescan")(rescan_now)
    app.command()(erase)
