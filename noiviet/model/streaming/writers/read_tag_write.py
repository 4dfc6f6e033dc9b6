"""The paper's Read-Tag-Write: O words are copied, and each run of spans is decoded after the text so far."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from noiviet.model.labels import Rewrite
from noiviet.model.network.generation import MAX_SPAN_TOKENS
from noiviet.model.streaming.heard_words import Piece, Unit, Word, count_tokens, is_span, spoken
from noiviet.model.streaming.settings import Mode
from noiviet.model.streaming.writers.prefix import Prefix, PrefixWriter
from noiviet.model.targets import Target, TrainingSentence
from noiviet.schemas.kinds import SENTENCE_ENDS, Kind

RESTARTS = 0.5  # share of the sentence ends in training at which the decoder starts afresh
SPAN_CUTS = 4  # how much likelier a cut is after a span, where streams stop, than after an O word
KEPT_UNITS = range(4)  # before a sentence's last, in the call that a stream starts afresh with


class ReadTagWriter(PrefixWriter):
    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        units, random = sentence.with_copies(), sentence.random
        ends = [at for at, unit in enumerate(units[:-1]) if _ends_a_sentence(unit.text)]
        restarts = {max(0, at - random.choice(KEPT_UNITS)) for at in ends if random.random() < RESTARTS}
        edges = sorted({0, *restarts, len(units)})
        return [_augmented(sentence, units[start:end], end == len(units)) for start, end in pairwise(edges)]

    @property
    def copies(self) -> bool:
        return self.settings.mode not in (Mode.BL, Mode.OFFLINE)

    def calls(self, prefix: Prefix, units: list[Unit]) -> Iterator[Prefix]:
        context = self.model.context
        for words in self._runs(units):
            if prefix.size > (room := context - count_tokens(words)):
                # Half goes at once, as the cache starts with the text and must then be rebuilt.
                prefix.shorten(min(context // 2, room))
            if self.copies and not is_span(words):
                prefix.written += (Piece(word.given, [word], Kind.PLAIN) for word in words if not word.is_end)
                prefix.add(words, self.tokenizer.encode(" ".join(word.key for word in words)))
                continue
            yield from self.call(prefix, words)
            if self.has_run_on(prefix):
                prefix.shorten(0)  # its text no longer matches its source
            elif _ends_a_sentence(self.tokenizer.decode(prefix.passages[-1].tokens)):
                prefix.shorten(count_tokens(words))  # the next sentence may have begun in this call

    def attempts(self, prefix: Prefix) -> Iterator[Prefix]:
        """A run-on mostly goes on from an earlier occurrence of its words, so a retry sees only its own."""
        yield prefix
        self.decoder_calls += 1
        if self.has_run_on(prefix):
            self.run_ons += 1
            if self.settings.retry and len(prefix.passages) > 1:
                words = prefix.passages[-1].words
                prefix.shorten(0)
                prefix.add(words, [])
                yield from self.attempts(prefix)

    def has_run_on(self, prefix: Prefix) -> bool:
        return len(prefix.passages[-1].tokens) >= self.limit(prefix)

    def limit(self, prefix: Prefix) -> int:
        return MAX_SPAN_TOKENS if self.copies else super().limit(prefix)

    def _runs(self, units: list[Unit]) -> list[list[Word]]:
        """Words that are copied or decoded together, in runs that fit the context. The end joins the last."""
        runs: list[list[Word]] = []
        copies = self.copies
        for _, group in groupby(spoken(units), lambda unit: not copies or is_span(unit)):
            together = list(group)
            size = sum(map(count_tokens, together))
            room = self.model.context // 2 if size >= self.model.context else size
            runs.append([])
            for unit in together:
                if runs[-1] and count_tokens(runs[-1] + unit) > room:
                    runs.append([])
                runs[-1] += unit
        if runs and units[-1][0].is_end:
            runs[-1] += units[-1]
        return runs


def _ends_a_sentence(text: str) -> bool:
    return any(word.endswith(SENTENCE_ENDS) for word in text.split())


def _augmented(sentence: TrainingSentence, units: list[Rewrite], is_last: bool) -> Target:
    """Prefix augmentation: the text is cut short at an aligned point, or at several in one pass."""
    recipe, random = sentence.recipe, sentence.random
    if len(units) == 1 or random.random() >= recipe.truncation:
        return sentence.target(units, with_end=is_last)
    if recipe.cuts == 1:
        return sentence.target(units[: random.randrange(1, len(units))])
    weights = [1 if unit.text == sentence.words[unit.start] else SPAN_CUTS for unit in units[:-1]]
    cuts = random.choices(range(len(weights)), weights, k=random.randint(1, recipe.cuts))
    return sentence.target(units, with_end=is_last, cuts=sorted(set(cuts)))
