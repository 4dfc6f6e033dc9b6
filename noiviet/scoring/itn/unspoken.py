"""Which of an output's numbers nobody said. This asks the input, and needs no reference."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import MARKS
from noiviet.scoring.alignment import columns

REACH = 3  # copied words on either side; one may stand inside a number: `hai lít rưỡi`, `2,5 lít`


class Copy(NamedTuple):
    """A word's place on each side."""

    said: int
    written: int


def judge_figures(heard: str, output: str) -> Iterator[tuple[str, bool]]:
    """Each of the output's words that has a digit, and whether the words heard at its place can say it."""
    said, written = heard.split(), output.split()
    copies = _copied_words(said, written)
    for gap in range(1, len(copies)):
        between = written[copies[gap - 1].written + 1 : copies[gap].written]
        figures = [word for word in between if any(map(str.isdigit, word))]
        places = product(reversed(copies[max(gap - REACH, 0) : gap]), copies[gap : gap + REACH])
        was_said = bool(figures) and any(
            _can_say(" ".join(said[a.said + 1 : b.said]), " ".join(written[a.written + 1 : b.written]))
            for a, b in places
        )
        yield from ((figure, was_said) for figure in figures)


def _can_say(said: str, written: str) -> bool:
    """`6 213` may be one number or two."""
    return agrees(written, said) or agrees(re.sub(r"(?<=\d) (?=\d)", "; ", written), said)


def _copied_words(said: Sequence[str], written: Sequence[str]) -> list[Copy]:
    """Where the two sides have the same word, number words aside; and the places before and after them."""
    bare = [word.lower().rstrip(MARKS) for word in written]
    copies = [
        Copy(source, target)
        for source, target in columns(said, bare)
        if source is not None and target is not None and said[source] == bare[target] not in known.EVERY
    ]
    return [Copy(-1, -1), *copies, Copy(len(said), len(written))]
