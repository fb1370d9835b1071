import io
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, cast

import typer

from overshare.cli._options import Device, DeviceOption, ModelOption
from overshare.config import Config
from overshare.errors import OvershareError
from overshare.services import Services

if TYPE_CHECKING:
    from grha import Detector
    from grha.verdict import Verdict
    from overshare.policy import Policy

WARNING_STATUS = 1
NOT_CHECKED_STATUS = 3
BULK_LINES = 1000  # A batch this large is written out while the next one is checked.


def check(
    text: Annotated[str | None, typer.Argument(help="The post, in quotes.", show_default=False)] = None,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Read {"text": ...} lines on standard input; write one verdict a line.')
    ] = False,
    suggest: Annotated[bool, typer.Option("--suggest", help="Add a safer wording.")] = False,
    device: DeviceOption = Device.auto,
    model: ModelOption = None,
) -> None:
    """Show what a post gives away. Exits with 1 if it warns, and 3 if it could not be checked."""
    if jsonl == (text is not None):
        raise OvershareError("Give either a text in quotes or --jsonl.")
    with Services(Config(device=device.value, model_dir=model)) as services:
        policy = services.policy
        if text is None:
            _check_lines(services.detector, policy, suggest)
        else:
            raise typer.Exit(_check_text(text, services.detector, policy, suggest))


def _check_text(text: str, detector: Detector, policy: Policy, suggest: bool) -> int:
    from overshare.cli._display import show_verdict

    verdict = policy.apply(text, detector.check(text))
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")  # Not every console can show emoji.
    show_verdict(text, verdict, _safer(text, detector, policy) if suggest else None)
    if verdict["warn"]:
        return WARNING_STATUS
    return 0 if verdict["status"] == "checked" else NOT_CHECKED_STATUS


def _check_lines(detector: Detector, policy: Policy, suggest: bool) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from grha.verdict import not_checked
    from overshare.cli._jsonl import BadLine, read_batches
    from overshare.to_json import to_json

    def write(first_number: int, batch: list[str | BadLine], found: Iterator[Verdict]) -> None:
        answers = []
        for number, text in enumerate(batch, first_number):
            if isinstance(text, BadLine):
                print(f"overshare: line {number} {text.problem}.", file=sys.stderr)
                answers.append(to_json(policy.apply("", not_checked(text.reason))))
                continue
            verdict = policy.apply(text, next(found))
            if suggest:
                safer = _safer(text, detector, policy) if verdict["warn"] else text
                answers.append(to_json({**verdict, "safer": safer}))
            else:
                answers.append(to_json(verdict))
        sys.stdout.buffer.write(b"\n".join(answers) + b"\n")
        sys.stdout.buffer.flush()

    number = 1
    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(sys.stdout.flush)
        for batch in read_batches(cast(io.BufferedReader, sys.stdin.buffer)):
            found = iter(detector.check_many([text for text in batch if isinstance(text, str)]))
            written.result()
            if suggest or len(batch) < BULK_LINES:
                write(number, batch, found)
            else:
                written = writer.submit(write, number, batch, found)
            number += len(batch)
        written.result()


def _safer(text: str, detector: Detector, policy: Policy) -> str:
    from overshare.safer import safer_text

    return safer_text(text, detector, policy)


def register(app: typer.Typer) -> None:
    app.command()(check)
