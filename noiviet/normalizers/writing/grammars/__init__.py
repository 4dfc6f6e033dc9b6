"""One module for each class of expression, named like the module that speaks it where one does."""

from noiviet.normalizers.writing.grammars import (
    abbreviations,
    cardinals,
    codes,
    dates,
    digit_strings,
    documents,
    electronic,
    estimates,
    expiries,
    fractions,
    house_numbers,
    measures,
    ordinals,
    plates,
    ranges,
    references,
    romans,
    scores,
    spelling,
    symbols,
    terms,
    times,
    words,
)
from noiviet.normalizers.writing.grammars.rules import Grammar

# The first to match wins, so a grammar comes before those whose matches it contains.
_MODULES = (
    electronic, documents, house_numbers, expiries, scores, plates, terms, references, digit_strings, codes,
    spelling, estimates, ranges, dates, times, fractions, measures, romans, cardinals, ordinals, symbols,
    abbreviations, words,
)  # fmt: skip
GRAMMARS: tuple[Grammar, ...] = tuple(module.GRAMMAR for module in _MODULES)
