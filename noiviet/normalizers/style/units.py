"""Units and currencies as words, for the styles that want no symbols."""

import re
from functools import cache

from noiviet.normalizers.style.choices import Style
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.letters import is_spelled
from noiviet.schemas.kinds import Kind

_HEIGHT = re.compile(r"(?<![\w.,])([12])m(\d\d?)\b")


def styled_units(text: str, style: Style, spoken: str) -> str:
    def restyled(found: re.Match[str]) -> str:
        unit = _units()[found[0]]
        said = max((name for name in unit.names if f" {name} " in f" {spoken} "), key=len, default="")
        is_short = is_spelled(said) or said == unit.symbol.lower()
        if style.units == "symbols" and (unit.kind is not Kind.MONEY or is_short):
            return found[0]
        gap = " " * text[: found.start()][-1:].isdecimal()
        return gap + (said if said and not is_short else unit.names[0])

    if style.units == "words" and _HEIGHT.search(text):
        return _HEIGHT.sub(r"\1 mét \2", text)
    return _symbols().sub(restyled, text) if style.units == "words" or style.abbreviations == "none" else text


@cache
def _units() -> dict[str, lexicon.Unit]:
    return {unit.symbol: unit for unit in (lexicon.shares() | lexicon.units()).values()}


@cache
def _symbols() -> re.Pattern[str]:
    symbols = "|".join(map(re.escape, sorted(_units(), key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d])(?:{symbols})(?!\w)")
