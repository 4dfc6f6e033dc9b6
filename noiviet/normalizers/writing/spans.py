"""Writes words that are known to be one span of a given kind."""

import unicodedata

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.writing import (
    cardinals,
    codes,
    dates,
    digits,
    documents,
    electronic,
    fractions,
    names,
    ordinals,
    plates,
    quantities,
    ranges,
    romans,
    scores,
    times,
)
from noiviet.normalizers.writing.clause import Clause, Rule
from noiviet.normalizers.writing.lines import find_matches, spliced
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind

_NUMBERS: tuple[Rule, ...] = (cardinals.matches, quantities.matches)
_QUANTITIES: tuple[Rule, ...] = (quantities.matches, fractions.matches, cardinals.matches)
RULES: dict[Kind, tuple[Rule, ...]] = {
    Kind.PLAIN: (),
    Kind.CARDINAL: _NUMBERS,
    Kind.DECIMAL: _NUMBERS,
    Kind.ORDINAL: (ordinals.matches,),
    Kind.PERCENT: _QUANTITIES,
    Kind.MONEY: _QUANTITIES,
    Kind.MEASURE: _QUANTITIES,
    Kind.DATE: (dates.matches,),
    Kind.TIME: (times.matches,),
    Kind.FRACTION: (fractions.matches,),
    Kind.RANGE: (ranges.matches,),
    Kind.SCORE: (scores.matches,),
    Kind.ROMAN: (romans.matches,),
    Kind.DIGITS: (digits.matches,),
    Kind.CODE: (documents.matches, plates.matches, codes.matches),
    Kind.ELECTRONIC: (electronic.matches,),
    Kind.SYMBOL: (names.symbols,),
    Kind.ABBREVIATION: (names.abbreviations,),
    Kind.FOREIGN: (names.foreign,),
}


def write_span(spoken: str, kind: Kind | str) -> str:
    """Write words as one span of a kind, with no regard to context.

    Words that are no such span are written as in running text, so nothing that was said is lost.

    >>> write_span("hai ba", Kind.CARDINAL), write_span("hai ba", Kind.SCORE)
    ('23', '2-3')
    """
    words = unicodedata.normalize("NFC", spoken).lower().split()
    if not words:
        return ""
    clause = Clause(words, is_span=True)
    for rule in RULES[Kind(kind)]:
        for match in rule(clause, 0):
            if match.end == clause.size and (
                kind not in SEMIOTIC_KINDS or agrees(match.text, " ".join(words))
            ):
                return match.text
    return spliced(words, find_matches(Clause(words)) if kind in SEMIOTIC_KINDS else [])
