"""What can be known about a written word without its context."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from noiviet.normalizers import cues, decisions, lexicon
from noiviet.normalizers.cleaning import LONGEST_WORD
from noiviet.normalizers.grammars.rules import Said
from noiviet.normalizers.grammars.words import is_plain
from noiviet.normalizers.reading import parse
from noiviet.normalizers.syllables import is_syllable
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import MARKS, Kind

# One bit each, so that a batch's tokens become one array.
SPAN, NEEDS_GRAMMAR, OPENS, CONTINUES, ALPHABETIC, ACCENTED = (1 << bit for bit in range(6))

_NUMERIC = re.compile(r".*\d|(?:[IVX]+|[-+x×$€£]|[Kk][Mm])$")


@dataclass(frozen=True, slots=True)
class Token:
    word: str  # without its mark
    pauses: bool
    features: tuple[str, ...]
    traits: int
    spoken: bytes  # with a space after it, for a word that needs no grammar
    decision: decisions.Decision | None  # for a word that does


@lru_cache(maxsize=2)
def tokenizer(user_words: UserWords) -> Callable[[str], Token]:
    """A function from a written word to its token, with a bounded cache of its own."""
    overrides = dict(user_words.lexicon)

    @lru_cache(maxsize=1 << 18)
    def tokenize(written: str) -> Token:
        word = written[:-1] if written[-1] in MARKS and len(written) > 1 else written
        lower = word.lower()
        decision = None
        if notation := overrides.get(word) or overrides.get(lower):
            decision = decisions.Decision(Said(Kind.FOREIGN, parse(notation)), is_known=True)
        elif not is_plain(word) and not _is_left_alone(word, user_words):
            decision = decisions.tree(word)

        pauses = written[-1] in ",?!"  # a period inside a sentence only shortens a word
        traits = NEEDS_GRAMMAR if decision else SPAN if written != lower else 0
        if word.isalpha():
            traits |= ALPHABETIC | (ACCENTED if not word.isascii() and is_syllable(lower) else 0)
        features = cues.features(word)
        if decision and not notation and (_NUMERIC.match(word) or word.partition("/")[0] in lexicon.units()):
            traits |= CONTINUES | (OPENS if word == written else 0)
        return Token(word, pauses, features, traits, f"{lower} ".encode(), decision)

    return lambda written: tokenize(written if len(written) <= LONGEST_WORD else "\ufffd")


def _is_left_alone(word: str, user_words: UserWords) -> bool:
    """Whether the recognizer writes this word itself. Every vocabulary has `ai` and `m`, so those do not count."""
    lower = word.lower()
    is_foreign = word.isalpha() and len(word) > 1 and not is_syllable(lower) and word not in lexicon.units()
    return is_foreign and lower in user_words.vocabulary
