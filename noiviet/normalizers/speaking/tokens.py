"""What can be known about a written word without its context."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

from noiviet.normalizers.reading import parse
from noiviet.normalizers.sentences.cleaning import LONGEST_WORD
from noiviet.normalizers.speaking import cues
from noiviet.normalizers.speaking.decisions import Decision, Decisions
from noiviet.normalizers.speaking.grammars import times
from noiviet.normalizers.speaking.grammars.rules import Said
from noiviet.normalizers.speaking.grammars.words import is_plain
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.figures import CURRENCY_SIGNS
from noiviet.normalizers.text.memo import Memo
from noiviet.normalizers.text.number_words import GROUP_SCALES
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.kinds import MARKS, Kind

# One bit each, so that a batch's tokens become one array.
CASED_OR_MARKED, NEEDS_GRAMMAR, OPENS, CONTINUES, ALPHABETIC = (1 << bit for bit in range(5))
TAKES_A_WORD, IS_TAKEN = 1 << 5, 1 << 6  # `$3,5 triệu`, `1,5 phút` and `đ/cổ phiếu` are one span each
ACCENTED, PLAINLY_VIETNAMESE, MAYBE_UNACCENTED, STANDS_ALONE = (1 << bit for bit in range(7, 11))

_PAUSES = frozenset(",?!")  # a period inside a sentence only shortens a word
_TAKES_A_WORD = re.compile(rf".*[{CURRENCY_SIGNS}].*\d|\d\d?(?::\d\d|,[1-9])|.+/[^\W\d]+")
_NUMERIC = re.compile(rf".*\d|(?:[IVX]+|[-+x×{CURRENCY_SIGNS}]|[Kk][Mm])$")
_IN_A_SPAN = Piece("?", "", None)  # never laid out, since a word that needs a grammar becomes part of a span


@dataclass(slots=True)
class Token:
    written: str
    word: str  # without its mark
    pauses: bool
    features: tuple[str, ...]
    traits: int
    piece: Piece  # as an ordinary word
    salt: int  # for the dice, so that a word is said alike throughout a sentence
    decision: Decision | None  # for a word that needs a grammar


class TokenTable:
    """The token of each written word, and the decisions about them, for one user's words."""

    def __init__(self, user_words: UserWords) -> None:
        self.user_words = user_words
        # Cleaning takes the marks off `Mr.` and `Yahoo!`.
        own = {word.rstrip(MARKS) or word: parse(notation) for word, notation in sorted(user_words.lexicon)}
        self.decisions = Decisions(own)
        self.tokens = Memo(self._tokenize)
        self._unmarked = Memo(self._new_token)

    def _tokenize(self, text: str) -> Token:
        written = text.rstrip(" ")
        if len(written) > LONGEST_WORD:
            refused = Decision(Refusal.UNKNOWN_WORD, is_known=True)
            return Token("?", f"{written[:20]}...", False, (), NEEDS_GRAMMAR, _IN_A_SPAN, 0, refused)
        if written[-1] in MARKS and len(written) > 1:
            return _with_mark(self._unmarked[written[:-1]], written)
        return self._unmarked[written]

    def _new_token(self, word: str) -> Token:
        lower = word.lower()
        traits = _language_traits(word, lower) | (CASED_OR_MARKED if word != lower else 0)
        decision = None
        if reading := self.decisions.own_reading(word):
            decision = Decision(Said(Kind.FOREIGN, reading), is_known=True)
        elif not is_plain(word) and not _is_left_alone(word, self.user_words):
            decision = self.decisions.trees[word]
            if _NUMERIC.match(word) or word.partition("/")[0] in lexicon.units():
                traits |= CONTINUES | OPENS
        traits |= IS_TAKEN if word.partition("/")[0] in _taken() else 0
        traits |= TAKES_A_WORD if _TAKES_A_WORD.fullmatch(word) else 0
        traits |= CONTINUES if word in times.HALVES_OF_DAY else 0
        traits |= NEEDS_GRAMMAR if decision else 0
        piece = _IN_A_SPAN if decision else Piece(word, lower, None if word == lower else Kind.PLAIN)
        salt = crc32(f"{lower} ".encode())
        return Token(word, word, word in _PAUSES, cues.features(word), traits, piece, salt, decision)


token_table = lru_cache(maxsize=2)(TokenTable)


def _with_mark(token: Token, written: str) -> Token:
    mark, traits = written[-1], token.traits & ~(OPENS | TAKES_A_WORD) | CASED_OR_MARKED
    traits |= STANDS_ALONE if mark in "?!" and traits & ALPHABETIC else 0
    piece = _IN_A_SPAN if token.decision else Piece(written, token.piece.spoken, Kind.PLAIN)
    return Token(
        written, token.word, mark in _PAUSES, token.features, traits, piece, token.salt, token.decision
    )


@cache
def _taken() -> frozenset[str]:
    endings = (noun.partition(" ")[2] for noun in lexicon.word_list("per in two words"))
    return lexicon.word_list("with halves").union(GROUP_SCALES, endings)


def _language_traits(word: str, lower: str) -> int:
    if not word.isalpha():
        return 0
    is_reply = lower in lexicon.word_list("replies")
    traits = ALPHABETIC | (STANDS_ALONE if is_reply or word == lower else 0)
    if lower in lexicon.word_list("unaccented"):
        return traits | PLAINLY_VIETNAMESE
    if not word.isascii():
        if not is_syllable(lower):
            return traits
        is_a_name = word != lower and not is_reply
        return traits | ACCENTED | (0 if is_a_name else PLAINLY_VIETNAMESE)
    is_doubtful = is_syllable(lower) or lower in lexicon.word_list("english")
    return traits | (MAYBE_UNACCENTED if is_doubtful else 0)


def _is_left_alone(word: str, user_words: UserWords) -> bool:
    """Whether the recognizer writes this word itself. Its `ai` and `m` are not `AI` and metres."""
    lower = word.lower()
    is_foreign = word.isalpha() and len(word) > 1 and not is_syllable(lower) and word not in lexicon.units()
    return is_foreign and lower in user_words.vocabulary
