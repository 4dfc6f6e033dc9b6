"""Units and currencies by their spoken names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from noiviet.normalizers.reading import commonest, every_reading
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.phrases import Phrases, listed
from noiviet.schemas.kinds import Kind


@dataclass(frozen=True, slots=True)
class Name:
    symbol: str
    in_text: str  # news spells some out: đồng, lít, độ C
    kind: Kind
    is_certain: bool  # it is no everyday word, so `năm` or `không` before it is a number


@dataclass(frozen=True, slots=True)
class Unit(Name):
    end: int


def unit_at(words: Sequence[str], at: int) -> Unit | None:
    if not (found := unit_names().starting(words, at)):
        return None
    end, name = found
    return Unit(name.symbol, name.in_text, name.kind, name.is_certain, end)


@cache
def unit_names() -> Phrases[Name]:
    spelled_out = dict(lexicon.rows("writing/unit_spellings"))
    as_said, everyday = set(listed("units as said")), set(listed("everyday units"))
    return Phrases(
        (
            said,
            Name(
                symbol,
                said if said in as_said else spelled_out.get(symbol, symbol),
                kind,
                said not in everyday,
            ),
        )
        for said, symbol, kind in _sayings()
    )


def _sayings() -> Iterator[tuple[str, str, Kind]]:
    for symbol in "%‰":
        yield from (
            (said, symbol, Kind.PERCENT) for said in every_reading(lexicon.readings("symbols")[symbol])
        )
    units = lexicon.units()
    # A name belongs first to the unit that it is the usual name of: độ is °, and only casually °C.
    yield from ((commonest(unit.reading), unit.symbol, unit.kind) for unit in units.values())
    for unit in dict.fromkeys(units.values()):
        yield from ((said, unit.symbol, unit.kind) for said in every_reading(unit.reading))
    for symbol, sayings in lexicon.rows("writing/unit_names"):
        yield from ((said, units[symbol].symbol, units[symbol].kind) for said in sayings.split("|"))
