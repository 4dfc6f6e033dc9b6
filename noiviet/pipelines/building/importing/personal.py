"""Personal data in a pair, which its spoken side holds as much as its written one."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from noiviet.normalizers.aligning import Link, link
from noiviet.normalizers.aligning.units import units_of
from noiviet.normalizers.reading import commonest
from noiviet.normalizers.sentences import privacy
from noiviet.normalizers.sentences.digit_runs import FEWEST_DIGITS
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.user_words import UserWords
from noiviet.normalizers.writing import write
from noiviet.schemas.kinds import MARKS, Kind

_MAY_IDENTIFY = (None, Kind.PLAIN, Kind.CARDINAL, Kind.DIGITS)
_BREAK = "đó"  # a word that is no part of a number


def with_stand_ins(links: Sequence[Link], seed: int, user_words: UserWords) -> Sequence[Link] | None:
    """The pair with the stand-ins of a build, said as they are written. None if that cannot make it safe."""
    links = [it for it in links if it.written]
    written = " ".join(it.written for it in links)
    replaced = privacy.with_stand_ins(written, seed)
    words = iter(replaced.split())
    texts = [" ".join(next(words) for _ in it.written.split()) for it in links]
    kept = (
        it.fluent if it.written == text and it.kind in _MAY_IDENTIFY else _BREAK
        for it, text in zip(links, texts, strict=True)
    )
    if _dictates(" ".join(kept)) or spells_out(written):
        return None
    if replaced == written:
        return links
    [relinked] = link([(" ".join(_said(links, texts, user_words)), replaced)], user_words)
    return None if any(it.mismatch for it in relinked) else relinked


def spells_out(written: str) -> bool:
    """Whether a text has personal data in words, where no stand-in reaches."""
    text = re.sub(r"\S*[\d@]\S*", _BREAK, written)
    return _dictates(text) or privacy.with_stand_ins(figures := write(text), 0) != figures


def _dictates(text: str) -> bool:
    runs = groupby(word.lower().rstrip(MARKS) in known.LONE_DIGITS for word in text.split())
    return any(are_digits and len(list(run)) >= FEWEST_DIGITS for are_digits, run in runs)


def _said(links: Sequence[Link], texts: Sequence[str], user_words: UserWords) -> Iterator[str]:
    """Nothing that was said for a replaced span is kept, unless it names no digit and no changed letter."""
    [units] = units_of([" ".join(texts)], user_words)
    readings: list[str] = []  # by written word
    for unit in units:
        readings += [commonest(unit.reading) or unit.bare.lower(), *[""] * unit.written.count(" ")]
    end = 0
    for old, text in zip(links, texts, strict=True):
        start, end = end, end + len(text.split())
        yield (
            old.fluent if old.written == text else _digit_by_digit(old, text) or " ".join(readings[start:end])
        )


def _digit_by_digit(old: Link, text: str) -> str | None:
    """The speaker's own wording with the new digits, if each old one had its word."""
    words, digits = old.fluent.split(), list(filter(str.isdigit, text))
    numbers = [word for word in words if word in known.EVERY]
    has_same_letters = all(a == b or a.isdigit() for a, b in zip(old.written, text, strict=True))
    if not has_same_letters or len(numbers) != len(digits) or not known.LONE_DIGITS.issuperset(numbers):
        return None
    names = (lexicon.wordings("number_words")[digit][0] for digit in digits)
    return " ".join(next(names) if word in known.EVERY else word for word in words)
