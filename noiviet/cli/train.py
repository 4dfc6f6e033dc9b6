"""`noiviet train`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from noiviet.errors import NoivietError
from noiviet.model.recipes import FINE_TUNING, PRESETS
from noiviet.model.systems import DEFAULT_SYSTEM, SYSTEMS

if TYPE_CHECKING:
    from noiviet.model.training.progress import TrainingRun

POSITIVE = click.FloatRange(0, min_open=True)
CHANCE = click.FloatRange(0, 1)
RECIPE_OPTIONS = (
    "pretrained",
    "batch_tokens",
    "learning_rate",
    "look_aheads",
    "truncation",
    "cuts",
    "noise",
    "seed",
)


@click.command()
@click.argument("releases", nargs=-1, required=True, metavar="RELEASE...")
@click.option(
    "--out", required=True, metavar="MODEL", help="The model's folder. A run that is there resumes."
)
@click.option(
    "--system",
    type=click.Choice(list(SYSTEMS)),
    show_default=f"{DEFAULT_SYSTEM}, or that of --from",
    help="What to train.",
)
@click.option(
    "--from", "start_from", metavar="MODEL", help="Fine-tune this model: `builtin`, or a model's folder."
)
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    show_default="by the system and the device",
    help="Size and recipe.",
)
@click.option("--minutes", type=POSITIVE, help="Fit the schedule to this much time.")
@click.option("--steps", type=click.IntRange(1), help="Fit the schedule to this many steps.")
@click.option("--epochs", type=POSITIVE, help="Fit the schedule to this many passes over the rows.")
@click.option(
    "--pretrained", metavar="T5", help="Start from this T5, by name or folder, with the paper's recipe."
)
@click.option("--batch-tokens", type=click.IntRange(16), help="Source tokens in a batch, on each device.")
@click.option("--learning-rate", type=POSITIVE, help="The peak rate.")
@click.option(
    "--look-ahead", "look_aheads", type=click.IntRange(0), multiple=True, help="Train with only these."
)
@click.option("--truncation", type=CHANCE, help="Chance that `rtw` learns a prefix of a pair.")
@click.option(
    "--cuts", type=click.IntRange(1), help="The most prefixes of one pair that it learns in a pass."
)
@click.option(
    "--end-bias/--no-end-bias", default=None, help="Whether a new decoder can see where its source ends."
)
@click.option("--noise", type=CHANCE, help="Share of sentences given simulated recognizer errors.")
@click.option("--profile", help="The recognizer whose errors they are, as for `noisy`.")
@click.option("--seed", type=int, help="Seed of the weights and of the order of rows.")
@click.option("--device", show_default="a GPU if there is one", help="A torch device, such as cpu or cuda.")
@click.option("--workers", type=click.IntRange(0), help="Processes that prepare batches.")
@click.option("--mix-styles", is_flag=True, help="Accept releases that are in different styles.")
@click.option("--restart", is_flag=True, help="Start afresh, and replace the model in --out at the end.")
def command(releases: tuple[str, ...], out: str, preset: str | None, **options: Any) -> None:
    """Train a streaming model on one RELEASE or several."""
    from noiviet.model.training import train as training
    from noiviet.model.training.distributed import is_first_process
    from noiviet.tts_asr.profiles import Profile

    given = {name: value for name, value in options.items() if value not in (None, ())}
    if "profile" in given:
        given["profile"] = Profile.open(given["profile"])
    changes = {name: given.pop(name) for name in RECIPE_OPTIONS if name in given}
    name = preset or ("paper" if options["pretrained"] else FINE_TUNING if options["start_from"] else None)
    recipe = replace(training.preset(name, options["device"], options["system"] or DEFAULT_SYSTEM), **changes)
    if "end_bias" in given:
        if recipe.pretrained or options["start_from"]:
            raise NoivietError("--end-bias is only for a new network, as another keeps its shape")
        recipe = replace(recipe, shape=replace(recipe.shape, end_bias=given.pop("end_bias")))
    with showing_progress(out) as show:
        logging.basicConfig(format="noiviet: %(message)s")  # in here, a warning is printed above the bar
        run = training.train(releases, out, recipe=recipe, on_step=show, **given)
    if is_first_process():
        click.echo(
            f"{out}: {run.steps:,} steps, {run.epochs:.2f} epochs, {run.seconds / 60:.1f} min "
            f"({run.cpu_seconds / 60:.1f} min of CPU); kept step {run.best.steps:,}, "
            f"validation WER {run.best.wer:.2%}, {run.best.wer_without_pnc:.2%} without PnC"
        )


@contextmanager
def showing_progress(title: str) -> Iterator[Callable[["TrainingRun"], None]]:
    """A bar on a terminal, and everywhere a line for each validation."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True, highlight=False)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, speed_estimate_period=300
    ) as bar:
        task = bar.add_task(f"{title}: preparing", total=None)

        def show(run: "TrainingRun") -> None:
            state = f"step {run.steps:,}, epoch {run.epochs:.2f}, loss {run.loss:.3f}"
            bar.update(task, description=f"{title}: {state}", total=1, completed=run.share)
            if run.validations and (last := run.validations[-1]).steps == run.steps:
                rates = f"{last.wer:.2%}, {last.wer_without_pnc:.2%} without PnC"
                kept = " (kept)" if last is run.best else ""
                console.print(f"{run.share:4.0%} {state}: validation WER {rates}{kept}")

        yield show
