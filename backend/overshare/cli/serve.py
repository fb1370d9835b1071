import tempfile
from pathlib import Path
from typing import Annotated

import typer

from overshare.cli._options import Device, DeviceOption, ModelOption, NoBrowserOption, PortOption
from overshare.config import DEFAULT_PORT, Config
from overshare.services import Services


def serve(
    port: PortOption = DEFAULT_PORT,
    no_browser: NoBrowserOption = False,
    device: DeviceOption = Device.auto,
    model: ModelOption = None,
    home: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The data folder, as OVERSHARE_HOME sets it for every command.")
    ] = None,
    scan_once: Annotated[
        bool, typer.Option("--scan-once", help="For a shared computer: keep no posts, settings or pairing.")
    ] = False,
) -> None:
    """Run the backend and open its set-up page."""
    from overshare import server

    services = Services(Config(port=port, device=device.value, model_dir=model, scan_once=scan_once))
    if scan_once:
        services.config.home = Path(services.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
    elif home:
        services.config.home = home.absolute()
    server.serve(services, open_browser=not no_browser)


def open_page(
    page: Annotated[str, typer.Argument(help="welcome, report or settings.")] = "welcome",
    port: PortOption = DEFAULT_PORT,
    no_browser: NoBrowserOption = False,
) -> None:
    """Open a local page, starting the backend if it is not running."""
    from overshare.server import open_or_serve

    open_or_serve(Config(port=port), page, open_browser=not no_browser)


def register(app: typer.Typer) -> None:
    app.command()(serve)
    app.command("open")(open_page)
