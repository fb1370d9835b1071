"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"
    mps = "mps"


DeviceOption = Annotated[Device, typer.Option("--device", help="Where the model runs; auto prefers a GPU.")]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="Use a model that you trained, not the shipped one.")
]
PortOption = Annotated[int, typer.Option("--port", min=0, max=65535, help="The port on 127.0.0.1; 0 picks a free one.")]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Print the page's link without opening it.")]
