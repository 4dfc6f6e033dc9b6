"""The number in `thứ nhất`. Running text keeps these words, as news does; larger ordinals are cardinals."""

from collections.abc import Iterator

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing.clause import Clause, Match


def matches(clause: Clause, at: int) -> Iterator[Match]:
    prefix = "thứ " if clause.words[at] == "thứ" else ""
    for end, digits in ranks(clause, at + bool(prefix), 9999):
        yield Match(at, end, prefix + digits)


def ranks(clause: Clause, at: int, highest: int) -> Iterator[tuple[int, str]]:
    """The end and the digits of a number that may be said as an ordinal: tháng tư, quý nhất."""
    yield from clause.integers(at, 1, highest)
    rank = vocabulary().ordinals.get(clause.words[at])
    if rank and clause.words[at] not in vocabulary().digits and not clause.is_ordinary(at):
        yield at + 1, str(rank)
