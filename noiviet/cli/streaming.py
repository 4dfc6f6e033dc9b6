"""The options that `write` and `evaluate` share for a trained model."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from noiviet.model.streaming.settings import MAX_CHUNK_WORDS, Fillers, Mode

F = TypeVar("F", bound=Callable[..., Any])


def streaming_options(function: F) -> F:
    """An option that is not given is None, which leaves the choice to the function that gets it."""
    for option in (
        click.option("--device", help="A torch device; by default a GPU if there is one."),
        click.option(
            "--words", type=click.Path(dir_okay=False), help="A list of names, spelled as you want them."
        ),
        click.option(
            "--fillers",
            type=click.Choice([it.value for it in Fillers]),
            help="`drop` leaves out ờ, ừm and the like.",
        ),
        click.option(
            "--guard/--no-guard",
            default=None,
            help="Write only what reads back as the words heard. On by default.",
        ),
        click.option(
            "--retry/--no-retry",
            default=None,
            help="When `rtw` runs on, decode those words again by themselves. On by default.",
        ),
        click.option("--mode", type=click.Choice([mode.value for mode in Mode]), help="How `rtw` decodes."),
        click.option(
            "--look-ahead", "-r", type=click.IntRange(0, MAX_CHUNK_WORDS), help="Words seen past a chunk."
        ),
        click.option("--chunk", "-c", type=click.IntRange(1, MAX_CHUNK_WORDS), help="Words read at a time."),
    ):
        function = option(function)
    return function


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
