"""Finds the few pieces of a batch that a style may change, and splices in what they become."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from noiviet.normalizers.restyling import abbreviations, joining, numbers, roles
from noiviet.normalizers.restyling.places import Edit, Place
from noiviet.normalizers.speaking.pairs import Alignment
from noiviet.normalizers.speaking.pieces import Piece
from noiviet.normalizers.style import Style
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints
from noiviet.normalizers.text.memo import Memo
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind

BEFORE, AFTER = 3, 9  # the pieces around one that can matter to it
_NUMBERS = SEMIOTIC_KINDS - {Kind.ELECTRONIC, Kind.SYMBOL}
_ALONE, _IN_CONTEXT, _ABBREVIATED = 1, 2, 3  # how a piece is restyled
# One bit each, so that a batch's pieces become one array.
_NUMBER, _HAS_ROLE, _SHORT, _JOINS, _LEADS, _OPENS_COMMON, _CONTINUES_COMMON = (1 << bit for bit in range(7))


def in_style(alignment: Alignment, style: Style | None) -> Alignment:
    """With no style, each sentence keeps its own writing."""
    if style is None or not (edits := dict(_edits(alignment, style))):
        return alignment
    starts = np.fromiter(edits, np.int32, len(edits))
    replaced = np.array([edit.replaced for edit in edits.values()], np.int32)
    sizes = np.array([len(edit.pieces) for edit in edits.values()], np.int32)
    pieces = [*alignment.pieces, *chain.from_iterable(edit.pieces for edit in edits.values())]
    growth = columns.offsets_of(sizes - replaced)

    ids = np.full(len(alignment.ids) + growth[-1], -1, np.int32)
    ids[columns.positions_in(starts + growth[:-1], sizes)] = np.arange(len(alignment.pieces), len(pieces))
    ids[ids < 0] = np.delete(alignment.ids, columns.positions_in(starts, replaced))
    offsets = alignment.offsets + growth[starts.searchsorted(alignment.offsets)]
    return Alignment(pieces, ids, offsets, alignment.refused)


def _edits(alignment: Alignment, style: Style) -> Iterator[tuple[int, Edit]]:
    pieces, offsets = columns.objects(alignment.pieces), alignment.offsets
    positions, ways = _candidates(alignment, style)
    sentences = offsets.searchsorted(positions, side="right")
    starts = np.maximum(offsets[sentences - 1], positions - BEFORE)
    stops = np.minimum(offsets[sentences], positions + AFTER)
    ways[(ways == _ALONE) & (starts == positions)] = _IN_CONTEXT

    restyler, edits, is_alone = numbers.restyler(style), np.full(len(ways), None), ways == _ALONE
    lone_pieces = pieces.take(alignment.ids.take(positions[is_alone])).tolist()
    edits[is_alone] = np.fromiter(map(restyler.alone.__getitem__, lone_pieces), object)
    rows = columns.stretches(pieces, alignment.ids, starts[~is_alone], stops[~is_alone])
    may_change, done = ~is_alone | edits.astype(bool), 0
    found = (it[may_change].tolist() for it in (positions, edits, ways, starts))
    for at, edit, way, start in zip(*found, strict=True):
        place = None if way == _ALONE else Place(next(rows), at - start)
        if at < done:
            continue
        if place:
            edit = restyler.in_context(place) if way == _IN_CONTEXT else abbreviations.edit(place, style)
        if edit:
            done = at + edit.replaced
            yield at, edit


def _candidates(alignment: Alignment, style: Style) -> tuple[Ints, Ints]:
    """The positions to look at, and the way of each."""
    traits = np.frombuffer(bytes(map(_TRAITS.__getitem__, alignment.pieces)), np.uint8).take(alignment.ids)
    wanted = _NUMBER | _SHORT | (_OPENS_COMMON if style.abbreviations == "common" else 0)
    (positions,) = (traits & wanted != 0).nonzero()
    last, own, following = (traits.take(positions + step, mode="clip") for step in (-1, 0, 1))
    needs_context = (own & _HAS_ROLE | following & _JOINS | last & _LEADS) != 0
    ways = np.where(own & _NUMBER, np.where(needs_context, _IN_CONTEXT, _ALONE), _ABBREVIATED)
    kept = (own & (_NUMBER | _SHORT) | following & _CONTINUES_COMMON) != 0
    return positions[kept], ways[kept]


def _traits(piece: Piece) -> int:
    spoken, kind = piece.spoken, piece.kind
    if kind in _NUMBERS:
        own = _NUMBER | _HAS_ROLE * roles.has_role(piece)
    else:
        own = _SHORT * (kind is Kind.ABBREVIATION and abbreviations.is_expanded(spoken))
    return (
        own
        | _JOINS * (spoken in joining.JOINERS or kind in joining.UNITS)
        | _LEADS * (spoken in roles.LEADERS)
        | _OPENS_COMMON * (spoken in abbreviations.first_words())
        | _CONTINUES_COMMON * (spoken in abbreviations.second_words())
    )


_TRAITS = Memo(_traits, limit=1 << 19)
