"""How the long commands show their progress and warnings."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from noiviet.pipelines.runtime.stages import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One bar that follows a job's stages on a terminal, and nothing elsewhere."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    with bars.Progress(
        bars.SpinnerColumn(),
        *bars.Progress.get_default_columns(),
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.is_terminal,
    ) as display:
        logging.basicConfig(format="noiviet: %(message)s")  # in here, a warning is printed above the bar
        bar = display.add_task("starting", total=None)

        def show(stage: str, share: float) -> None:
            if display.tasks[0].description != stage:
                display.reset(bar, description=stage, total=1)
            display.update(bar, completed=share)

        yield show
