"""What the gaps on either side of a cleaned word need to know about it."""

from functools import cache

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import UPPER
from noiviet.normalizers.text.figures import CURRENCY_SIGNS
from noiviet.normalizers.text.shapes import Shapes

# One bit each, above the bits of the mark that follows the word.
MARK_BITS, ENDS_LINE = 0b1111, 0b10000
WORD, CAPITAL, LOWER_CASE, NUMBER, DIGIT, ROMAN, QUANTITY, SHORTENED = (1 << bit for bit in range(5, 13))
OPENER, PERCENT, METRES, POWER, GROUP, PHONE, LABEL, INITIAL, TWO_INITIALS = (
    1 << bit for bit in range(13, 22)
)
FIRST_HALF, SECOND_HALF, BEFORE_HYPHEN, AFTER_HYPHEN = (1 << bit for bit in range(22, 26))
STOPS = MARK_BITS | ENDS_LINE  # no rule looks past these, and so none from one line into another

_OF_LISTS = {
    "openers": OPENER,
    "first halves": FIRST_HALF,
    "second halves": SECOND_HALF,
    "before a hyphen": BEFORE_HYPHEN,
    "after a hyphen": AFTER_HYPHEN,
}
_OF_LETTERS = {
    CAPITAL: f"[a-z]?[{UPPER}]",
    ROMAN: r"[IVX]+(?:/\d+)?$",
    SHORTENED: rf"(?:[{UPPER}][ghr]{{0,2}}\.)*[{UPPER}][ghr]{{0,2}}$",  # initials
    INITIAL: "[A-ZĐ]$",
    METRES: r"(?:.*[\d/])?[ck]?m$",
}
_OF_OTHERS = {
    NUMBER: rf"[{CURRENCY_SIGNS}]?\d",
    DIGIT: r".*\d",
    TWO_INITIALS: r"[A-ZĐ]\.[A-ZĐ]$",
    PERCENT: "%",
    POWER: r"[23](?:/\D.*)?$",
    GROUP: r"\d[-.\d]*$",
    PHONE: r"0\d{3}|0\d\d?[-.]\d{3}|0[1-9]\d$|1[89]00\.?\d{4}",
}
_LETTER_SHAPES, _SHAPES = Shapes(_OF_LETTERS), Shapes(_OF_LETTERS | _OF_OTHERS)


def traits_of(word: str) -> int:
    if not word:
        return 0
    traits = WORD | (LOWER_CASE if word[0].islower() else 0)
    traits |= sum((_LETTER_SHAPES if word.isalpha() else _SHAPES).of(word))
    if word.rpartition(".")[2] in lexicon.word_list("titles"):
        traits |= SHORTENED
    traits |= _listed_traits().get(word, 0)
    if word.lower() in lexicon.word_list("labels"):
        traits |= LABEL
    if word.partition("/")[0] in lexicon.word_list("quantities") or word in lexicon.units():
        traits |= QUANTITY
    return traits


@cache
def _listed_traits() -> dict[str, int]:
    """No word is in two of the lists."""
    return {word: trait for name, trait in _OF_LISTS.items() for word in lexicon.word_list(name)}
