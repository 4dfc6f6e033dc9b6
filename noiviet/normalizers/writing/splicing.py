"""Puts matches in the place of their words, in the case that the words had."""

import re
from collections.abc import Iterable, Sequence

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing.phrases import Match

_WORD_AFTER_A_FIGURE = re.compile(r"(?<=[ /])[^\W\d]+\b")


def spliced(given: Sequence[str], places: Sequence[int], matches: Iterable[Match]) -> str:
    """`places` tells where each word that was read stands. One passed over goes before its figure."""
    written: list[str] = []
    done = 0
    for match in matches:
        read = places[match.start : match.end]
        written += given[done : read[0]]
        written += [given[at] for at in range(read[0], read[-1]) if at not in read]
        done = read[-1] + 1
        written.append(_in_case(match.text, given[read[0] : done]))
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
