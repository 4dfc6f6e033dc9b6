"""Whole numbers in words, for languages that add smaller places and multiply by larger ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.language import Language, NumberWord, Role, is_scale
from noiviet.scoring.wer.lattices.phrases import after_gap

_COUNTED_SCALE = re.compile(r"\w \w+$")


@dataclass(frozen=True, slots=True)
class Term:
    value: int
    room: int  # whatever is added to it must be smaller


Terms: TypeAlias = tuple[Term, ...]


def wholes(text: str, at: int, language: Language) -> list[Number]:
    """Every cardinal, ordinal and denominator that starts here, the longest first."""
    found = list(_grown(text, at, (), language, after_ordinal=False))
    for end in language.articles.ends(text, at):
        start = after_gap(text, end)
        if any(is_scale(words[0].value) for _, words in language.numerals.at(text, start)):
            found += _grown(text, start, (), language, after_ordinal=False)
    return sorted(found, key=lambda number: -number.end)


def _grown(
    text: str, at: int, terms: Terms, language: Language, *, after_ordinal: bool, among: Sequence[int] = ()
) -> Iterator[Number]:
    for end, words in language.numerals.at(text, at):
        for word in words:
            is_ordinal = word.role is Role.ORDINAL
            if after_ordinal and not is_ordinal:
                continue
            if among and word.value not in among:
                continue
            if longer := _with_word(terms, word, language):
                digits, is_last = str(sum(term.value for term in longer)), word.role is Role.DENOMINATOR
                yield Number(end, digits, is_ordinal=is_ordinal, is_denominator=is_last)
                if word.value and not is_last and (not is_ordinal or language.chains_ordinals):
                    yield from _continued(text, end, longer, language, is_ordinal)


def _continued(
    text: str, end: int, terms: Terms, language: Language, after_ordinal: bool
) -> Iterator[Number]:
    at, room = after_gap(text, end), terms[-1].room
    yield from _grown(text, at, terms, language, after_ordinal=after_ordinal)
    if room >= 100 or (room > 1 and language.joins_tens):
        # Where it joins tens, it follows a larger place only before one: mille et une nuits.
        among = [1] if room >= 100 and language.joins_tens else language.joins_only
        for joined in language.joiner.ends(text, at):
            start = after_gap(text, joined)
            yield from _grown(text, start, terms, language, after_ordinal=after_ordinal, among=among)
    if room >= 1000 and text.startswith(", ", end) and _COUNTED_SCALE.search(text, max(end - 20, 0), end):
        # One thousand, two hundred is a number; thousand, million, two is a list.
        total = sum(term.value for term in terms)
        rests = _grown(text, end + 2, terms, language, after_ordinal=after_ordinal)
        yield from (number for number in rests if 100 <= int(number.digits) - total < room)


def _with_word(terms: Terms, word: NumberWord, language: Language) -> Terms:
    """The terms after one more word, or none if it cannot come next."""
    value = word.value
    if not is_scale(value) or (value == 100 and not language.counts_hundreds):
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
