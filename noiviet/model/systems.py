"""The systems that one network and one trainer can be: the paper's, and the default."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from noiviet.errors import NoivietError


class Target(StrEnum):
    """What the decoder learns to write, and from which encoder states."""

    SPAN = "span"  # one span, from that span's states
    LONE_SPAN = "lone-span"  # one span, encoded again without its sentence
    PREFIX = "prefix"  # the text up to an aligned point
    SENTENCE = "sentence"  # the whole text, from the whole source
    WAIT_K = "wait-k"  # the whole text, each token from the next k of the source
    NOTHING = "nothing"  # no decoder: the rules write the spans


class Context(StrEnum):
    """What the encoder sees to the right of a word."""

    CHUNKED = "chunked"  # the rest of its chunk, and a look-ahead
    CAUSAL = "causal"
    WHOLE = "whole"


class Mode(StrEnum):
    """How a prefix-trained model decodes. Each of the paper's four adds to the one before."""

    BL = "bl"  # decodes every word, and keeps no cache
    CP = "cp"  # copies O words
    EC = "ec"  # caches the encoder
    DC = "dc"  # caches the decoder too
    OFFLINE = "offline"  # decodes every word once the stream has ended


@dataclass(frozen=True, slots=True)
class System:
    name: str
    target: Target
    context: Context = Context.CHUNKED
    tagged: bool = True
    heads: bool = False  # case, marks and span kinds come from the encoder
    generation_weight: float = 1.0  # of its loss, beside tagging's
    noise: float = 0.0  # share of training sentences that get simulated recognizer errors


SYSTEMS = {
    system.name: system
    for system in (
        System("spans", Target.SPAN, heads=True, generation_weight=0.3, noise=0.2),
        System("rtw", Target.PREFIX),
        System("offline", Target.SENTENCE, Context.WHOLE, tagged=False),
        System("offline-tagged", Target.SENTENCE, Context.WHOLE),
        System("adapitn", Target.LONE_SPAN, Context.WHOLE),
        System("hybrid", Target.NOTHING, heads=True),
        System("wait-k", Target.WAIT_K, Context.CAUSAL, tagged=False),
    )
}
DEFAULT_SYSTEM = "spans"
SENTENCE_TOKENS = 256  # where a system that works on whole sentences cuts an endless one
MAX_CHUNK_WORDS = 256


@dataclass(frozen=True, slots=True)
class Streaming:
    """How an engine runs a model."""

    chunk: int = 5  # words read at a time
    look_ahead: int = 2  # words past a chunk that must have come before it is read
    mode: Mode | str = Mode.DC
    guard: bool = True  # text must read back as the words heard, or the rules write it
    correct: bool = False  # replace words that the model is sure were misheard

    def __post_init__(self) -> None:
        if not (1 <= self.chunk <= MAX_CHUNK_WORDS and 0 <= self.look_ahead <= MAX_CHUNK_WORDS):
            raise NoivietError(
                f"a chunk is 1 to {MAX_CHUNK_WORDS} words, and a look-ahead 0 to {MAX_CHUNK_WORDS}"
            )
        if self.mode not in tuple(Mode):
            raise NoivietError(f"there is no mode {self.mode!r} (there are {', '.join(Mode)})")


def paper_mix(settings: dict[str, Any]) -> list[dict[str, Any]]:
    """The settings with each of the paper's chunk sizes and look-aheads, where they name none."""
    chunks = [settings["chunk"]] if "chunk" in settings else [3, 4, 5]
    look_aheads = [settings["look_ahead"]] if "look_ahead" in settings else [1, 2]
    return [settings | {"chunk": c, "look_ahead": r} for c, r in product(chunks, look_aheads)]
