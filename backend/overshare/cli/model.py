"""`overshare train` and `overshare evaluate`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from overshare.cli._options import Device, DeviceOption, ModelOption
from overshare.errors import OvershareError

Files = Annotated[list[Path], typer.Argument(help="Labelled posts, as JSON Lines.", exists=True, dir_okay=False)]


def register(app: typer.Typer) -> None:
    app.command()(train)
    app.command()(evaluate)


@contextmanager
def _explained() -> Iterator[None]:
    from grha.training.posts import DataError

    try:
        yield
    except DataError as error:
        raise OvershareError(str(error)) from error
    except ModuleNotFoundError as error:
        raise OvershareError(f'Training needs {error.name}. In the checkout, run: pip install ".[train]"') from error


def _show(figures: Mapping[str, float]) -> None:
    for name, value in figures.items():
        typer.echo(f"{name:22}{value:.3f}")


def train(
    files: Files,
    out: Annotated[Path, typer.Option(help="The folder to write the model to.", file_okay=False)],
    preset: Annotated[Literal["default", "paper"], typer.Option(help="Our network, or the published one.")] = "default",
    epochs: Annotated[int | None, typer.Option(help="Passes over the posts.", min=1)] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the checkpoint in the folder.")] = False,
    device: DeviceOption = Device.auto,
    folds: Annotated[int | None, typer.Option(help="Cross-validate, with one model a fold.", min=2)] = None,
) -> None:
    """Train a model on labelled posts."""
    import statistics

    from rich.console import Console
    from rich.progress import Progress

    from grha import Detector
    from grha.training.metrics import figures
    from grha.training.posts import read_posts, split

    if not resume and out.exists() and any(out.iterdir()):
        raise OvershareError(f"{out} is not empty. Choose a new folder, or add --resume to go on training there.")
    with _explained(), Progress(console=Console(stderr=True)) as bars:
        posts = read_posts(files)
        from grha.training.train import train as train_model

        def start(name: str) -> partial[None]:
            bar = bars.add_task(name, total=1)
            return partial(
                train_model,
                paper=preset == "paper",
                epochs=epochs,
                seed=seed,
                device=device.value,
                progress=lambda done, loss: bars.update(bar, completed=done, description=f"{name}, loss {loss:.2f}"),
            )

        results = []
        for fold in range(folds or 0):
            rest, tested = split(posts, folds or 1, fold, salt=f"fold {seed}")
            if not tested:
                raise OvershareError(f"There are too few posts for {folds} folds.")
            start(f"Fold {fold + 1}")(rest, folder := out / f"fold-{fold + 1}")
            results.append(figures(tested, Detector(folder, "cpu").check_many([post.text for post in tested])))
        if not folds:
            start("Training")(posts, out)
    if results:
        _show({name: statistics.fmean(result[name] for result in results) for name in results[0]})
    else:
        typer.echo(f"Done. Use it with: overshare serve --model {out}")


def evaluate(
    files: Files,
    model: ModelOption = None,
    aspects: Annotated[bool, typer.Option("--aspects", help="Add each aspect's precision and recall.")] = False,
    device: DeviceOption = Device.auto,
) -> None:
    """Measure a model against labelled posts."""
    from contextlib import closing

    from rich.console import Console
    from rich.progress import track

    from grha import Detector
    from grha.training.metrics import by_aspect, figures
    from grha.training.posts import read_posts

    with _explained():
        posts = read_posts(files)
    verdicts = []
    with closing(Detector(model, device.value)) as detector:
        for start in track(range(0, len(posts), 2000), "Checking", console=Console(stderr=True), transient=True):
            verdicts += detector.check_many([post.text for post in posts[start : start + 2000]])
    _show(figures(posts, verdicts))
    if aspects:
        typer.echo(f"\n{'aspect':22}posts  precision  recall     f1")
        for name, row in by_aspect(posts, verdicts).items():
            typer.echo(f"{name:22}{row['posts']:5}{row['precision']:11.3f}{row['recall']:8.3f}{row['f1']:7.3f}")
