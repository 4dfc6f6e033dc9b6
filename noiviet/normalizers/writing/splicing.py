"""Puts matches in the place of their words, in the case that the words had."""

import re
from collections.abc import Iterable, Iterator, Sequence

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.phrases import Match

_WORD_AFTER_A_FIGURE = re.compile(r"(?<=[ /])[^\W\d]+\b")


def placed(given: Sequence[str], places: Sequence[int], matches: Iterable[Match]) -> Iterator[Match]:
    """`places` tells where each word that was read stands. One passed over goes before its figure."""
    for match in matches:
        read = places[match.start : match.end]
        start, end = read[0], read[-1] + 1
        passed_over = [given[at] for at in range(start, end) if at not in read]
        yield Match(start, end, " ".join([*passed_over, _in_case(match.text, given[start:end])]), match.kind)


def spliced(given: Sequence[str], matches: Iterable[Match]) -> str:
    written: list[str] = []
    done = 0
    for match in matches:
        written += *given[done : match.start], match.text
        done = match.end
    return " ".join([*written, *given[done:]])


def _in_case(text: str, given: Sequence[str]) -> str:
    """A symbol keeps its own case, which has a meaning: mW is not MW."""
    said = " ".join(given)
    if said.islower() or text[0].isalpha():
        return text
    as_given = {word.lower(): word for word in given}

    def recased(word: re.Match[str]) -> str:
        is_symbol = word[0] in lexicon.units() and lexicon.units()[word[0]].symbol == word[0]
        return as_given.get(word[0], word[0].upper() if said.isupper() and not is_symbol else word[0])

    return _WORD_AFTER_A_FIGURE.sub(recased, text)
