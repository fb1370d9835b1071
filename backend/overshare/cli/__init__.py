"""The `overshare` command. Every module here has a `register(app)`, and imports heavy things inside its commands."""

import gc
import pkgutil
import sys
from importlib import import_module

import typer

from overshare.errors import FAILURE_STATUS, OvershareError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Tells you what your posts give away, on your own machine.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            import_module(f"{__name__}.{module.name}").register(app)
    return app


def main() -> None:
    from grha import ModelError

    gc.set_threshold(20_000)  # At the default, searching freshly imported modules for garbage slows every start.
    try:
        build_app()(prog_name="overshare")
    except (OvershareError, ModelError, OSError) as error:
        typer.echo(f"overshare: {error}", err=True)
        sys.exit(FAILURE_STATUS)
