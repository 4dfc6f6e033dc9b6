"""The data files in `lexicons/`, which every direction reads."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from noiviet.normalizers.reading import Reading, parse
from noiviet.schemas.kinds import Kind

FOLDER = Path(__file__).parent / "lexicons"
OTHER_NAMES = 0.5  # how often a unit's other names are said in talk, together, for one use of its first
# No letters, as in `vnd` and `u s d`, and no hyphens or other tone places.
_SAYABLE = re.compile(r"(?!.*thuỷ|[b-df-hj-np-tv-xzđ]+$)[^\W\d]{2,}(?: [^\W\d]{2,})*")


def rows(name: str) -> list[list[str]]:
    """The fields of each line of a bundled lexicon, without comments and blank lines."""
    lines = (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]


@cache
def readings(name: str) -> dict[str, Reading]:
    """How `speak` says each entry of a lexicon whose rows are something written and its readings."""
    return {written: parse(notation) for written, notation, *_ in rows(name) if notation}


@cache
def wordings(name: str) -> dict[str, list[str]]:
    """All that each entry can be heard as: its readings, the commonest first, and then any other names."""
    entries = rows(name) if name != "abbreviations" else [[one.written, one.words] for one in abbreviations()]
    found: dict[str, list[str]] = {}
    for written, *notations in entries:
        if said := _options(*notations):
            found.setdefault(written, []).extend(said)
    return found


class Abbreviation(NamedTuple):
    written: str
    how: str
    words: str = ""  # none if it is spelled
    condition: str = ""


@cache
def abbreviations() -> list[Abbreviation]:
    return [Abbreviation(*row) for row in rows("abbreviations")]


@dataclass(frozen=True, slots=True)
class Unit:
    symbol: str  # the spelling that news prefers
    kind: Kind
    reading: Reading
    names: tuple[str, ...]  # all that it can be heard as, the commonest first


@cache
def units() -> dict[str, Unit]:
    """Units and currencies by each of their spellings."""
    table = {}
    for spellings, kind, notation, *heard in rows("units"):
        symbols = spellings.split()
        unit = Unit(
            symbols[0],
            Kind(kind),
            _with_names_of_talk(notation, _options(*heard), symbols),
            tuple(_options(notation, *heard)),
        )
        table.update(dict.fromkeys(symbols, unit))
    return table


def _with_names_of_talk(notation: str, names: list[str], symbols: list[str]) -> Reading:
    """Conversational speakers use a unit's other names too, as transcripts spell them: milimet, kí lô."""
    unsaid = {symbol.lower() for symbol in symbols if symbol.isascii()}
    said = [name for name in names if name not in unsaid and _SAYABLE.fullmatch(name)]
    return parse("|".join([notation, *(f"{name}:conversational:{OTHER_NAMES / len(said)}" for name in said)]))


@cache
def shares() -> dict[str, Unit]:
    """% and ‰, which are symbols wherever they stand, and units after a number."""
    return {
        sign: Unit(sign, Kind.PERCENT, readings("symbols")[sign], tuple(wordings("symbols")[sign]))
        for sign in "%‰"
    }


@cache
def lists(*names: str, separator: str = ", ") -> dict[str, list[str]]:
    """The named lists in some lexicons. A list may go on over several lines."""
    found: dict[str, list[str]] = {}
    for list_name, items in (row for name in names for row in rows(name)):
        found.setdefault(list_name, []).extend(items.split(separator))
    return found


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(lists("word_lists")[name])


@cache
def written_forms() -> frozenset[str]:
    """Every abbreviation, foreign word and unit that a lexicon knows."""
    return frozenset(units()).union(row[0] for name in ("abbreviations", "foreign") for row in rows(name))


def _options(*notations: str) -> list[str]:
    """The words of each option, without its weight."""
    return [words for option in "|".join(notations).split("|") if (words := option.partition(":")[0])]
