"""How an engine runs a model."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from noiviet.errors import NoivietError
from noiviet.normalizers.style import Style

MAX_CHUNK_WORDS = 256


class Mode(StrEnum):
    """How a prefix-trained model decodes. Each of the paper's four adds to the one before."""

    BL = "bl"  # decodes every word, and keeps no cache
    CP = "cp"  # copies O words
    EC = "ec"  # caches the encoder
    DC = "dc"  # caches the decoder too
    OFFLINE = "offline"  # decodes every word once the stream has ended


class Fillers(StrEnum):
    KEEP = "keep"
    DROP = "drop"


@dataclass(frozen=True, slots=True)
class Streaming:
    chunk: int = 5  # words read at a time
    look_ahead: int = 2  # words past a chunk that must have come before it is read
    mode: Mode | str = Mode.DC
    guard: bool = True  # text must read back as the words heard, or the rules write it
    style: Style | None = None  # by default, that of the release that the model learned from
    fillers: Fillers | str = Fillers.KEEP
    retry: bool = True  # `rtw` makes a call that ran on again, without the text before it

    def __post_init__(self) -> None:
        if not (1 <= self.chunk <= MAX_CHUNK_WORDS and 0 <= self.look_ahead <= MAX_CHUNK_WORDS):
            raise NoivietError(
                f"a chunk is 1 to {MAX_CHUNK_WORDS} words, and a look-ahead 0 to {MAX_CHUNK_WORDS}"
            )
        if self.mode not in tuple(Mode):
            raise NoivietError(f"there is no mode {self.mode!r} (there are {', '.join(Mode)})")
        if self.fillers not in tuple(Fillers):
            raise NoivietError(f"fillers is {self.fillers!r}; choose from {', '.join(Fillers)}")


def paper_mix(settings: dict[str, Any]) -> list[dict[str, Any]]:
    """The settings with each of the paper's chunk sizes and look-aheads, where they name none."""
    chunks = [settings["chunk"]] if "chunk" in settings else [3, 4, 5]
    look_aheads = [settings["look_ahead"]] if "look_ahead" in settings else [1, 2]
    return [settings | {"chunk": c, "look_ahead": r} for c, r in product(chunks, look_aheads)]
