"""Writes running text: finds what is surely a number, a date or an address, and leaves the rest alone."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import overload

from noiviet.normalizers.characters import LOWER
from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.syllables import place_tone
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.search import find_matches, triggers
from noiviet.normalizers.writing.splitting import LONGEST_YEAR

_PLAIN_SPEECH = re.compile(f"[{LOWER}]++(?: [{LOWER}]++)*+")  # as a recognizer gives it
_CLAUSE = re.compile(r"(?<!\w)(?<!\w[-./@'])[^\W\d_]+(?: [^\W\d_]+)*(?![-./@']?\w)")


@overload
def write(text: str) -> str: ...  # type: ignore[overload-overlap]
@overload
def write(text: Iterable[str]) -> list[str]: ...
def write(text: str | Iterable[str]) -> str | list[str]:
    """Write a spoken text, or each of many, in the style of Vietnamese news.

    >>> write("giá tăng ba phẩy năm phần trăm")
    'giá tăng 3,5%'
    """
    if isinstance(text, str):
        return "\n".join(map(write_line, text.split("\n")))
    return list(map(write_line, text))


def write_line(line: str) -> str:
    """One line, as NFC with single spaces. Its case and marks are kept, and no number crosses a mark."""
    if not _PLAIN_SPEECH.fullmatch(line):
        line = unicodedata.normalize("NFC", line).replace("\ufeff", "").replace("\u200b", "")
        line = " ".join(line.split())
        if not _PLAIN_SPEECH.fullmatch(line):
            return _CLAUSE.sub(_write_clause, line)
    words = _in_full(line).split(" ")
    return line if triggers().openers.isdisjoint(words) else _rewritten(words, words)


def spliced(words: Sequence[str], matches: Iterable[Match]) -> str:
    written: list[str] = []
    done = 0
    for match in matches:
        written += [*words[done : match.start], match.text]
        done = match.end
    return " ".join([*written, *words[done:]])


def _in_full(text: str) -> str:
    return _contracted().sub(lambda tens: "hai mươi" if tens["twenty"] else "ba mươi", text)


@cache
def _contracted() -> re.Pattern[str]:
    """`hăm ba` is `hai mươi ba` run together. `băm` is thirty only in an age, as it also means to chop."""
    units = "|".join(vocabulary().after_tens.keys() - {"một"})
    return re.compile(rf"(?=.ăm)\b(?:(?P<twenty>[Hh]ăm)(?= (?:{units})\b)|[Bb]ăm(?= (?:{units}) tuổi))")


def _write_clause(found: re.Match[str]) -> str:
    words = _in_full(found[0]).split()
    every = vocabulary().every
    heard = [place_tone(word.lower()) for word in words]
    for at, word in enumerate(words):
        # A number word with a capital, within a clause of small letters, is a name: ông Năm, Hai Bà Trưng.
        if at and heard[at] in every and word.istitle():
            heard[at] = word
    return _rewritten(words, heard)


def _rewritten(words: Sequence[str], heard: Sequence[str]) -> str:
    if "năm" in heard:
        heard = [
            "lăm" if word == "năm" and _is_a_unit_digit(heard, at) else word for at, word in enumerate(heard)
        ]
    return spliced(words, find_matches(Clause(heard)))


def _is_a_unit_digit(words: Sequence[str], at: int) -> bool:
    """Some say `hai mươi năm` for 25. It is twenty years, unless an amount plainly goes on after it."""
    if not at or words[at - 1] not in ("mươi", "mười"):
        return False
    clause = Clause(words[max(at - LONGEST_YEAR, 0) : at + 4])
    after = min(at, LONGEST_YEAR) + 1
    ends_a_date = any(clause.follows(end, "date starts") for end in range(after))
    return clause.precedes(after, "amount goes on") and not clause.is_ordinary(after) and not ends_a_date
