"""The paper's Read-Tag-Write: O words are copied, and each run of spans is decoded after the text so far."""

from collections.abc import Iterator
from itertools import groupby

from noiviet.model.network.generation import MAX_SPAN_TOKENS
from noiviet.model.streaming.heard_words import Unit, Word, count_tokens, is_span
from noiviet.model.streaming.settings import Mode
from noiviet.model.streaming.writers.prefix import Prefix, PrefixWriter
from noiviet.model.targets import Target, TrainingSentence


class ReadTagWriter(PrefixWriter):
    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        """Prefix augmentation: the text is cut short at an aligned point."""
        units, starts = sentence.with_copies(), sentence.starts
        recipe, random = sentence.recipe, sentence.random
        if is_cut := len(units) > 1 and random.random() < recipe.truncation:
            del units[random.randrange(1, len(units)) :]
        end = starts[units[-1].end if is_cut else -1]
        if end > recipe.window:  # a stream's context is then between half a window and a whole one
            earliest = end - random.randint(recipe.window // 2, recipe.window)
            units = [unit for unit in units[:-1] if starts[unit.start] >= earliest] + units[-1:]
        return [sentence.target(units, with_end=not is_cut)]

    @property
    def copies(self) -> bool:
        return self.settings.mode not in (Mode.BL, Mode.OFFLINE)

    def calls(self, prefix: Prefix, units: list[Unit]) -> Iterator[Prefix]:
        for words in self._runs(units):
            if prefix.size > (room := self.window - count_tokens(words)):
                # Half a window goes at once, as the cache starts with the text and must then be rebuilt.
                prefix.shorten(min(self.window // 2, room))
            if self.copies and not is_span(words):
                prefix.texts += (word.text + word.ending for word in words)
                prefix.add(words, self.tokenizer.encode(" ".join(word.key for word in words)))
                continue
            yield from self.call(prefix, words)
            if len(prefix.tokens) > self.window + MAX_SPAN_TOKENS:
                prefix.shorten(0)  # a decoder that runs on must not make every later call longer

    def limit(self, prefix: Prefix) -> int:
        return MAX_SPAN_TOKENS if self.copies else super().limit(prefix)

    def _runs(self, units: list[Unit]) -> list[list[Word]]:
        """Words that are copied or decoded together, in runs that fit the window. The end joins the last."""
        runs: list[list[Word]] = []
        spoken, copies = [unit for unit in units if not unit[0].is_end], self.copies
        for _, group in groupby(spoken, lambda unit: not copies or is_span(unit)):
            together = list(group)
            size = sum(map(count_tokens, together))
            room = self.window // 2 if size >= self.window else size
            runs.append([])
            for unit in together:
                if runs[-1] and count_tokens(runs[-1] + unit) > room:
                    runs.append([])
                runs[-1] += unit
        if runs and len(spoken) < len(units):
            runs[-1] += units[-1]
        return runs
