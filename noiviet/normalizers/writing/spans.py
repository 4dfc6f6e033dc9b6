"""Writes words that are known to be one span of a given kind."""

from functools import cache

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.text.characters import tidy
from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.hearing import in_standard_words
from noiviet.normalizers.writing.lines import write_words
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind


def write_span(spoken: str, kind: Kind | str) -> str:
    """Write words as one span of a kind, with no regard to context.

    Words that are no such span are written as in running text, so nothing that was said is lost.

    >>> write_span("hai ba", Kind.CARDINAL), write_span("hai ba", Kind.SCORE)
    ('23', '2-3')
    """
    words = tidy(spoken).lower().split()
    if not words:
        return ""
    is_semiotic = kind in SEMIOTIC_KINDS
    standard = in_standard_words(words) if is_semiotic else words
    span = KnownSpan(standard)
    for grammar in _grammars_for(Kind(kind)):
        for match in grammar.spans(span):
            if match.end == span.size and (not is_semiotic or agrees(match.text, " ".join(standard))):
                return match.text
    return write_words(words, words) if is_semiotic else " ".join(words)


@cache
def _grammars_for(kind: Kind) -> list[Grammar]:
    able = (grammar for grammar in GRAMMARS if kind in grammar.kinds)
    return sorted(able, key=lambda grammar: grammar.kinds.index(kind))
