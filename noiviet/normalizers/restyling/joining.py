"""Joins a figure to the words and figures after it that the rules take with it: 5 triệu đồng, 2 tháng 9."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from noiviet.normalizers.restyling.places import Place
from noiviet.normalizers.restyling.values import same_values
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.doubts import sure_matches
from noiviet.normalizers.writing.phrases import Match, listed
from noiviet.normalizers.writing.search import find_matches
from noiviet.normalizers.writing.units import unit_names
from noiviet.schemas.kinds import Kind

NEUTRAL = "đó"  # stands for the words that are out of sight
UNITS = (Kind.MONEY, Kind.MEASURE, Kind.PERCENT)  # of a span that may have no figure: đồng/kg
_AMOUNTS = (Kind.CARDINAL, Kind.DECIMAL)
_FIGURES = (*UNITS, *_AMOUNTS, Kind.DATE, Kind.TIME, Kind.ROMAN)
_LINKS = known.TO | {"tháng", "năm", "giờ"}  # between two figures
_ENDINGS = known.HALF | {"phút"}
JOINERS = _LINKS.union(_ENDINGS, known.SCALES, unit_names().first_words)
LONGEST_TAIL = 5  # pieces


class Joined(NamedTuple):
    pieces: int
    kind: Kind


def joined(place: Place) -> Joined | None:
    row, at = place.row, place.at
    piece = row[at]
    if (
        at + 1 == len(row)
        or piece.mark
        or (row[at + 1].spoken not in JOINERS and row[at + 1].kind not in UNITS)
    ):
        return None
    if (end := _end_of_figures(row, at)) > at + 1:
        before = row[at - 1].spoken.rpartition(" ")[2] if at else NEUTRAL
        after = row[end].spoken.partition(" ")[0] if end < len(row) else NEUTRAL
        if found := _as_the_rules_do(before, tuple(row[at:end]), after):
            return found
    if piece.kind not in (*_AMOUNTS, Kind.RANGE) or not piece.written[-1].isdecimal():
        return None
    end = at + 1
    while end < len(row) and row[end].spoken in known.SCALES and not row[end - 1].mark:
        end += 1
    unit = (
        None
        if row[end - 1].mark
        else _unit(row[end : end + LONGEST_TAIL], is_lone=end == at + 1 and " " not in piece.spoken)
    )
    count = end - at + (unit.pieces if unit else 0)
    return (
        Joined(count, unit.kind if unit and piece.kind is not Kind.RANGE else piece.kind)
        if count > 1
        else None
    )


def _end_of_figures(row: list[Piece], at: int) -> int:
    """Of the figures that words such as `tháng` and `đến` link, with the words that may end the last."""
    end = at + 1
    while end + 1 < len(row) and row[end].spoken in _LINKS and row[end + 1].kind in _FIGURES:
        if row[end - 1].mark or row[end].mark:
            break
        end += 2
    if end == at + 1 and row[at].kind is not Kind.TIME:
        return end
    while end < len(row) and not row[end - 1].mark and row[end].spoken in JOINERS:
        end += 1
    return end


@lru_cache(maxsize=1 << 14)
def _as_the_rules_do(before: str, pieces: tuple[Piece, ...], after: str) -> Joined | None:
    words = [piece.spoken.split() for piece in pieces]
    clause = Clause([NEUTRAL, before, *(word for said in words for word in said), after, NEUTRAL])
    ends = list(accumulate(map(len, words), initial=2))
    for match in sure_matches(clause, find_matches(clause)):
        if 2 <= match.start < ends[1] and match.end in ends[2:]:
            count = ends.index(match.end)
            return Joined(count, match.kind) if _is_faithful(pieces[:count], match, clause) else None
    return None


def _is_faithful(pieces: Sequence[Piece], match: Match, clause: Clause) -> bool:
    source, spoken = (
        " ".join(piece.written for piece in pieces),
        " ".join(clause.words[match.start : match.end]),
    )
    return match.kind in (Kind.DATE, Kind.TIME, Kind.RANGE) and same_values(
        source, match.text, match.kind, spoken
    )


def _unit(tail: list[Piece], *, is_lone: bool) -> Joined | None:
    if not tail:
        return None
    if tail[0].kind in UNITS:
        return None if tail[0].written[0].isdecimal() else Joined(1, tail[0].kind)
    if tail[0].spoken not in unit_names().first_words:
        return None
    words = []
    for piece in tail:
        if piece.kind not in (None, Kind.PLAIN) and piece.written[0] != "C":  # độ C
            break
        words.append(piece.spoken)
        if piece.mark or (len(words) > 1 and piece.spoken not in _unit_words()):
            break
    unit = _unit_in_words(tuple(words), is_lone)
    if unit and unit.kind is Kind.MONEY and unit.pieces < len(tail) and words[0] != "đồng":
        is_qualified = not tail[unit.pieces - 1].mark and tail[unit.pieces].written[0].isupper()
        return None if is_qualified else unit  # đô la Singapore
    return unit


@lru_cache(maxsize=1)
def _unit_words() -> frozenset[str]:
    return unit_names().words


@lru_cache(maxsize=1 << 14)
def _unit_in_words(words: tuple[str, ...], is_lone: bool) -> Joined | None:
    """An everyday word is never made a symbol, since `12 ký giả` are journalists."""
    unit = Clause(words).unit(0) if words else None
    if not unit:
        return None
    said = " ".join(words[: unit.end])
    if said in listed("everyday units") and (is_lone or unit.in_text != said):
        return None
    return Joined(unit.end, unit.kind)
