"""The values that written Vietnamese holds, so that `2/9` equals `2 tháng 9` and `1.500.000` `1,5 triệu`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.figures import SCALE, scale_of, values_of
from noiviet.normalizers.text.romans import SMALL_VALUES
from noiviet.schemas.kinds import Kind

# Kinds whose digits are a label, so that only their order matters and not how they are grouped.
LABELS = frozenset({Kind.DIGITS, Kind.CODE, Kind.ELECTRONIC})

_TOKEN = re.compile(
    rf"""(?P<sign>(?<!\S)(?<![\d%]\ )-)?(?P<figure>\d+(?:[.,]\d+)*)
        (?P<scales>(?:\ ?(?:{SCALE})\b)*)
      | [^\W\d]+""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME_VALUE = {
    re.compile(r"(?<![^\W\d])([kcdm]?m) ?[23²³](?![\d.,])"): r"\1",  # the 2 of m2 is no number
    re.compile(r"\b(\d+)(m|tr|k)(\d+)\b"): r"\1,\3\2",  # 1m75
    re.compile(r"(?<=\d)[hg:]00(?!\d)"): "h",
    re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b"): r"\3/\2/\1",
}
_SPACED = re.compile(r"(?<![\d.,/-])[1-9]\d{0,2}(?: \d{3})+(?![\d./-])")


@dataclass(frozen=True, slots=True)
class Value:
    amounts: frozenset[Decimal]  # 1.250 has two, as notations differ
    digits: str
    is_word: bool = False


def values_in(text: str, *, dots_divide: bool = False) -> list[Value]:
    """The numbers of a text, in order: figures, Roman numerals, and lone words from one to ten."""
    for pattern, replacement in _SAME_VALUE.items():
        text = pattern.sub(replacement, text)
    tokens = list(_TOKEN.finditer(_SPACED.sub(lambda figure: figure[0].replace(" ", "."), text)))
    words = ["", *(token[0].lower() for token in tokens), "", ""]
    found: list[Value] = []
    for position, token in enumerate(tokens):
        if token["figure"]:
            found += _figure(token, dots_divide)
        elif roman := SMALL_VALUES.get(token[0]):
            found.append(Value(frozenset({Decimal(roman)}), ""))
        else:
            found += _lone_word(*words[position : position + 3])
    return found


def find(wanted: Sequence[Value], found: Sequence[Value], start: int, kind: Kind) -> int | None:
    """Where the wanted values end, if they stand together at or after `start`."""
    digits = "".join(value.digits for value in wanted)
    for first in range(start, len(found)):
        candidates = found[first : first + len(wanted)]
        are_equal = all(a.amounts & b.amounts for a, b in zip(wanted, candidates, strict=False))
        if are_equal and len(candidates) == len(wanted):
            return first + len(wanted)
        if kind in LABELS and digits and (end := _end_of_digits(digits, found, first)):
            return end
    return None


def _end_of_digits(digits: str, found: Sequence[Value], first: int) -> int | None:
    for position in range(first, len(found)):
        if not digits.startswith(found[position].digits):
            return None
        digits = digits.removeprefix(found[position].digits)
        if not digits:
            return position + 1
    return None


def _figure(token: re.Match[str], dots_divide: bool) -> Iterator[Value]:
    factor = prod(map(scale_of, token["scales"].split())) * (-1 if token["sign"] else 1)
    is_whole = values_of(token["figure"]) and not dots_divide
    for figure in [token["figure"]] if is_whole else re.split("[.,]", token["figure"]):
        amounts = frozenset(Decimal(value.replace(",", ".")) * factor for value in values_of(figure))
        yield Value(amounts, re.sub(r"\D", "", figure))


def _lone_word(before: str, word: str, after: str) -> Iterator[Value]:
    value = 10 if word in known.TEN else known.DIGITS.get(word, known.ORDINALS.get(word))
    # `năm` beside a number is its own word: hai năm, năm năm.
    is_lone = all(other == "năm" or other not in known.EVERY for other in (before, after))
    is_year_word = word == "năm" and after[:3].isdecimal()
    is_scaled = after in known.SCALES and before not in known.EVERY
    if value is not None and not is_year_word and (is_lone or is_scaled):
        yield Value(frozenset({Decimal(value * known.SCALES.get(after, 1))}), str(value), is_word=True)
