import typer

from overshare.cli._options import Device, DeviceOption, ModelOption, PortOption
from overshare.config import DEFAULT_PORT, Config
from overshare.services import Services


def doctor(port: PortOption = DEFAULT_PORT, device: DeviceOption = Device.auto, model: ModelOption = None) -> None:
    """Check the whole set-up, and say how to fix what is wrong. Exits with 1 if anything is."""
    from overshare.doctor import examine

    is_healthy = True
    with Services(Config(port=port, device=device.value, model_dir=model)) as services:
        for name, passed, finding in examine(services):
            mark = typer.style("ok ", fg="green") if passed else typer.style("FIX", fg="red", bold=True)
            typer.echo(f"{mark} {name:<10} {finding}")
            is_healthy &= passed
    raise typer.Exit(0 if is_healthy else 1)


def register(app: typer.Typer) -> None:
    app.command()(doctor)
