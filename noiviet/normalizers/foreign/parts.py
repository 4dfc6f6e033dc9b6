"""Words in parts, which hyphens, apostrophes or changes of case set apart."""

import re

from noiviet.normalizers.foreign.vietnamese import lone_consonant
from noiviet.normalizers.foreign.whole_words import MC, in_turn, is_listed, lexicon, read_english, read_word
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.text.letters import MOSTLY, SOMETIMES, spell
from noiviet.normalizers.text.syllables import is_syllable, place_tone

_SHORTEST_WORD_IN_CAPITALS = 4
_TWO_LETTER_WORDS = ("Co", "Go")  # that end a name in capitals: PVFCCo

_CASE_RUN = re.compile("A*a+|A+")  # over a word's shape: A for a capital, a for any other letter
_SHORT_TAG = re.compile("[b-df-hj-np-tv-xz]{1,3}")
_CLITIC = re.compile("(?i)'(?:s|d|ll|m|re|t|ve)")
_ELISION = re.compile("(?i)[djl]'h?[aeéèiouy]")
_WORD_START = re.compile(".?[aeiouy]|[bcdfgkpt]r|[bcfgkps]l|[cgkpstw]h|s[ckmnptw]|tw|n[gh]")


def read_parts(word: str) -> Reading | None:
    """`Jong-un`, `O'Neill`, `FPTShop`. One unreadable part makes the whole unreadable."""
    if not re.search("[aeiouy]", word.lower()) and word.isascii():
        return None
    return in_turn([_read_piece(piece, word) for piece in word.split("-")])


def _read_piece(piece: str, word: str) -> Reading | None:
    """What stands between hyphens."""
    lower = piece.lower()
    if len(piece) > 2 and lower in lexicon() and not is_syllable(lower):
        return read_word(lower, is_name=True)
    if "'" in piece:
        return _with_apostrophe(piece, word)
    if not piece.isalpha():
        return None
    first, *others = _split_by_case(piece)
    if others and len(first) == 1 and piece.isascii():
        first = first.upper()  # iPhone, eBay
    return in_turn([_read_part(part, word) for part in (first, *others)])


def _with_apostrophe(piece: str, word: str) -> Reading | None:
    head, _, rest = piece.partition("'")
    if _CLITIC.fullmatch(piece, len(head)):
        # Vietnamese has no final consonant to spare for a possessive.
        if rest.lower() == "s" and len(head) > 2:
            return _read_piece(head, word)
        return read_english(piece.lower()) or _read_piece(head, word)
    if _ELISION.match(piece) and (head + rest).isalpha():
        return read_word((head + rest).lower(), is_name=True)
    first = "ô" if head in ("O", "o") else lone_consonant(head.lower()) or _read_piece(head, word)
    return in_turn([first, _read_piece(rest, word)])


def _split_by_case(piece: str) -> list[str]:
    if piece.istitle() or piece.islower():
        return [piece]
    shape = "".join(["A" if letter.isupper() else "a" for letter in piece])
    parts = []
    for run in _CASE_RUN.finditer(shape):
        letters, capitals = piece[run.start() : run.end()], run[0].count("A")
        if not 1 < capitals < len(letters):
            parts.append(letters)
        elif letters[capitals:] == "s":  # a plural: NGOs
            parts.append(letters[:capitals])
        elif len(letters) == capitals + 1 and not letters.endswith(_TWO_LETTER_WORDS):  # CRDi
            parts.append(letters.upper())
        else:
            cut = capitals - _takes_last_capital(letters[capitals - 1 :].lower())
            parts += [letters[:cut], letters[cut:]]
    return parts


def _takes_last_capital(tail: str) -> bool:
    """Whether the word after a run of capitals starts with the last of them: `FPTShop`, but `VTVcab`."""
    if is_syllable(tail) or is_listed(tail):
        return True
    is_word_without = len(tail) > 3 and (is_syllable(tail[1:]) or is_listed(tail[1:]))
    return not is_word_without and _WORD_START.match(tail) is not None


def _read_part(part: str, word: str) -> Reading | None:
    """Letters of one case, or a capital and its word."""
    lower = place_tone(part.lower())
    if part.isupper() and _is_spelled(lower, word):
        # One letter in a foreign name is English (K-pop); a run is more often Vietnamese (FPTShop).
        return spell(lower, english=MOSTLY if len(part) == 1 and word.isascii() else SOMETIMES)
    if is_syllable(lower):
        return lower
    if part == "Mc" and not word.endswith(part):
        return MC
    if _SHORT_TAG.fullmatch(lower):  # VnExpress; among Vietnamese words it is a slip
        return spell(lower, english=SOMETIMES) if word.isascii() else None
    return read_word(lower, is_name=True)


def _is_spelled(capitals: str, word: str) -> bool:
    if is_syllable(capitals):
        if len(capitals) == 1:  # a letter in E-Class, a syllable in I-ran
            return word.isascii() and not any(map(is_syllable, word.split("-")))
        return len(capitals) == 2 and capitals.isascii() and not word.isupper()
    if len(capitals) > 2 and capitals in lexicon():
        return False
    if word.isupper() and len(capitals) > _SHORTEST_WORD_IN_CAPITALS and _WORD_START.match(capitals):
        return False
    return len(capitals) < _SHORTEST_WORD_IN_CAPITALS or not is_listed(capitals)
