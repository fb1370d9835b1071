from enum import StrEnum
from typing import Annotated

import typer

from overshare.cli._options import Device, DeviceOption, ModelOption, PortOption
from overshare.config import DEFAULT_PORT, Config


class Switch(StrEnum):
    on = "on"
    off = "off"


def switch(
    state: Annotated[Switch, typer.Argument(show_default=False)],
    port: PortOption = DEFAULT_PORT,
    device: DeviceOption = Device.auto,
    model: ModelOption = None,
) -> None:
    """Start the backend whenever you log in, or stop doing so."""
    from overshare import autostart

    if state is Switch.off:
        autostart.for_this_system().disable()
        print("Overshare will no longer start when you log in.")
        return
    config = Config(port=port, device=device.value, model_dir=model)
    autostart.for_this_system().enable(autostart.serve_command(config))
    if obstacle := autostart.obstacle(config):
        print(f"The service is installed, but {obstacle}")
    else:
        print("Overshare will start whenever you log in. `overshare open` starts it now.")


def register(app: typer.Typer) -> None:
    app.command("autostart")(switch)
