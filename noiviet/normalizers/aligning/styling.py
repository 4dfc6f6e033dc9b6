"""Linked pairs in a style. Its spans are wider than the grammars': `5 tỷ đồng` is one, and not `5` alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from noiviet.normalizers.aligning.links import Link, pieces_of
from noiviet.normalizers.restyling import in_style
from noiviet.normalizers.speaking.pairs import Alignment
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.style import Style
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.dates import HOUR
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind

IN_STYLE = 0.95  # the least share of the pairs with a number that a style leaves alone, if it is theirs


def restyled(rows: Sequence[Sequence[Link]], style: Style | None) -> Alignment:
    pieces = list(map(pieces_of, rows))
    offsets = columns.offsets_of(np.array(list(map(len, pieces)), np.int32))
    given = Alignment([*chain.from_iterable(pieces)], np.arange(offsets[-1], dtype=np.int32), offsets, [])
    return in_style(given, style) if given.pieces else given


def with_spans_of(style: Style, rows: Sequence[Sequence[Link]]) -> tuple[list[Sequence[Link]], bool]:
    """The rows' own words with the spans that the style gives them, and whether they seem to be in it."""
    alignment = restyled(rows, style)
    regrouped: list[Sequence[Link]] = []
    unchanged = []
    for links, (start, stop) in zip(rows, pairwise(alignment.offsets.tolist()), strict=True):
        pieces = [alignment.pieces[at] for at in alignment.ids[start:stop].tolist()]
        is_same = _written(pieces) == _written(pieces_of(links))
        regrouped.append(_with_hours(_regrouped(links, pieces)) if is_same else links)
        if any(link.kind in SEMIOTIC_KINDS for link in links):
            unchanged.append(is_same)
    return regrouped, sum(unchanged) >= IN_STYLE * len(unchanged)


def _with_hours(links: Iterable[Link]) -> list[Link]:
    """Every style writes `8h` as `8 giờ`, which would otherwise pass for a count of hours."""
    joined: list[Link] = []
    for link in links:
        last = joined[-1] if joined else link
        if (
            last.kind is Kind.CARDINAL
            and re.fullmatch(HOUR, last.written)
            and link.written.rstrip(MARKS) == "giờ"
        ):
            joined[-1] = Link(
                f"{last.written} {link.written}", f"{last.spoken} {link.spoken}".strip(), Kind.TIME
            )
        else:
            joined.append(link)
    return joined


def _written(pieces: Sequence[Piece]) -> str:
    return " ".join(piece.written for piece in pieces).lower()


def _regrouped(links: Sequence[Link], pieces: Sequence[Piece]) -> Iterator[Link]:
    """Joins the links that one piece covers. Those with an empty side have no piece."""
    ends, words = {}, 0
    for piece in pieces:
        ends[words := words + len(piece.written.split())] = piece.kind
    group: list[Link] = []
    words = 0
    for link in links:
        has_piece = bool(link.written and link.fluent)
        if not has_piece and not group:
            yield link
            continue
        group.append(link)
        words += len(link.written.split()) * has_piece
        if has_piece and words in ends:
            kind = ends[words] if ends[words] not in (None, Kind.PLAIN) else group[0].kind
            written = " ".join(it.written for it in group if it.written)
            yield Link(written, " ".join(it.spoken for it in group if it.spoken), kind)
            group = []
