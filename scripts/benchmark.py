"""Time every interface that users call: python -m scripts.benchmark [AREA ...] [--quick]"""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

MODULES = sorted(Path(__file__).with_name("benchmarks").glob("*.py"))
AREAS = [module.stem for module in MODULES if "\ndef run(" in module.read_text(encoding="utf-8")]


def main(
    areas: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(AREAS)}; all by default.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Small inputs, to see that it runs.")] = False,
) -> None:
    if unknown := set(areas or ()) - set(AREAS):
        raise typer.BadParameter(f"there is no area {min(unknown)!r}")
    for area in areas or AREAS:
        typer.echo(f"\n{area}")
        for name, value in import_module(f"scripts.benchmarks.{area}").run(quick).items():
            typer.echo(f"  {name:50}{value:12,.2f}")


if __name__ == "__main__":
    typer.run(main)
