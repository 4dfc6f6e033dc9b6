"""The number in `thứ nhất`. Running text keeps these words, as news does; larger ordinals are cardinals."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing.clause import Clause, Match, Span
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.schemas.kinds import Kind


def in_span(span: Span) -> Iterator[Match]:
    prefix = "thứ " if span.words[0] == "thứ" else ""
    return (Match(0, end, prefix + digits) for end, digits in ranks(span, int(bool(prefix)), 9999))


def ranks(clause: Clause, at: int, highest: int) -> Iterator[tuple[int, str]]:
    """The end and the digits of a number that may be said as an ordinal: tháng tư, quý nhất."""
    yield from clause.integers(at, 1, highest)
    rank = vocabulary().ordinals.get(clause.words[at])
    if rank and clause.words[at] not in vocabulary().digits and not clause.is_ordinary(at):
        yield at + 1, str(rank)


GRAMMAR = Grammar((Kind.ORDINAL,), in_span)
