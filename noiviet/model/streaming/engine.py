"""Read-Tag-Write over many streams, which advance together and may join or leave at any time."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from noiviet.errors import NoivietError
from noiviet.model.streaming.backlog import Arrival, Backlog, Track
from noiviet.model.streaming.heard_words import Unit, Word, as_text, complete_units
from noiviet.model.streaming.settings import Mode
from noiviet.model.streaming.writers import Writer
from noiviet.model.systems import SENTENCE_TOKENS, System

STRIDE_WORDS = 128  # of one stream in a step
STEP_WORDS = 4096  # of all streams, when they take strides

Read = Callable[[Sequence[Arrival]], None]  # runs the network, on any runtime, and labels the words


class Stream:
    """One speaker's words. Text that it gives back is final. Get one from `Engine.open`."""

    def __init__(self, engine: "Engine", backlog: Backlog) -> None:
        self.engine = engine
        self.backlog = backlog
        self.closed = False

    def push(self, words: str | Iterable[str]) -> str:
        """Adds whole words, and gives the text that has become final."""
        self.feed(words)
        self.engine.advance()
        return self.read()

    def close(self) -> str:
        """Ends the stream, and gives the rest of its text."""
        self.finish()
        self.engine.advance()
        return self.read()

    def feed(self, words: str | Iterable[str]) -> None:
        """Adds whole words for the engine's next `advance`."""
        if self.closed:
            raise NoivietError("the stream is closed")
        self.backlog.add(as_text(words), self.engine.writer.tokenizer, self.engine.longest_utterance)
        self.engine.wake(self.backlog)

    def end_utterance(self) -> None:
        """Says that the speaker has stopped: what is held back gets written, and later words start afresh."""
        self.backlog.end_utterance()
        self.engine.wake(self.backlog)

    def finish(self) -> None:
        """Ends the stream at the engine's next `advance`."""
        self.end_utterance()
        self.closed = True

    def read(self) -> str:
        """The words that have become final since the last call."""
        text = " ".join(filter(None, self.backlog.texts))
        self.backlog.texts.clear()
        return text


class Engine:
    """Get one from `Model.engine`. One thread at a time may use it and its streams."""

    def __init__(self, system: System, read: Read, writer: Writer) -> None:
        if writer.word_list and not writer.span_by_span:
            raise NoivietError(f"a word list needs a system that writes span by span, not {system.name}")
        if writer.style != writer.model.style and not system.heads:
            raise NoivietError(f"{system.name} writes only in the style of the release that it learned from")
        self.system = system
        self.read = read
        self.writer = writer
        self.chunk = system.fixed_chunk or writer.settings.chunk
        self.look_ahead = 0 if system.fixed_chunk else writer.settings.look_ahead
        self.waits_for_end = writer.settings.mode == Mode.OFFLINE
        self.longest_utterance = SENTENCE_TOKENS if system.fixed_chunk or self.waits_for_end else None
        self.observers: list[Callable[[Backlog, list[Word]], None]] = []  # see each chunk once it is tagged
        self._awake: dict[Backlog, None] = {}  # streams that may have a chunk ready
        self._new_slots = count()
        self._free_slots: list[int] = []

    def open(self) -> Stream:
        """A new stream. Its room in the cache is used again once nothing refers to it, closed or not."""
        slot = self._free_slots.pop() if self._free_slots else next(self._new_slots)
        backlog = Backlog(Track(slot))
        weakref.finalize(backlog, self._free_slots.append, slot)
        return Stream(self, backlog)

    def wake(self, backlog: Backlog) -> None:
        self._awake[backlog] = None

    def advance(self) -> None:
        """Works through every chunk that is ready."""
        while self.step(self._chunks_at_once()):
            pass

    def step(self, most: int = 1) -> int:
        """Reads, tags and writes `most` chunks of each stream, if they are ready. Says how many had any."""
        taken = {backlog: backlog.take_chunks(self.chunk, self.look_ahead, most) for backlog in self._awake}
        arrivals = {backlog: arrival for backlog, arrival in taken.items() if arrival}
        self._awake = dict.fromkeys(arrivals)
        if arrivals:
            self.read(list(arrivals.values()))
            complete = {backlog: self._take_units(backlog, it.words) for backlog, it in arrivals.items()}
            self.writer.write({backlog: units for backlog, units in complete.items() if units})
        return len(arrivals)

    def _chunks_at_once(self) -> int:
        """A few streams that are far behind catch up in longer strides, where that changes no output."""
        words = min(STRIDE_WORDS, STEP_WORDS // max(len(self._awake), 1))
        return max(1, words // (self.chunk + self.look_ahead)) if self.writer.span_by_span else 1

    def _take_units(self, backlog: Backlog, chunk: list[Word]) -> list[Unit]:
        """The units that the new chunk completes."""
        for observe in self.observers:
            observe(backlog, chunk)
        backlog.add_tagged(chunk)
        words, writer = backlog.tagged, self.writer
        if self.waits_for_end and not chunk[-1].is_end:
            return []
        settled = writer.settle(backlog)
        if writer.word_list:
            settled = writer.word_list.mark(words[:settled])
        units = complete_units(words[:settled], writer.window)
        taken = sum(map(len, units))
        backlog.drop_tagged(taken)
        backlog.words_written += taken - chunk[-1].is_end
        return units
