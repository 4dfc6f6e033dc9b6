"""A pair as one system learns it: the source, a label for each word, and what the decoder should write."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from random import Random

from noiviet.model.labels import Label, Rewrite, label_words
from noiviet.model.network.chunking import Ints, cut_chunks, lay_out
from noiviet.model.recipes import Recipe
from noiviet.model.systems import SENTENCE_TOKENS, Context, System, Target
from noiviet.model.tokenizer import END, Tokenizer
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.alignment import columns
from noiviet.tts_asr.simulating import simulate

WAITS = range(1, 17)  # the values of k that wait-k is trained on


@dataclass(slots=True)
class Lesson:
    """One thing for the decoder to write, from the source tokens `start:end`."""

    start: int
    end: int
    target: list[int]
    wait: int = SENTENCE_TOKENS  # the first token sees this much of the source, and each later one more


@dataclass(slots=True)
class Example:
    layout: Ints
    word_starts: list[int]
    labels: list[Label]
    lessons: list[Lesson]


def join(pairs: Sequence[Pair]) -> Pair:
    """Sentences that follow one another in a stream."""
    spans: list[Span] = []
    spoken = written = 0
    for pair in pairs:
        spans += (
            Span(
                spoken + s.spoken_start,
                spoken + s.spoken_end,
                written + s.written_start,
                written + s.written_end,
                s.kind,
            )
            for s in pair.spans
        )
        spoken += len(pair.tags)
        written += len(pair.written.split())
    tags = [tag for pair in pairs for tag in pair.tags]
    return Pair(" ".join(p.spoken for p in pairs).strip(), " ".join(p.written for p in pairs), tags, spans)


def misheard(pair: Pair, random: Random) -> Pair:
    """The pair with a recognizer's errors. Each wrong word outside a span becomes a span that corrects it."""
    heard = simulate(pair, random)
    spoken, written = heard.spoken.split(), heard.written.split()
    spans: list[Span] = []
    said = wrote = 0
    for span in [*heard.spans, Span(len(spoken), 0, len(written), 0, Kind.PLAIN)]:
        wrong, right = spoken[said : span.spoken_start], written[wrote : span.written_start]
        for i, j in columns(wrong, right) if wrong != right else ():
            if i is not None and (j is None or wrong[i] != right[j]):
                target = (0, 0) if j is None else (wrote + j, wrote + j + 1)
                spans.append(Span(said + i, said + i + 1, *target, Kind.PLAIN))
        spans.append(span)
        said, wrote = span.spoken_end, span.written_end
    return Pair(heard.spoken, heard.written, heard.tags, spans[:-1])  # the labels come from the spans alone


def vocabulary_words(pair: Pair, system: System) -> Iterator[str]:
    """The words that a system's tokenizer will be asked to spell."""
    yield from pair.spoken.split()
    for rewrite in label_words(pair, system.heads)[1]:
        yield from rewrite.text.split()


@dataclass(frozen=True, slots=True)
class Teacher:
    tokenizer: Tokenizer
    system: System
    recipe: Recipe

    def unspellable(self, pair: Pair) -> list[str]:
        return [word for word in vocabulary_words(pair, self.system) if not self.tokenizer.spells(word)]

    def example(self, pair: Pair, random: Random) -> Example:
        words = pair.spoken.split()
        pieces = [*map(self.tokenizer.heard, words), (END,)]
        word_starts = [0, *accumulate(map(len, pieces))]
        chunks = cut_chunks(word_starts, *self._context(len(pieces), random))
        labels, rewrites = label_words(pair, self.system.heads)
        lessons = self._lessons(words, rewrites, word_starts, random)
        layout = lay_out(list(chain.from_iterable(pieces)), chunks)
        return Example(layout, word_starts[:-2], labels, lessons)

    def _context(self, words: int, random: Random) -> tuple[int, int]:
        if self.system.context is Context.CHUNKED:
            return random.choice(self.recipe.chunks), random.choice(self.recipe.look_aheads)
        return (1, 0) if self.system.context is Context.CAUSAL else (words, 0)

    def _lessons(
        self, words: list[str], rewrites: list[Rewrite], starts: list[int], random: Random
    ) -> list[Lesson]:
        target, encode = self.system.target, self.tokenizer.encode
        if target is Target.NOTHING:
            return []
        if target in (Target.SPAN, Target.LONE_SPAN):
            return [Lesson(starts[r.start], starts[r.end], encode(r.text)) for r in rewrites]
        units = _with_copies(words, rewrites)
        end = starts[-1]
        if target is Target.PREFIX:
            if len(units) > 1 and random.random() < self.recipe.truncation:
                del units[random.randrange(1, len(units)) :]
                end = starts[units[-1].end]
            if end > self.recipe.window:  # a stream's context is then between half a window and a whole one
                earliest = end - random.randint(self.recipe.window // 2, self.recipe.window)
                units = [unit for unit in units[:-1] if starts[unit.start] >= earliest] + units[-1:]
        lesson = Lesson(starts[units[0].start], end, encode(" ".join(unit.text for unit in units)))
        if target is Target.WAIT_K:
            lesson.wait = random.choice(WAITS)
        return [lesson]


def _with_copies(words: list[str], rewrites: list[Rewrite]) -> list[Rewrite]:
    """The rewrites, and between them each O word as itself."""
    units: list[Rewrite] = []
    done = 0
    for rewrite in rewrites:
        units += (Rewrite(i, i + 1, words[i]) for i in range(done, rewrite.start))
        units.append(rewrite)
        done = rewrite.end
    return units + [Rewrite(i, i + 1, words[i]) for i in range(done, len(words))]
