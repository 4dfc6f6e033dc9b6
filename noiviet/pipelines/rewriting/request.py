"""What `write` is asked to do with a file."""

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from noiviet.io.locations import Place
    from noiviet.model.runnable import Runnable

JSON = "json"  # as a target: each utterance with its items
LONGEST_PAUSE = 1.5  # seconds within a number; people stop for about one between groups of digits


class Request(NamedTuple):
    format: str
    to: str | None  # by default the input's format
    text_field: str | None
    pause: float
    model: "Place | Runnable | None"
    device: str | None
    settings: dict[str, Any]  # for the rules or the model
