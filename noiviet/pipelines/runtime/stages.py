"""A job is a chain of stages, each a plain function. Nothing here needs Beam."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from noiviet.errors import NoivietError

Listener = Callable[[float], None]
Progress = Callable[[str, float], None]  # told a stage's name and the share of it that is done

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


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


class NotRunError(NoivietError):
    """The job is valid, and the runner was asked not to run it."""


def report(share: float) -> None:
    """Lets a slow stage function say how much of its value it has dealt with."""
    if listener := _listener.get():
        listener(share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
