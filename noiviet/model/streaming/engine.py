"""Streams of words, and the engine that advances them."""

from collections.abc import Mapping

from noiviet.errors import NoivietError
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.heard_words import Piece
from noiviet.model.streaming.items import count_words, items_of, text_of
from noiviet.model.streaming.records import Spoken
from noiviet.model.streaming.stepping import Stepper
from noiviet.schemas.items import Item


class Stream:
    """One speaker's words. Get one from `Engine.open`. What it gives back is final, apart from previews.

    Each method that gives text has a second form, which gives the same text as items with their words' times.
    """

    def __init__(self, engine: "Engine", backlog: Backlog) -> None:
        self.engine = engine
        self.backlog = backlog
        self.closed = False
        self.words_read = 0

    def push(self, words: Spoken) -> str:
        """Adds whole words, and gives the text that has become final."""
        self.feed(words)
        self.engine.advance()
        return self.read()

    def push_items(self, words: Spoken) -> list[Item]:
        self.feed(words)
        self.engine.advance()
        return self.read_items()

    def preview(self, words: Spoken = "") -> str:
        """All that is not yet final, as it would be if these words came and the stream ended."""
        return self.engine.preview({self: words})[self]

    def preview_items(self, words: Spoken = "") -> list[Item]:
        return self.engine.preview_items({self: words})[self]

    def close(self) -> str:
        """Ends the stream, and gives the rest of its text."""
        self.finish()
        self.engine.advance()
        return self.read()

    def close_items(self) -> list[Item]:
        self.finish()
        self.engine.advance()
        return self.read_items()

    def read(self) -> str:
        """What has become final since the last call."""
        return text_of(self._take_final())

    def read_items(self) -> list[Item]:
        first = self.words_read
        return items_of(self._take_final(), first)

    def feed(self, words: Spoken) -> None:
        """Adds whole words for the engine's next `advance`."""
        if self.closed:
            raise NoivietError("the stream is closed")
        self.backlog.add(self.engine.writer.words_of(words), self.engine.longest_utterance)
        self.engine.wake(self.backlog)

    def end_utterance(self) -> None:
        """Says that the speaker has stopped: what is held back gets written, and later words start afresh."""
        self.backlog.end_utterance()
        self.engine.wake(self.backlog)

    def finish(self) -> None:
        """Ends the stream at the engine's next `advance`."""
        self.end_utterance()
        self.closed = True

    def _take_final(self) -> list[Piece]:
        pieces, self.backlog.final = self.backlog.final, []
        self.words_read += count_words(pieces)
        return pieces


class Engine(Stepper):
    """Get one from a model's `engine`. One thread at a time may use it and its streams."""

    def open(self) -> Stream:
        return Stream(self, self.new_backlog())

    def preview(self, hypotheses: Mapping[Stream, Spoken]) -> dict[Stream, str]:
        """`Stream.preview` for many streams, in one batch."""
        return {stream: text_of(pieces) for stream, pieces in self._rehearsed(hypotheses).items()}

    def preview_items(self, hypotheses: Mapping[Stream, Spoken]) -> dict[Stream, list[Item]]:
        return {
            stream: items_of(pieces, stream.words_read + count_words(stream.backlog.final))
            for stream, pieces in self._rehearsed(hypotheses).items()
        }

    def _rehearsed(self, hypotheses: Mapping[Stream, Spoken]) -> dict[Stream, list[Piece]]:
        if any(stream.engine is not self for stream in hypotheses):
            raise NoivietError("a stream can be previewed only by the engine that opened it")
        endings = {stream.backlog: self.writer.words_of(words) for stream, words in hypotheses.items()}
        return dict(zip(hypotheses, self.rehearse(endings), strict=True))
