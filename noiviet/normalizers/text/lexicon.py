"""The data files in `lexicons/`, which both directions read."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from noiviet.normalizers.reading import Reading, parse
from noiviet.schemas.kinds import Kind

FOLDER = Path(__file__).parent / "lexicons"


def rows(name: str) -> list[list[str]]:
    """The fields of each line of a bundled lexicon, without comments and blank lines."""
    lines = (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]


@cache
def readings(name: str) -> dict[str, Reading]:
    """A lexicon whose first two fields are something written and its readings."""
    return {written: parse(notation) for written, notation, *_ in rows(name)}


@dataclass(frozen=True, slots=True)
class Unit:
    symbol: str  # the spelling that news prefers
    kind: Kind
    reading: Reading


@cache
def units() -> dict[str, Unit]:
    """Units and currencies by each of their spellings."""
    table = {}
    for spellings, kind, notation in rows("units"):
        symbols = spellings.split()
        table.update(dict.fromkeys(symbols, Unit(symbols[0], Kind(kind), parse(notation))))
    return table


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists in `word_lists.tsv`."""
    return frozenset(
        word for listed, words in rows("word_lists") if listed == name for word in words.split(", ")
    )


@cache
def written_forms() -> frozenset[str]:
    """Every abbreviation, foreign word and unit that a lexicon knows."""
    return frozenset(units()).union(row[0] for name in ("abbreviations", "foreign") for row in rows(name))
