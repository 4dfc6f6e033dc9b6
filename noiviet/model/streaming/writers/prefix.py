"""Write, for the systems whose decoder goes on from the text so far: Read-Tag-Write, offline and wait-k."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from torch import Tensor

from noiviet.model.network.generation import MAX_SPAN_TOKENS, Draft, gather_states, generate
from noiviet.model.network.layers import split_heads
from noiviet.model.network.t5 import Network
from noiviet.model.streaming.guard.fallback import check
from noiviet.model.streaming.heard_words import Unit, Word, count_tokens, is_span
from noiviet.model.systems import Mode, Streaming, Target
from noiviet.model.tokenizer import START, Tokenizer

WAIT = 9  # the paper's k


@dataclass(slots=True)
class Passage:
    """Words, and the tokens written for them."""

    words: list[Word]
    tokens: list[int]
    size: int


@dataclass(slots=True)
class Prefix:
    """What the decoder remembers of one stream."""

    passages: deque[Passage] = field(default_factory=deque)
    size: int = 0  # source tokens
    past: Tensor | None = None
    unsent: list[int] = field(default_factory=list)  # wait-k's tokens of a word that may go on
    unchecked_heard: list[Word] = field(default_factory=list)  # wait-k writes well behind what it has read
    unchecked_written: list[str] = field(default_factory=list)

    @property
    def tokens(self) -> list[int]:
        return [token for passage in self.passages for token in passage.tokens]

    def add(self, words: list[Word], tokens: list[int], window: int | None) -> None:
        """Drops half a window at once, so that the cache, which starts with the text, is rebuilt rarely."""
        passage = Passage(words, tokens, count_tokens(words))
        if window and self.size + passage.size > window:
            self.shorten(min(window // 2, window - passage.size))
        self.passages.append(passage)
        self.size += passage.size

    def shorten(self, size: int) -> None:
        while self.passages and self.size > size:
            self.size -= self.passages.popleft().size
        self.past = None


@dataclass(slots=True)
class Job:
    prefix: Prefix
    units: list[Unit]
    texts: list[str] = field(default_factory=list)


class PrefixWriter:
    def __init__(self, network: Network, tokenizer: Tokenizer, window: int, settings: Streaming) -> None:
        mode = Mode(settings.mode)
        self.network = network
        self.tokenizer = tokenizer
        self.target = network.system.target
        self.window = window if self.target is Target.PREFIX else None
        self.copies = self.target is Target.PREFIX and mode in (Mode.CP, Mode.EC, Mode.DC)
        self.caches = mode is Mode.DC
        self.guards = settings.guard

    def keep(self, states: Tensor) -> Tensor:
        """What to keep of the encoder's states: with caches, their keys and values for cross-attention."""
        kept: Tensor = self.network.decoder.memory(states) if self.caches else states
        return kept

    def write(self, jobs: Sequence[Job]) -> None:
        """Each round gives every stream that needs one a decoder call."""
        rounds = [(job, deque(self._runs(job.units))) for job in jobs]
        while calls := [job for job, runs in rounds if self._reach_call(job, runs)]:
            self._call(calls)
        for job in jobs:
            if job.units[-1][0].is_end:
                self._give_out(job, "", is_whole=True)
                job.prefix.shorten(0)

    def _runs(self, units: list[Unit]) -> list[list[Word]]:
        """Words that are copied or decoded together, in runs that fit the window. The end joins the last."""
        runs: list[list[Word]] = []
        spoken = [unit for unit in units if not unit[0].is_end]
        for _, group in groupby(spoken, lambda unit: not self.copies or is_span(unit)):
            together = list(group)
            size = sum(map(count_tokens, together))
            room = self.window // 2 if self.window and size >= self.window else size
            runs.append([])
            for unit in together:
                if runs[-1] and count_tokens(runs[-1] + unit) > room:
                    runs.append([])
                runs[-1] += unit
        if len(spoken) < len(units):
            if runs:
                runs[-1] += units[-1]
            elif self.target is Target.WAIT_K:
                runs.append(units[-1])
        return runs

    def _reach_call(self, job: Job, runs: deque[list[Word]]) -> bool:
        """Copies words up to the next run that needs the decoder, and says whether there is one."""
        while runs:
            words = runs.popleft()
            if self.copies and not is_span(words):
                job.texts += (word.text + word.ending for word in words)
                job.prefix.add(
                    words, self.tokenizer.encode(" ".join(word.key for word in words)), self.window
                )
                continue
            job.prefix.add(words, [], self.window)
            if self.guards:
                job.prefix.unchecked_heard += (word for word in words if not word.is_end)
            if self.limit(job.prefix) > 0:
                return True
        return False

    def limit(self, prefix: Prefix) -> int:
        last = prefix.passages[-1]
        if self.target is Target.WAIT_K and not last.words[-1].is_end:
            return prefix.size - WAIT + 1 - len(prefix.tokens)
        return MAX_SPAN_TOKENS if self.copies else MAX_SPAN_TOKENS + last.size

    def _call(self, jobs: Sequence[Job]) -> None:
        drafts = []
        for job in jobs:
            prefix = job.prefix
            draft = Draft([START, *prefix.tokens], self.limit(prefix), prefix.past, keep_past=self.caches)
            del draft.prompt[: draft.cached]
            drafts.append(draft)
        kept, heard = gather_states(
            [[w for passage in job.prefix.passages for w in passage.words] for job in jobs]
        )
        memory = split_heads(kept, self.network.shape) if self.caches else self.network.decoder.remember(kept)
        generate(self.network, drafts, memory, heard)
        for job, draft in zip(jobs, drafts, strict=True):
            job.prefix.past = draft.past
            job.prefix.passages[-1].tokens = draft.written
            text = self.tokenizer.decode(self._whole_words(job.prefix, draft.written))
            self._give_out(job, text, is_whole=self.target is not Target.WAIT_K)
            # A decoder that runs on must not make every later call longer.
            if self.window and len(job.prefix.tokens) > self.window + MAX_SPAN_TOKENS:
                job.prefix.shorten(0)

    def _give_out(self, job: Job, text: str, *, is_whole: bool) -> None:
        if self.guards:
            heard, written = job.prefix.unchecked_heard, job.prefix.unchecked_written
            written += text.split()
            checked = check(written, heard, is_whole=is_whole)
            del heard[: checked.heard], written[: checked.written]
            text = checked.text
        job.texts.append(text)

    def _whole_words(self, prefix: Prefix, tokens: list[int]) -> list[int]:
        """Wait-k stops after a count of tokens, which may be in the middle of a word."""
        tokens = prefix.unsent + tokens
        cut = len(tokens)
        if self.target is Target.WAIT_K and not prefix.passages[-1].words[-1].is_end:
            cut = max((i for i, token in enumerate(tokens) if self.tokenizer.starts_word(token)), default=0)
        prefix.unsent = tokens[cut:]
        return tokens[:cut]
