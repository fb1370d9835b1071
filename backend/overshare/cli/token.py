from typing import Annotated

import typer

from overshare.config import Config
from overshare.services import Services


def token(name: Annotated[str, typer.Option(help="What the list of tokens calls it.")] = "Script") -> None:
    """Print a new bearer token for scripts. Revoke it on the set-up or report page."""
    print(Services(Config()).credentials.issue_token(name))


def register(app: typer.Typer) -> None:
    app.command()(token)
