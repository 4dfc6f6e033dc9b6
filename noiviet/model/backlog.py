"""Everything that the engine holds for one stream."""

from collections import deque
from dataclasses import dataclass, field
from itertools import islice

from noiviet.model.prefix_writer import Prefix
from noiviet.model.reading import Arrival, Track
from noiviet.model.tokenizer import END, Tokenizer
from noiviet.model.words import Word, key_of, split_words
from noiviet.schemas.kinds import MARKS


@dataclass(slots=True, eq=False, weakref_slot=True)
class Backlog:
    track: Track
    prefix: Prefix = field(default_factory=Prefix)
    waiting: deque[Word] = field(default_factory=deque)  # to be read
    tagged: list[Word] = field(default_factory=list)  # to be written
    texts: list[str] = field(default_factory=list)  # to be handed back
    words_written: int = 0
    utterance_tokens: int = 0

    def add(self, text: str, tokenizer: Tokenizer, longest_utterance: int | None) -> None:
        for given in split_words(text):
            bare, key = given.rstrip(MARKS) or given, key_of(given)
            word = Word(bare, key, tokenizer.heard(key), given[len(bare) :])
            self.waiting.append(word)
            self.utterance_tokens += len(word.tokens)
            if longest_utterance and self.utterance_tokens >= longest_utterance:
                self.end_utterance()

    def end_utterance(self) -> None:
        if self.utterance_tokens:
            self.waiting.append(Word("", "", (END,)))
            self.utterance_tokens = 0

    def take_chunk(self, size: int, look_ahead: int) -> tuple[list[Word], Arrival] | None:
        """The next chunk, once its look-ahead or the utterance's end has come."""
        words = []
        for word in islice(self.waiting, size + look_ahead):
            words.append(word)
            if word.is_end:
                break
        else:
            if len(words) < size + look_ahead:
                return None
        chunk = [self.waiting.popleft() for _ in words[:size]]
        tokens = ([token for word in part for token in word.tokens] for part in (chunk, words[size:]))
        arrival = Arrival(self.track, *tokens)
        if chunk[-1].is_end:
            self.track = Track(self.track.slot)
        return chunk, arrival
