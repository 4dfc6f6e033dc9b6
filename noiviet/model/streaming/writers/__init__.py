"""Write: how each system turns tagged words into text, and what its decoder must learn for that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cache, cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, cast

from noiviet.errors import NoivietError
from noiviet.model.parts import ModelParts
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.guard.amounts import keep_amounts_whole
from noiviet.model.streaming.heard_words import Unit, Word, key_of, split_marks, split_words
from noiviet.model.streaming.records import Spoken, heard_words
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
class BaseWriter(ABC):
    """All that the engine asks of a system."""

    settings: Streaming
    word_list: WordList | None
    window: int  # the most tokens in a span
    decoder_calls: int = field(default=0, kw_only=True)
    run_ons: int = field(default=0, kw_only=True)  # calls that reached their limit, and never wrote an end

    span_by_span: ClassVar[bool]  # a span's text does not depend on what was written before it, or with it

    def words_of(self, spoken: Spoken) -> list[Word]:
        words = []
        for given, heard in heard_words(spoken, self.split):
            opening, text, ending = split_marks(given)
            words.append(Word(text, key := key_of(text), self.tokens_of(key), ending, opening, heard))
        return words

    def split(self, text: str) -> list[str]:
        return split_words(text)

    @abstractmethod
    def tokens_of(self, key: str) -> tuple[int, ...]: ...

    @abstractmethod
    def settle(self, backlog: Backlog) -> int:
        """May change the tags of a stream's unwritten words. Says how many no later word can affect."""

    @abstractmethod
    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        """Takes each stream's newly complete units, and adds their text to its `written`."""

    def remember_for(self, twin: Backlog, backlog: Backlog) -> None:  # noqa: B027 (most remember nothing)
        """Gives a preview its own copy of what this remembers of a stream."""


@dataclass
class Writer(BaseWriter):
    """Of a system with a network. A new one is a subclass, named in `SYSTEMS`."""

    model: ModelParts

    def __post_init__(self) -> None:
        if self.style != self.model.style and not (system := self.model.system).heads:
            raise NoivietError(f"{system.name} writes only in the style of the release that it learned from")

    @cached_property
    def tokenizer(self) -> SubwordTokenizer:
        return self.model.tokenizer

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

    def tokens_of(self, key: str) -> tuple[int, ...]:
        return self.tokenizer.heard(key)

    def settle(self, backlog: Backlog) -> int:
        return keep_amounts_whole(backlog.tagged) if self.settings.guard else len(backlog.tagged)

    def keep(self, states: "Tensor") -> "Tensor":
        """What the words should keep of the encoder's states."""
        return states


@cache
def writer_of(system: System) -> type[Writer]:
    writer: type[Writer] = resolve_name(f"{__name__}.{system.writer}")
    return writer
