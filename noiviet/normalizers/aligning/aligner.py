"""Pairs of texts in, pairs with spans out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from noiviet.errors import NoivietError
from noiviet.normalizers.aligning.links import Link, pair_of
from noiviet.normalizers.aligning.search import links_of
from noiviet.normalizers.aligning.sides import spoken_words, written_sides
from noiviet.normalizers.aligning.styling import with_spans_of
from noiviet.normalizers.aligning.units import units_of
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.pair import Pair

Spans: TypeAlias = Literal["auto", "styled", "as-written"]


class Aligned(NamedTuple):
    pairs: list[Pair]
    spans: Spans  # which they have; never "auto"
    mismatched: list[int]  # the places of the pairs whose sides do not say the same


def align(pairs: Sequence[tuple[str, str]], *, style: Style = DEFAULT, spans: Spans = "auto") -> Aligned:
    """Finds the spans of every (spoken, written) pair, however badly its sides match.

    `spans` asks for those of a release in `style`, or of one that is as written. By default it is the first
    if the written sides are in that style.
    """
    if spans not in get_args(Spans):
        raise NoivietError(f"spans is {spans!r}; choose from {', '.join(get_args(Spans))}")
    rows: Sequence[Sequence[Link]] = link(pairs)
    mismatched = [at for at, links in enumerate(rows) if any(it.mismatch for it in links)]
    if spans != "as-written":
        regrouped, is_in_style = with_spans_of(style, rows)
        rows, spans = (regrouped, "styled") if is_in_style or spans == "styled" else (rows, "as-written")
    return Aligned(list(map(pair_of, rows)), spans, mismatched)


def link(pairs: Sequence[tuple[str, str]], user_words: UserWords | None = None) -> list[list[Link]]:
    """Cleans both sides of each (spoken, written) pair, and lays them side by side."""
    units = units_of(written_sides([written for _, written in pairs]), user_words or UserWords())
    return [links_of(own, spoken_words(spoken)) for own, (spoken, _) in zip(units, pairs, strict=True)]
