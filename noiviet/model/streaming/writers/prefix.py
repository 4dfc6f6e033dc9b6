"""A decoder that goes on from the text so far. The offline systems give it a whole sentence at once."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from noiviet.model.network.generation import MAX_SPAN_TOKENS, Hypothesis, generate
from noiviet.model.network.layers import split_heads
from noiviet.model.streaming.backlog import Backlog
from noiviet.model.streaming.encoder_cache import gather_states
from noiviet.model.streaming.guard.fallback import check_stretch
from noiviet.model.streaming.heard_words import Piece, Unit, Word, count_tokens
from noiviet.model.streaming.settings import Mode
from noiviet.model.streaming.stretches import Stretch, stretches
from noiviet.model.streaming.writers import Writer
from noiviet.model.targets import Target, TrainingSentence
from noiviet.model.tokenizer import START


@dataclass(slots=True)
class Passage:
    """Words, and the tokens written for them."""

    words: list[Word]
    tokens: list[int]


@dataclass(slots=True)
class Prefix:
    """What the decoder remembers of one utterance."""

    written: list[Piece]  # its stream's
    passages: deque[Passage] = field(default_factory=deque)
    size: int = 0  # source tokens
    past: Tensor | None = None
    unsent: list[int] = field(default_factory=list)  # tokens of a word that may go on
    unmatched_words: list[Word] = field(default_factory=list)  # writing may be well behind reading
    unmatched_text: list[str] = field(default_factory=list)

    def twin(self, written: list[Piece]) -> "Prefix":
        """Passages and tensors are shared, as none is changed once its call is over."""
        lists = self.unsent.copy(), self.unmatched_words.copy(), self.unmatched_text.copy()
        return Prefix(written, self.passages.copy(), self.size, self.past, *lists)

    @property
    def words(self) -> list[Word]:
        return [word for passage in self.passages for word in passage.words]

    @property
    def tokens(self) -> list[int]:
        return [token for passage in self.passages for token in passage.tokens]

    def add(self, words: list[Word], tokens: list[int]) -> None:
        self.passages.append(Passage(words, tokens))
        self.size += count_tokens(words)

    def shorten(self, size: int) -> None:
        while self.passages and self.size > size:
            self.size -= count_tokens(self.passages.popleft().words)
        self.past = None


@dataclass
class PrefixWriter(Writer):
    prefixes: WeakKeyDictionary[Backlog, Prefix] = field(default_factory=WeakKeyDictionary)

    span_by_span = False

    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        return [sentence.target(sentence.with_copies(), with_end=True)]

    def keep(self, states: Tensor) -> Tensor:
        """With the decoder's caches, the states' keys and values for cross-attention."""
        return self.network.decoder.memory(states) if self.settings.mode == Mode.DC else states

    def write(self, ready: dict[Backlog, list[Unit]]) -> None:
        """Each round gives every stream that needs one a decoder call."""
        self.prefixes.update({it: Prefix(it.written) for it in ready if it not in self.prefixes})
        streams = [self.calls(self.prefixes[backlog], units) for backlog, units in ready.items()]
        while calling := [prefix for calls in streams if (prefix := next(calls, None))]:
            self._decode(calling)
        for backlog, units in ready.items():
            if units[-1][0].is_end:
                del self.prefixes[backlog]

    def remember_for(self, twin: Backlog, backlog: Backlog) -> None:
        if backlog in self.prefixes:
            self.prefixes[twin] = self.prefixes[backlog].twin(twin.written)

    def calls(self, prefix: Prefix, units: list[Unit]) -> Iterator[Prefix]:
        """Adds the units to the prefix, and yields it whenever the decoder should go on from there."""
        return self.call(prefix, [word for unit in units for word in unit])

    def call(self, prefix: Prefix, words: list[Word]) -> Iterator[Prefix]:
        prefix.add(words, [])
        prefix.unmatched_words += (word for word in words if not word.is_end)
        if self.limit(prefix) > 0:
            yield from self.attempts(prefix)
            self.give_out(prefix, prefix.passages[-1].tokens)

    def attempts(self, prefix: Prefix) -> Iterator[Prefix]:
        """Yields the prefix for each decoding of its last passage."""
        yield prefix

    def limit(self, prefix: Prefix) -> int:
        return MAX_SPAN_TOKENS + count_tokens(prefix.passages[-1].words)

    def give_out(self, prefix: Prefix, tokens: list[int], *, is_whole: bool = True) -> None:
        words, text = prefix.unmatched_words, prefix.unmatched_text
        text += self.tokenizer.decode(tokens).split()
        guards = self.settings.guard
        parts = (
            [Stretch(text[:], words[:])]
            if is_whole and not guards
            else stretches(text, words, is_whole=is_whole)
        )
        for written, heard in parts:
            checked = check_stretch(written, heard) if guards else " ".join(written)
            if checked or heard:
                prefix.written.append(Piece(checked, heard))
            del text[: len(written)], words[: len(heard)]

    @torch.inference_mode()
    def _decode(self, prefixes: Sequence[Prefix]) -> None:
        network, caches = self.network, self.settings.mode == Mode.DC
        hypotheses = [Hypothesis([START, *it.tokens], self.limit(it), it.past, caches) for it in prefixes]
        kept, heard = gather_states([prefix.words for prefix in prefixes])
        memory = split_heads(kept, network.shape) if caches else network.decoder.remember(kept)
        generate(network, hypotheses, memory, heard)
        for prefix, hypothesis in zip(prefixes, hypotheses, strict=True):
            prefix.past, prefix.passages[-1].tokens = hypothesis.past, hypothesis.written
