"""Write: how each system turns tagged words into text, and what its decoder must learn for that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache, cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, cast

from noiviet.model.parts import ModelParts
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.guard.amounts import keep_amounts_whole
from noiviet.model.streaming.heard_words import Unit
from noiviet.model.streaming.settings import Streaming
from noiviet.model.systems import System
from noiviet.model.targets import Target, TrainingSentence
from noiviet.model.tokenizer import SubwordTokenizer
from noiviet.model.word_list import WordList
from noiviet.normalizers.style import Style

if TYPE_CHECKING:
    from torch import Tensor

    from noiviet.model.network.t5 import Network


@dataclass
class Writer(ABC):
    """All that the trainer and the engine ask of a system. A new one is a subclass, named in `SYSTEMS`."""

    model: ModelParts
    settings: Streaming
    word_list: WordList | None

    span_by_span: ClassVar[bool]  # a span's text does not depend on what was written before it, or with it

    @cached_property
    def tokenizer(self) -> SubwordTokenizer:
        return self.model.tokenizer

    @cached_property
    def window(self) -> int:
        return self.model.window

    @cached_property
    def style(self) -> Style:
        return self.settings.style or self.model.style

    @cached_property
    def network(self) -> "Network":
        """For a decoder. A system that has one is never exported."""
        network: Network = cast(Any, self.model).network
        return network

    @staticmethod
    @abstractmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        """What the decoder should learn to write for a training sentence."""

    @abstractmethod
    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        """Takes each stream's newly complete units, and adds what is now final to its `texts`."""

    def settle(self, backlog: Backlog) -> int:
        """May change the tags of a stream's unwritten words. Says how many no later word can affect."""
        return keep_amounts_whole(backlog.tagged) if self.settings.guard else len(backlog.tagged)

    def keep(self, states: "Tensor") -> "Tensor":
        """What the words should keep of the encoder's states."""
        return states


@cache
def writer_of(system: System) -> type[Writer]:
    writer: type[Writer] = resolve_name(f"{__name__}.{system.writer}")
    return writer
