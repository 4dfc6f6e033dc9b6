"""The number in `thứ nhất`. Running text keeps these words, as news does; larger ordinals are cardinals."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind


def in_span(span: KnownSpan) -> Iterator[Match]:
    prefix = "thứ " if span.words[0] == "thứ" else ""
    return (Match(0, rank.end, prefix + rank.text) for rank in ranks(span, int(bool(prefix)), 9999))


def ranks(clause: Clause, at: int, highest: int) -> Iterator[Match]:
    """A number that may be said as an ordinal: tháng tư, quý nhất."""
    yield from clause.integers(at, 1, highest)
    rank = known.ORDINALS.get(clause.words[at])
    if rank and clause.words[at] not in known.DIGITS and not clause.is_ordinary(at):
        yield Match(at, at + 1, str(rank))


GRAMMAR = Grammar((Kind.ORDINAL,), in_span)
