"""A job is a chain of stages, each a plain function. Nothing here needs Beam."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Progress = Callable[[str, float], None]  # told a stage's name and the share of it that is done


@dataclass(frozen=True)
class Each:
    """Turns each value into one other, in parallel. A runner may call it twice for one value."""

    name: str
    function: Callable[[Any], Any]


@dataclass(frozen=True)
class Gather:
    """Waits for all the values, and turns their list, in order, into the next stage's values."""

    name: str
    function: Callable[[list[Any]], Sequence[Any] | None]


Stage = Each | Gather
