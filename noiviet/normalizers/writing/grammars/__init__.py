"""One module for each class of expression, named like the module that speaks it."""

from noiviet.normalizers.writing.grammars import (
    abbreviations,
    cardinals,
    codes,
    dates,
    digit_strings,
    documents,
    electronic,
    estimates,
    fractions,
    measures,
    ordinals,
    plates,
    ranges,
    romans,
    scores,
    symbols,
    times,
    words,
)
from noiviet.normalizers.writing.grammars.rules import Grammar

# The first to match wins, so a grammar comes before those whose matches it contains.
_MODULES = (
    electronic, documents, scores, digit_strings, plates, codes, ranges, estimates, dates, times,
    fractions, measures, romans, cardinals, ordinals, symbols, abbreviations, words,
)  # fmt: skip
GRAMMARS: tuple[Grammar, ...] = tuple(module.GRAMMAR for module in _MODULES)
