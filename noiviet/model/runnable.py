"""What users can do with any model, whether torch or ONNX Runtime runs its network."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any, overload

from noiviet.model.parts import ModelParts
from noiviet.model.streaming.engine import Engine, Read, Stream
from noiviet.model.streaming.lines import write_as_it_comes, write_lines
from noiviet.model.streaming.settings import Streaming
from noiviet.model.streaming.writers import Writer, writer_of
from noiviet.model.word_list import WordList


class RunnableModel(ModelParts):
    @abstractmethod
    def reader(self, writer: Writer) -> Read:
        """Runs the network for one engine, and keeps its streams' caches."""

    def engine(self, *, words: WordList | str | PathLike[str] | None = None, **settings: Any) -> Engine:
        """An engine for any number of streams. `settings` are `Streaming`'s fields, `words` a word list."""
        word_list = words if words is None or isinstance(words, WordList) else WordList.load(words)
        writer = writer_of(self.system)(self, Streaming(**settings), word_list)
        return Engine(self.system, self.reader(writer), writer)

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
        return list(write_lines(self.engine(**settings), text))

    def write_as_it_comes(self, pieces: Iterable[str], **settings: Any) -> Iterator[str]:
        """Takes a text in pieces that may end anywhere, and gives its output as it becomes final."""
        return write_as_it_comes(self.engine(**settings), pieces)
