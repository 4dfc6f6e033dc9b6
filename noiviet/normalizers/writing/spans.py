"""Writes words that are known to be one span of a given kind."""

import unicodedata
from functools import cache

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.writing.clause import Span
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.hearing import hear
from noiviet.normalizers.writing.lines import write_words
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind


def write_span(spoken: str, kind: Kind | str) -> str:
    """Write words as one span of a kind, with no regard to context.

    Words that are no such span are written as in running text, so nothing that was said is lost.

    >>> write_span("hai ba", Kind.CARDINAL), write_span("hai ba", Kind.SCORE)
    ('23', '2-3')
    """
    words = unicodedata.normalize("NFC", spoken).lower().split()
    if not words:
        return ""
    standard = hear(words, words).standard if kind in SEMIOTIC_KINDS else words
    span = Span(standard)
    for grammar in _grammars_for(Kind(kind)):
        for match in grammar.in_span(span):
            if match.end == span.size and (
                kind not in SEMIOTIC_KINDS or agrees(match.text, " ".join(standard))
            ):
                return match.text
    return write_words(words, words) if kind in SEMIOTIC_KINDS else " ".join(words)


@cache
def _grammars_for(kind: Kind) -> list[Grammar]:
    able = (grammar for grammar in GRAMMARS if kind in grammar.kinds)
    return sorted(able, key=lambda grammar: grammar.kinds.index(kind))
