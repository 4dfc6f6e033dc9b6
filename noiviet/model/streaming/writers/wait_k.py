"""Wait-k: a token is written for each token that is read, k behind."""

from dataclasses import replace

from noiviet.model.streaming.writers.prefix import Prefix, PrefixWriter
from noiviet.model.targets import Target, TrainingSentence

WAIT = 9  # the paper's k
TRAINED_WAITS = range(1, 17)


class WaitKWriter(PrefixWriter):
    @staticmethod
    def targets(sentence: TrainingSentence) -> list[Target]:
        (whole,) = PrefixWriter.targets(sentence)
        return [replace(whole, wait=sentence.random.choice(TRAINED_WAITS))]

    def limit(self, prefix: Prefix) -> int:
        return super().limit(prefix) if _has_ended(prefix) else prefix.size - WAIT + 1 - len(prefix.tokens)

    def give_out(self, prefix: Prefix, tokens: list[int], *, is_whole: bool = True) -> None:
        """A call stops after a count of tokens, which may be in the middle of a word."""
        tokens = prefix.unsent + tokens
        last_word = max((at for at, it in enumerate(tokens) if self.tokenizer.starts_word(it)), default=0)
        super().give_out(prefix, tokens if _has_ended(prefix) else tokens[:last_word], is_whole=False)
        prefix.unsent = tokens[last_word:]
        if _has_ended(prefix):
            super().give_out(prefix, [])


def _has_ended(prefix: Prefix) -> bool:
    return prefix.passages[-1].words[-1].is_end
