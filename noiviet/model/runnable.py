"""What users can do with the rules or any model, whether torch or ONNX Runtime runs its network."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any, overload

from noiviet.model.parts import ModelParts
from noiviet.model.streaming.engine import Engine, Stream
from noiviet.model.streaming.lines import write_as_it_comes, write_lines
from noiviet.model.streaming.records import Spoken
from noiviet.model.streaming.settings import Streaming
from noiviet.model.streaming.stepping import Reader
from noiviet.model.streaming.writers import Writer, writer_of
from noiviet.model.word_list import WordList
from noiviet.schemas.items import Written


class Runnable(ABC):
    @abstractmethod
    def _engine(self, word_list: WordList | None, settings: dict[str, Any]) -> Engine: ...

    def engine(self, *, words: WordList | str | PathLike[str] | None = None, **settings: Any) -> Engine:
        """An engine for any number of streams. `settings` are `Streaming`'s fields, `words` a word list."""
        return self._engine(
            words if words is None or isinstance(words, WordList) else WordList.load(words), settings
        )

    def stream(self, **settings: Any) -> Stream:
        """One stream, on an engine of its own."""
        return self.engine(**settings).open()

    @overload
    def write(self, text: str, **settings: Any) -> str: ...
    @overload
    def write(self, text: Iterable[str], **settings: Any) -> list[str]: ...
    def write(self, text: str | Iterable[str], **settings: Any) -> str | list[str]:
        """Writes a spoken text line for line, or each of many texts, as a stream would."""
        if isinstance(text, str):
            return "\n".join(self.write(text.split("\n"), **settings))
        return list(write_lines(self.engine(**settings), text, Stream.read))

    def write_items(self, utterance: Spoken, **settings: Any) -> Written:
        """Writes a string, or a recognizer's words with their times, as items."""
        return next(self.write_each([utterance], **settings))

    def write_each(self, utterances: Iterable[Spoken], **settings: Any) -> Iterator[Written]:
        """`write_items` for many utterances, in batches."""
        return map(Written, write_lines(self.engine(**settings), utterances, Stream.read_items))

    def write_as_it_comes(self, pieces: Iterable[str], **settings: Any) -> Iterator[str]:
        """Takes a text in pieces that may end anywhere, and gives its output as it becomes final."""
        return write_as_it_comes(self.engine(**settings), pieces)


class RunnableModel(ModelParts, Runnable):
    @abstractmethod
    def reader(self, writer: Writer) -> Reader:
        """For one engine."""

    def _engine(self, word_list: WordList | None, settings: dict[str, Any]) -> Engine:
        writer = writer_of(self.system)(Streaming(**settings), word_list, self.window, self)
        return Engine(self.system, self.reader(writer), writer)
