"""Read-Tag-Write over many streams, which advance together and may join or leave at any time."""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, product
from typing import Protocol

from noiviet.errors import NoivietError
from noiviet.model.streaming.backlog import Arrival, Backlog, Track
from noiviet.model.streaming.fillers import release_without_fillers
from noiviet.model.streaming.heard_words import Piece, Unit, Word, complete_units
from noiviet.model.streaming.settings import Fillers, Mode
from noiviet.model.streaming.writers import BaseWriter
from noiviet.model.systems import SENTENCE_TOKENS, System

STRIDE_WORDS = 128  # of one stream in a step
STEP_WORDS = 4096  # of all streams, when they take strides

Observer = Callable[[Backlog, list[Word]], None]


class Reader(Protocol):
    """Runs the network, on any runtime, and keeps each stream's cache in its slot."""

    def read(self, arrivals: Sequence[Arrival]) -> None:
        """Labels the words."""

    def copy_slot(self, slot: int, to: int) -> None: ...


class Stepper:
    """The engine's work, on each stream's backlog."""

    def __init__(self, system: System, reader: Reader, writer: BaseWriter) -> None:
        if writer.word_list and not writer.span_by_span:
            raise NoivietError(f"a word list needs a system that writes span by span, not {system.name}")
        self.system = system
        self.reader = reader
        self.writer = writer
        self.chunk = system.fixed_chunk or writer.settings.chunk
        self.look_ahead = 0 if system.fixed_chunk else writer.settings.look_ahead
        self.waits_for_end = writer.settings.mode == Mode.OFFLINE
        self.longest_utterance = SENTENCE_TOKENS if system.fixed_chunk or self.waits_for_end else None
        self.observers: list[Observer] = []  # see each chunk once it is tagged
        self._awake: dict[Backlog, None] = {}  # streams that may have a chunk ready
        self._new_slots = count()
        self._free_slots: list[int] = []

    def new_backlog(self) -> Backlog:
        """Its room in the cache is used again once nothing refers to it."""
        backlog = Backlog(Track(slot := self._take_slot()))
        weakref.finalize(backlog, self._free_slots.append, slot)
        return backlog

    def wake(self, backlog: Backlog) -> None:
        self._awake[backlog] = None

    def advance(self) -> None:
        """Works through every chunk that is ready."""
        while self.step(self._chunks_at_once(len(self._awake))):
            pass

    def step(self, most: int = 1) -> int:
        """Reads, tags and writes `most` chunks of each stream, if they are ready. Says how many had any."""
        self._awake = dict.fromkeys(self._step(self._awake, most, self.observers))
        return len(self._awake)

    def rehearse(self, endings: Mapping[Backlog, list[Word]]) -> list[list[Piece]]:
        """What is left to write of each stream, if it ended with those words. Twins do the work."""
        twins = going = list(map(self._twin, endings))
        for twin, words in zip(twins, endings.values(), strict=True):
            twin.add(words, self.longest_utterance)
            twin.end_utterance()
        while going := self._step(going, self._chunks_at_once(len(going)), ()):
            pass
        self._free_slots += (twin.track.slot for twin in twins)
        return [twin.final for twin in twins]

    def _twin(self, backlog: Backlog) -> Backlog:
        twin = backlog.twin(self._take_slot())
        if backlog.track.position:
            self.reader.copy_slot(backlog.track.slot, twin.track.slot)
        self.writer.remember_for(twin, backlog)
        return twin

    def _take_slot(self) -> int:
        return self._free_slots.pop() if self._free_slots else next(self._new_slots)

    def _step(self, backlogs: Iterable[Backlog], most: int, observers: Sequence[Observer]) -> list[Backlog]:
        taken = {backlog: backlog.take_chunks(self.chunk, self.look_ahead, most) for backlog in backlogs}
        arrivals = {backlog: arrival for backlog, arrival in taken.items() if arrival}
        if not arrivals:
            return []
        self.reader.read(list(arrivals.values()))
        for observe, (backlog, arrival) in product(observers, arrivals.items()):
            observe(backlog, arrival.words)
        complete = {backlog: self._take_units(backlog, it.words) for backlog, it in arrivals.items()}
        self.writer.write({backlog: units for backlog, units in complete.items() if units})
        for backlog, arrival in arrivals.items():
            self._release(backlog, has_ended=arrival.words[-1].is_end)
        return list(arrivals)

    def _chunks_at_once(self, streams: int) -> int:
        """A few streams that are far behind catch up in longer strides, where that changes no output."""
        words = min(STRIDE_WORDS, STEP_WORDS // max(streams, 1))
        return max(1, words // (self.chunk + self.look_ahead)) if self.writer.span_by_span else 1

    def _take_units(self, backlog: Backlog, chunk: list[Word]) -> list[Unit]:
        """The units that the new chunk completes."""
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

    def _release(self, backlog: Backlog, *, has_ended: bool) -> None:
        if self.writer.settings.fillers == Fillers.DROP:
            backlog.final += release_without_fillers(backlog.written, has_ended=has_ended)
        else:
            backlog.final += backlog.written
            backlog.written.clear()
