"""Whole numbers in words, for languages that add smaller places and multiply by larger ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from noiviet.normalizers.multilingual.edge import Number
from noiviet.normalizers.multilingual.language import Language, Role, Word, is_scale
from noiviet.normalizers.multilingual.phrases import after_gap


@dataclass(frozen=True, slots=True)
class Term:
    value: int
    room: int  # whatever is added to it must be smaller


Terms: TypeAlias = tuple[Term, ...]


def wholes(text: str, at: int, language: Language) -> list[Number]:
    """Every cardinal and ordinal that starts here, the longest first."""
    found = list(_grown(text, at, (), language, after_ordinal=False))
    for end in language.articles.ends(text, at):
        start = after_gap(text, end)
        if any(is_scale(words[0].value) for _, words in language.numerals.at(text, start)):
            found += _grown(text, start, (), language, after_ordinal=False)
    return sorted(found, key=lambda number: -number.end)


def _grown(
    text: str, at: int, terms: Terms, language: Language, *, after_ordinal: bool, is_joined: bool = False
) -> Iterator[Number]:
    for end, words in language.numerals.at(text, at):
        for word in words:
            is_ordinal = word.role is Role.ORDINAL
            if word.role is Role.DENOMINATOR or (after_ordinal and not is_ordinal):
                continue
            if is_joined and language.joins_only and word.value not in language.joins_only:
                continue
            if longer := _with_word(terms, word, language):
                yield Number(end, str(sum(term.value for term in longer)), is_ordinal=is_ordinal)
                if word.value and (not is_ordinal or language.chains_ordinals):
                    yield from _continued(text, end, longer, language, is_ordinal)


def _continued(
    text: str, end: int, terms: Terms, language: Language, after_ordinal: bool
) -> Iterator[Number]:
    at, room = after_gap(text, end), terms[-1].room
    yield from _grown(text, at, terms, language, after_ordinal=after_ordinal)
    if room > 1 and (room < 100) == language.joins_tens:
        for joined in language.joiner.ends(text, at):
            start = after_gap(text, joined)
            yield from _grown(text, start, terms, language, after_ordinal=after_ordinal, is_joined=True)
    if room >= 1000 and text.startswith(", ", end) and terms[-1].value > room - _is_counted(text, end):
        # One thousand, two hundred is a number; thousand, two is a list.
        total = sum(term.value for term in terms)
        rests = _grown(text, end + 2, terms, language, after_ordinal=after_ordinal)
        yield from (number for number in rests if 100 <= int(number.digits) - total < room)


def _is_counted(text: str, end: int) -> bool:
    """Whether a word, rather than a mark or nothing, comes before the word that ends here."""
    before = text.rfind(" ", 0, end)
    return before > 0 and text[before - 1].isalpha()


def _with_word(terms: Terms, word: Word, language: Language) -> Terms:
    """The terms after one more word, or none if it cannot come next."""
    value = word.value
    if not is_scale(value):
        if terms and not 0 < value < terms[-1].room:
            return ()
        return (*terms, Term(value, language.rooms.get(value, _room(value))))
    kept = tuple(term for term in terms if term.value >= value)
    count = sum(term.value for term in terms[len(kept) :])
    if not count and word.role is Role.PLURAL_SCALE:
        return ()
    product = (count or 1) * value
    return (*kept, Term(product, value)) if not kept or product < kept[-1].room else ()


def _room(value: int) -> int:
    digits = str(value)
    return 1 if value < 20 else int(10 ** (len(digits) - len(digits.rstrip("0"))))
