"""What can be known about a written word without its context."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from zlib import crc32

from noiviet.normalizers import cues, lexicon
from noiviet.normalizers.cleaning import LONGEST_WORD
from noiviet.normalizers.decisions import TREES, Decision
from noiviet.normalizers.grammars import money
from noiviet.normalizers.grammars.rules import Said
from noiviet.normalizers.grammars.words import is_plain
from noiviet.normalizers.memo import Memo
from noiviet.normalizers.reading import parse
from noiviet.normalizers.refusals import Refusal
from noiviet.normalizers.syllables import is_syllable
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import MARKS, Kind

# One bit each, so that a batch's tokens become one array.
CASED_OR_MARKED, NEEDS_GRAMMAR, OPENS, CONTINUES, ALPHABETIC, ACCENTED = (1 << bit for bit in range(6))
PRICE, SCALE = 1 << 6, 1 << 7  # `$3,5 triệu` is one span, as its currency is said last

_NUMERIC = re.compile(r".*\d|(?:[IVX]+|[-+x×$€£]|[Kk][Mm])$")


@dataclass(slots=True)
class Token:
    word: str  # without its mark
    pauses: bool
    features: tuple[str, ...]
    traits: int
    spoken: bytes  # in lower case, with a space after it
    salt: int  # for the dice, so that a word is said alike throughout a sentence
    decision: Decision | None  # for a word that needs a grammar


@lru_cache(maxsize=2)
def tokens_for(user_words: UserWords) -> Memo[str, Token]:
    """The token of each written word."""
    return Memo(partial(_tokenize, dict(user_words.lexicon), user_words))


def _tokenize(overrides: dict[str, str], user_words: UserWords, text: str) -> Token:
    written = text.rstrip(" ")
    if len(written) > LONGEST_WORD:
        refused = Decision(Refusal.UNKNOWN_WORD, is_known=True)
        return Token(f"{written[:20]}...", False, (), NEEDS_GRAMMAR, b"", 0, refused)
    word = written[:-1] if written[-1] in MARKS and len(written) > 1 else written
    lower = word.lower()
    traits = CASED_OR_MARKED if written != lower else 0
    if word.isalpha():
        traits |= ALPHABETIC | (ACCENTED if not word.isascii() and is_syllable(lower) else 0)

    decision = None
    if notation := overrides.get(word) or overrides.get(lower):
        decision = Decision(Said(Kind.FOREIGN, parse(notation)), is_known=True)
    elif not is_plain(word) and not _is_left_alone(word, user_words):
        decision = TREES[word]
        if _NUMERIC.match(word) or word.partition("/")[0] in lexicon.units():
            traits |= CONTINUES | (OPENS if word == written else 0)
    traits |= SCALE if word in money.SCALE_WORDS else PRICE if money.PRICE.fullmatch(written) else 0
    spoken = f"{lower} ".encode()
    pauses = written[-1] in ",?!"  # a period inside a sentence only shortens a word
    traits |= NEEDS_GRAMMAR if decision else 0
    return Token(word, pauses, cues.features(word), traits, spoken, crc32(spoken), decision)


def _is_left_alone(word: str, user_words: UserWords) -> bool:
    """Whether the recognizer writes this word itself. Its `ai` and `m` are not `AI` and metres."""
    lower = word.lower()
    is_foreign = word.isalpha() and len(word) > 1 and not is_syllable(lower) and word not in lexicon.units()
    return is_foreign and lower in user_words.vocabulary
