"""Whether words say a figure and its unit, in a way that no grammar lists."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

from noiviet.normalizers.aligning.units import Unit
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.reading import every_reading
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.letters import SOMETIMES, spell
from noiviet.normalizers.writing.spans import unchecked_writings
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind

_NUMBER_WORDS = known.EVERY.union(known.NAMED, known.ONE_HALF, known.EARLY_DAY)
# These are said between the parts of a date, a time, a range, a fraction, a rate or a score.
_OF_TIMES = frozenset({"giờ", "phút", "giây"})
_BETWEEN = known.TO | _OF_TIMES | {"ngày", "tháng", "kém", "phần", "chia", "trên", "mỗi", "và", "đều"}
_WITH_UNITS = (Kind.MONEY, Kind.MEASURE, Kind.PERCENT, Kind.RANGE)
_HAS_PARTS = re.compile(r"\d\D+\d|/")
_PART = re.compile(r"°[CF]|[^\W\d_]+(?:[23](?!\d))?|[^\w\s]")


class Figure:
    """One or more units that are said as a whole: `2,5 lít` as `hai lít rưỡi`."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.written = " ".join(unit.written for unit in units).rstrip(MARKS)
        self._kind = next(unit.kind for unit in units if unit.kind)
        self._inside = _BETWEEN if _HAS_PARTS.search(self.written) else {"số"}  # ba số tám
        parts = [(unit, part) for unit in units if unit.kind for part in _PART.findall(unit.bare)]
        self._vocabulary = _NUMBER_WORDS.union(
            self.written.lower().split(),
            _OF_TIMES if self._kind is Kind.TIME else (),
            *(unit.vocabulary() for unit in units),
            *(name.split() for _, part in parts for name in _names(part)),
        )
        # One of the names in each of these lists must be said.
        self._needed = [_names(part) for unit, part in parts if unit.kind in _WITH_UNITS and _is_unit(part)]
        words = (unit.bare.lower() for unit in units if not unit.kind)
        self._needed += [[word] for word in words if word not in _NUMBER_WORDS and word not in _BETWEEN]

    def strays(self, words: Sequence[str]) -> int:
        """How many of the words have no part in saying it."""
        return sum(
            word not in self._vocabulary and not (0 < at < len(words) - 1 and word in self._inside)
            for at, word in enumerate(words)
        )

    def agrees(self, words: Sequence[str]) -> bool:
        said = " ".join(words)
        has_names = all(any(f" {name} " in f" {said} " for name in names) for names in self._needed)
        return has_names and agrees(self.written, said)

    def kind(self, words: Sequence[str]) -> Kind:
        """The speech tells what the context may not: `2/3` is a date if it is said with `tháng`."""
        kinds = [self._kind, *(kind for kind in Kind if kind in SEMIOTIC_KINDS)]
        writings = [(kind, text) for kind in kinds for text in unchecked_writings(words, kind)]
        exact = (kind for kind, text in writings if text == self.written)
        digits = (
            _digits(self.written) if " " in self.written else None
        )  # `8 giờ 30` is another style's `8h30`
        return next(chain(exact, (kind for kind, text in writings if _digits(text) == digits)), self._kind)


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _is_unit(part: str) -> bool:
    return part in lexicon.units() or part in lexicon.shares()


@cache
def _names(part: str) -> list[str]:
    """All that a unit, a sign or some letters beside a figure can be said as."""
    unit = lexicon.units().get(part)
    listed = (lexicon.wordings(name).get(part, ()) for name in ("symbols", "beside_figures"))
    letters = [" ".join(part.lower()), *every_reading(spell(part, english=SOMETIMES) or "")]
    names = [part.lower(), *(unit.names if unit else ()), *(name for names in listed for name in names)]
    return list(filter(None, [*names, *letters]))
