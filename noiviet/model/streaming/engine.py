"""Read-Tag-Write over many streams, which advance together and may join or leave at any time."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import torch

from noiviet.errors import NoivietError
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.encoder_cache import CachingReader, RecomputingReader, Track
from noiviet.model.streaming.guard.amounts import keep_amounts_whole
from noiviet.model.streaming.heard_words import Unit, Word, as_text, complete_units
from noiviet.model.streaming.writers.prefix import Job, PrefixWriter
from noiviet.model.streaming.writers.span import SpanWriter
from noiviet.model.systems import SENTENCE_TOKENS, Context, Mode, Streaming, Target
from noiviet.model.tokenizer import Tokenizer
from noiviet.model.word_list import WordList

STRIDE_WORDS = 128  # of one stream in a step
STEP_WORDS = 4096  # of all streams, when they take strides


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
        self.backlog.add(as_text(words), self.engine.tokenizer, self.engine.longest_utterance)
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

    def __init__(
        self,
        network: Network,
        tokenizer: Tokenizer,
        window: int,
        settings: Streaming,
        word_list: WordList | None,
    ) -> None:
        system, mode = network.system, Mode(settings.mode)
        self.network = network
        self.tokenizer = tokenizer
        self.window = window
        self.word_list = word_list
        self.guards = settings.guard
        fixed = {Context.CAUSAL: (1, 0), Context.WHOLE: (SENTENCE_TOKENS + 1, 0)}
        self.chunk, self.look_ahead = fixed.get(system.context, (settings.chunk, settings.look_ahead))
        self.waits_for_end = mode is Mode.OFFLINE
        endless = system.context is Context.CHUNKED and not self.waits_for_end
        self.longest_utterance = None if endless else SENTENCE_TOKENS
        caches = mode not in (Mode.BL, Mode.CP) and system.context is not Context.WHOLE
        self.reader = (CachingReader if caches else RecomputingReader)(network, window)
        self.writer = (
            PrefixWriter(network, tokenizer, window, settings)
            if system.target in (Target.PREFIX, Target.SENTENCE, Target.WAIT_K)
            else SpanWriter(network, tokenizer, settings, word_list)
        )
        if word_list and isinstance(self.writer, PrefixWriter):
            raise NoivietError(f"a word list needs a system that writes span by span, not {system.name}")
        self.on_tagged: Callable[[Backlog, list[Word]], None] | None = (
            None  # sees each chunk before it is written
        )
        self._awake: dict[Backlog, None] = {}  # streams that may have a chunk ready
        self._slots = 0
        self._free_slots: list[int] = []

    def open(self) -> Stream:
        """A new stream. Its room in the cache is used again once nothing refers to it, closed or not."""
        if not self._free_slots:
            self._free_slots.append(self._slots)
            self._slots += 1
        backlog = Backlog(Track(slot := self._free_slots.pop()))
        weakref.finalize(backlog, self._free_slots.append, slot)
        return Stream(self, backlog)

    def wake(self, backlog: Backlog) -> None:
        self._awake[backlog] = None

    def advance(self) -> None:
        """Works through every chunk that is ready."""
        while self.step(self._chunks_at_once()):
            pass

    @torch.inference_mode()
    def step(self, most: int = 1) -> int:
        """Reads, tags and writes `most` chunks of each stream, if they are ready. Says how many had any."""
        chunks, arrivals = {}, []
        for backlog in self._awake:
            if taken := backlog.take_chunks(self.chunk, self.look_ahead, most):
                chunks[backlog] = taken[0]
                arrivals.append(taken[1])
        self._awake = dict.fromkeys(chunks)
        if chunks:
            self._tag(list(chunks.values()), self.reader.read(arrivals))
            self._write({it: units for it, chunk in chunks.items() if (units := self._take_units(it, chunk))})
        return len(chunks)

    def _chunks_at_once(self) -> int:
        """A few streams that are far behind catch up in longer strides, where that changes no output."""
        if isinstance(self.writer, PrefixWriter):
            return 1
        return max(
            1, min(STRIDE_WORDS, STEP_WORDS // max(len(self._awake), 1)) // (self.chunk + self.look_ahead)
        )

    def _tag(self, chunks: Sequence[list[Word]], states: torch.Tensor) -> None:
        width, states = states.shape[1], states.flatten(0, 1)
        labels = []
        if self.network.system.tagged:
            every = self.network.label(states)
            labels = torch.stack([scores.argmax(-1) for scores in every], -1).tolist()
            doubts = every[0].softmax(-1)[:, 0].tolist()
        kept = self.writer.keep(states) if isinstance(self.writer, PrefixWriter) else states
        for number, chunk in enumerate(chunks):
            row = number * width
            for word in chunk:
                word.batch_states, word.row = kept, row
                if labels and not word.is_end:
                    word.tag, *heads = labels[row]
                    word.doubt = doubts[row]
                    if heads:
                        word.kind, word.case, word.mark = heads
                row += len(word.tokens)

    def _take_units(self, backlog: Backlog, chunk: list[Word]) -> list[Unit]:
        """The units that the new chunk completes."""
        if self.on_tagged:
            self.on_tagged(backlog, chunk)
        backlog.add_tagged(chunk)
        words = backlog.tagged
        if self.waits_for_end and not chunk[-1].is_end:
            return []
        settled = keep_amounts_whole(words) if self.guards else len(words)
        if self.word_list:
            settled = self.word_list.mark(words[:settled])
        units = complete_units(words[:settled], self.window)
        taken = sum(map(len, units))
        del words[:taken]
        backlog.words_written += taken - chunk[-1].is_end
        return units

    def _write(self, ready: dict[Backlog, list[Unit]]) -> None:
        if isinstance(self.writer, PrefixWriter):
            self.writer.write([Job(backlog.prefix, units, backlog.texts) for backlog, units in ready.items()])
            return
        texts = iter(self.writer.write([unit for units in ready.values() for unit in units]))
        for backlog, units in ready.items():
            backlog.texts += islice(texts, len(units))
