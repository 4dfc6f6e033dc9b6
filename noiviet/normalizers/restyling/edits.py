"""Finds the few pieces of a batch that a style may change, and splices in what they become."""

from collections.abc import Container, Iterator
from itertools import chain

import numpy as np

from noiviet.normalizers.restyling import abbreviations, joining, numbers, roles
from noiviet.normalizers.restyling.places import Edit, Place
from noiviet.normalizers.speaking.pairs import Alignment
from noiviet.normalizers.speaking.pieces import CODES
from noiviet.normalizers.style import Style
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Flags, Ints
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind

BEFORE, AFTER = 3, 9  # the pieces around one that can matter to it
_NUMBERS = SEMIOTIC_KINDS - {Kind.ELECTRONIC, Kind.SYMBOL}
_ALONE, _IN_CONTEXT, _ABBREVIATED = 1, 2, 3  # how a piece is restyled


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
    pieces, ids, offsets = alignment.pieces, alignment.ids, alignment.offsets
    positions, ways = _candidates(alignment, style)
    sentences = offsets.searchsorted(positions, side="right")
    starts = np.maximum(offsets[sentences - 1], positions - BEFORE)
    stops = np.minimum(offsets[sentences], positions + AFTER)
    ways[(ways == _ALONE) & (starts == positions)] = _IN_CONTEXT
    found = (it.tolist() for it in (positions, ids[positions], ways, starts, stops))
    restyler, done = numbers.restyler(style), 0
    for at, piece, way, start, stop in zip(*found, strict=True):
        if at < done:
            continue
        if way == _ALONE:
            edit = restyler.alone(pieces[piece])
        else:
            place = Place([pieces[it] for it in ids[start:stop].tolist()], at - start)
            edit = restyler.in_context(place) if way == _IN_CONTEXT else abbreviations.edit(place, style)
        if edit:
            done = at + edit.replaced
            yield at, edit


def _candidates(alignment: Alignment, style: Style) -> tuple[Ints, Ints]:
    """The positions to look at, and the way of each."""
    pieces, ids, codes = alignment.pieces, alignment.ids, alignment.kind_codes()
    spoken = [piece.spoken for piece in pieces]

    def says(phrases: Container[str]) -> Flags:
        return np.frombuffer(bytes(map(phrases.__contains__, spoken)), np.bool_)

    is_number = np.isin(codes, [CODES[kind] for kind in _NUMBERS])
    is_short = codes == CODES[Kind.ABBREVIATION]
    is_short[is_short] = [abbreviations.is_expanded(spoken[at]) for at in is_short.nonzero()[0].tolist()]
    may_shorten = says(abbreviations.first_words() if style.abbreviations == "common" else ())
    (positions,) = (is_number | is_short | may_shorten).take(ids).nonzero()
    last, own, following = (ids.take(positions + step, mode="clip") for step in (-1, 0, 1))

    has_role = is_number.copy()
    has_role[is_number] = [roles.has_role(pieces[at]) for at in is_number.nonzero()[0].tolist()]
    may_join = says(joining.JOINERS) | np.isin(codes, [CODES[kind] for kind in joining.UNITS])
    needs_context = has_role[own] | may_join[following] | says(roles.LEADERS)[last]
    ways = np.where(is_number[own], np.where(needs_context, _IN_CONTEXT, _ALONE), _ABBREVIATED)
    kept = is_number[own] | is_short[own] | says(abbreviations.second_words())[following]
    return positions[kept], ways[kept]
