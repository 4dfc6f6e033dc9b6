"""Units and currencies by their spoken names."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.phrases import Phrases, cue, listed
from noiviet.schemas.kinds import Kind

BYTES = ("MB", "GB", "TB")
TOPIC_REACH = 10  # words


class UnitMatch(NamedTuple):
    end: int
    symbol: str
    in_text: str  # news spells some out: đồng, lít, độ C
    kind: Kind
    is_certain: bool  # it is no everyday word, so `năm` or `không` before it is a number


def unit_at(words: Sequence[str], at: int) -> UnitMatch | None:
    name = unit_names().starting(words, at)
    if not name:
        return None
    unit = _unit(" ".join(words[at : name.end]), name.text, name.end)
    is_data = unit.symbol in BYTES and _is_about_data(words, at)
    return unit._replace(in_text=unit.symbol, is_certain=True) if is_data else unit


def _is_about_data(words: Sequence[str], at: int) -> bool:
    """`ghi` is a gigabyte in `ram tám ghi`, and elsewhere to write down."""
    return any(cue("about data").ending(words, end) for end in range(at, max(at - TOPIC_REACH, 0), -1))


@lru_cache(maxsize=1 << 12)
def _unit(said: str, symbol: str, end: int) -> UnitMatch:
    (spelled_out,) = lexicon.wordings("writing/unit_spellings").get(symbol, [symbol])
    in_text = said if said in listed("units as said") else spelled_out
    kind = (lexicon.units().get(symbol) or lexicon.shares()[symbol]).kind
    return UnitMatch(end, symbol, in_text, kind, is_certain=said not in listed("everyday units"))


@cache
def unit_names() -> Phrases:
    units = (lexicon.shares() | lexicon.units()).values()
    # A name belongs first to the unit that it is the usual name of: độ is °, and only casually °C.
    usual = [(unit.names[0], unit.symbol) for unit in units]
    return Phrases([*usual, *((said, unit.symbol) for unit in units for said in unit.names)])
