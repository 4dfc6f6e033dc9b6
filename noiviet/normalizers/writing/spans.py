"""Writes words that are known to be one span of a given kind."""

from collections.abc import Iterator, Sequence
from functools import cache

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.style import DEFAULT, Style, styled
from noiviet.normalizers.text.characters import tidy
from noiviet.normalizers.writing.clause import KnownSpan
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.hearing import Heard, hear_span
from noiviet.normalizers.writing.lines import write_words
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind


def write_span(spoken: str, kind: Kind | str, style: Style = DEFAULT, before: str = "") -> str:
    """Write words as one span of a kind, with no regard to context but the word `before` them.

    Words that are no such span are written as in running text, so nothing that was said is lost.

    >>> write_span("hai ba", Kind.CARDINAL), write_span("hai ba", Kind.SCORE)
    ('23', '2-3')
    """
    words = tidy(spoken).lower().split()
    for text in span_writings(spoken, kind, style, before):
        return text
    return write_words(words, style) if kind in SEMIOTIC_KINDS else " ".join(words)


def span_writings(spoken: str, kind: Kind | str, style: Style = DEFAULT, before: str = "") -> Iterator[str]:
    """Every writing of words as one span of a kind, the best first. There may be none."""
    words, seen = tidy(spoken).lower().split(), set()
    for heard in hear_span(words) if kind in SEMIOTIC_KINDS else [Heard(words, range(len(words)))]:
        fillers = [word for at, word in enumerate(words) if at not in heard.places]
        said = " ".join(heard.words)
        for text in unchecked_writings(heard.words, Kind(kind)):
            if text not in seen and (kind not in SEMIOTIC_KINDS or agrees(text, said)):
                seen.add(text)
                yield " ".join([*fillers, styled(text, Kind(kind), style, said, before)])


def unchecked_writings(words: Sequence[str], kind: Kind) -> Iterator[str]:
    """What the grammars offer in the default style, for a caller that has its own way to check the value."""
    span = KnownSpan(words)
    for grammar in _grammars_for(kind) if words else ():
        yield from (match.text for match in grammar.spans(span) if match.end == span.size)


@cache
def _grammars_for(kind: Kind) -> list[Grammar]:
    able = (grammar for grammar in GRAMMARS if kind in grammar.kinds)
    return sorted(able, key=lambda grammar: grammar.kinds.index(kind))
