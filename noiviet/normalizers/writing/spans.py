"""Writes words that are known to be one span of a given kind."""

from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.style import DEFAULT, Style, styled
from noiviet.normalizers.text.characters import tidy
from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.hearing import in_standard_words
from noiviet.normalizers.writing.lines import write_words
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind


def write_span(spoken: str, kind: Kind | str, style: Style = DEFAULT, before: str = "") -> str:
    """Write words as one span of a kind, with no regard to context but the word `before` them.

    Words that are no such span are written as in running text, so nothing that was said is lost.

    >>> write_span("hai ba", Kind.CARDINAL), write_span("hai ba", Kind.SCORE)
    ('23', '2-3')
    """
    words = tidy(spoken).lower().split()
    for text in span_writings(spoken, kind):
        return styled(text, Kind(kind), style, " ".join(words), before)
    return write_words(words, words, style=style) if kind in SEMIOTIC_KINDS else " ".join(words)


def span_writings(spoken: str, kind: Kind | str) -> Iterator[str]:
    """Every default writing of words as one span of a kind, the best first. There may be none."""
    words = tidy(spoken).lower().split()
    is_semiotic = kind in SEMIOTIC_KINDS
    standard = in_standard_words(words) if is_semiotic else words
    span, seen = KnownSpan(standard), set()
    for grammar in _grammars_for(Kind(kind)) if words else ():
        for match in grammar.spans(span):
            if match.end == span.size and match.text not in seen:
                seen.add(match.text)
                if not is_semiotic or agrees(match.text, " ".join(standard)):
                    yield match.text


@cache
def _grammars_for(kind: Kind) -> list[Grammar]:
    able = (grammar for grammar in GRAMMARS if kind in grammar.kinds)
    return sorted(able, key=lambda grammar: grammar.kinds.index(kind))
