"""The data files in `lexicons/`, which every direction reads."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from noiviet.normalizers.reading import Reading, parse
from noiviet.schemas.kinds import Kind

FOLDER = Path(__file__).parent / "lexicons"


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
        unit = Unit(symbols[0], Kind(kind), parse(notation), tuple(_options(notation, *heard)))
        table.update(dict.fromkeys(symbols, unit))
    return table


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
