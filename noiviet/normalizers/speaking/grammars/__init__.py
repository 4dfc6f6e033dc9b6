"""Classifies a written token in its context and says it: one module a class.

Rules are tried in the order of the modules below, and within a module from the top. The first that
matches the whole text and does not return None decides.
"""

import re

from noiviet.normalizers.reading import compact
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars import (
    abbreviations,
    broken,
    cardinals,
    codes,
    dates,
    decimals,
    digit_strings,
    documents,
    electronic,
    fractions,
    measures,
    misleading,
    money,
    ordinals,
    plates,
    powers,
    ranges,
    romans,
    scores,
    symbols,
    times,
    words,
)
from noiviet.normalizers.speaking.grammars.rates import with_nouns_joined
from noiviet.normalizers.speaking.grammars.rules import Outcome, Said, UnreadableError, rules_of
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text.characters import UNCLEAR
from noiviet.schemas.kinds import Kind

_WITH_DIGITS = rules_of(
    broken, digit_strings, plates, ordinals, dates, romans, times, scores, cardinals, decimals, powers,
    money, measures, ranges, fractions, electronic, abbreviations, documents, codes, symbols,
)  # fmt: skip
_WITHOUT_DIGITS = rules_of(misleading, romans, measures, electronic, abbreviations, words, symbols)

_RATES = (Kind.MONEY, Kind.MEASURE, Kind.PERCENT, Kind.CARDINAL, Kind.RANGE)
_DIGIT = re.compile("[0-9]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-ZÀ-ɏḀ-ỿµμ²³]")


def read(text: str, context: Context) -> Outcome:
    """How one word, or several together, are said. None when several words are not one span."""
    if _OTHER_SCRIPT.search(text):
        return Refusal.OTHER_SCRIPT
    if UNCLEAR in text:
        return None if " " in text else Refusal.AMBIGUOUS_NUMBER
    if "/" in text and " " in text and (joined := with_nouns_joined(text)) != text:
        rate = read(joined, context)
        return rate if isinstance(rate, Said) and rate.kind in _RATES else None
    has_digit = _DIGIT.search(text)
    for rule in _WITH_DIGITS if has_digit else _WITHOUT_DIGITS:
        if match := rule.pattern.fullmatch(text):
            try:
                said = rule.read(match, context)
            except UnreadableError as error:
                if error.reason is not Refusal.UNKNOWN_NUMBER:
                    return error.reason
            else:
                if said:
                    return Said(said.kind, compact(said.reading))
    if " " in text:
        return None
    if has_digit:
        return Refusal.UNKNOWN_NUMBER
    return Refusal.UNKNOWN_WORD if text.isalpha() else Refusal.UNKNOWN_SYMBOL
