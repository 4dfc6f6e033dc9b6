"""Everything that the engine holds for one stream."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, islice

from noiviet.model.network.chunking import NO_TOKENS, Chunk, cut_chunks
from noiviet.model.streaming.guard.evidence import leads_to_a_name
from noiviet.model.streaming.heard_words import Piece, Word, marked_key
from noiviet.model.tokenizer import END
from noiviet.normalizers.writing.clause import AROUND


@dataclass(slots=True)
class Track:
    """How far the encoder has read one stream."""

    slot: int  # its row of the cache
    position: int = 0  # tokens read
    before: Sequence[int] = NO_TOKENS  # the two tokens before `tokens`
    tokens: list[int] = field(default_factory=list)  # of `history`, the chunks to encode again
    history: deque[Chunk] = field(default_factory=deque)

    def pass_over(self, tokens: list[int]) -> None:
        self.before = [*self.before, *tokens][-len(NO_TOKENS) :]


@dataclass(frozen=True, slots=True)
class Arrival:
    """Chunks of one stream that are ready to be read."""

    track: Track
    words: list[Word]
    chunks: list[Chunk]
    tokens: list[int]  # the words', then the last one's look-ahead

    @property
    def size(self) -> int:
        return self.chunks[-1].end - self.chunks[0].start


@dataclass(slots=True, eq=False, weakref_slot=True)
class Backlog:
    track: Track
    waiting: deque[Word] = field(default_factory=deque)  # to be read
    tagged: list[Word] = field(default_factory=list)  # to be written
    passed: deque[str] = field(default_factory=lambda: deque(maxlen=AROUND))  # the utterance's, as given
    written: list[Piece] = field(default_factory=list)  # a filler that follows may still hand over its mark
    final: list[Piece] = field(default_factory=list)  # to be handed back
    words_written: int = 0
    utterance_tokens: int = 0
    name_may_follow: bool = False
    last_key: str = ""  # of the words tagged
    is_mid_sentence: bool = False

    def twin(self, slot: int) -> "Backlog":
        """A copy of what is not yet final, which can go on without changing this."""
        track = self.track
        return replace(
            self,
            track=replace(track, slot=slot, tokens=track.tokens.copy(), history=track.history.copy()),
            waiting=deque([word.copy() for word in self.waiting]),
            tagged=[word.copy() for word in self.tagged],
            passed=self.passed.copy(),
            written=self.written.copy(),
            final=[],
        )

    def add(self, words: Iterable[Word], longest_utterance: int | None) -> None:
        for word in words:
            self.waiting.append(word)
            self.utterance_tokens += len(word.tokens)
            if longest_utterance and self.utterance_tokens >= longest_utterance:
                self.end_utterance()

    def end_utterance(self) -> None:
        if self.utterance_tokens:
            self.waiting.append(Word("", "", (END,)))
            self.utterance_tokens = 0

    def add_tagged(self, chunk: list[Word]) -> None:
        for word in chunk:
            word.follows_a_name, self.name_may_follow = self.name_may_follow, leads_to_a_name(word)
            word.previous_key, self.last_key = self.last_key, word.key
        self.tagged += chunk

    def drop_tagged(self, count: int) -> None:
        self.passed.extend([word.given for word in self.tagged[:count]])
        if count and self.tagged[count - 1].is_end:
            self.passed.clear()
        del self.tagged[:count]

    def around(self, start: int, end: int, reach: int) -> tuple[list[str], list[str]]:
        """The marked keys before some tagged words, and `reach` after them, which may not be read yet."""
        opening, ending = self.tagged[start].opening, self.tagged[end - 1].ending
        following = islice(chain(self.tagged[end : end + reach], self.waiting), reach)
        before = [opening] if opening else [*self.passed, *(it.given for it in self.tagged[:start][-AROUND:])]
        after = [ending] if ending else [word.given for word in following]
        return list(map(marked_key, before[-AROUND:])), list(map(marked_key, after))

    def take_chunks(self, size: int, look_ahead: int, most: int) -> Arrival | None:
        """Up to `most` chunks whose look-ahead, or whose utterance's end, has come."""
        words = []
        for word in islice(self.waiting, most * size + look_ahead):
            words.append(word)
            if word.is_end:
                ready = min(most, math.ceil(len(words) / size))
                break
        else:
            ready = (len(words) - look_ahead) // size
        if ready < 1:
            return None
        track = self.track
        starts = list(accumulate((len(word.tokens) for word in words), initial=track.position))
        chunks = cut_chunks(starts, size, look_ahead)[:ready]
        track.position = chunks[-1].end
        taken = [self.waiting.popleft() for _ in words[: ready * size]]
        if taken[-1].is_end:
            self.track = Track(track.slot)
        return Arrival(track, taken, chunks, [token for word in words for token in word.tokens])
