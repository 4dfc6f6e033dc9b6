"""The letters of web and e-mail addresses: words and initials, typed without marks or spaces."""

from functools import cache
from typing import NamedTuple

from noiviet.normalizers.foreign.vietnamese import unaccented_words
from noiviet.normalizers.foreign.whole_words import is_listed, read_word
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.text.characters import as_in_address
from noiviet.normalizers.text.letters import spell
from noiviet.normalizers.text.lexicon import rows
from noiviet.normalizers.text.syllables import is_syllable

_SHORTEST_ENGLISH = 4  # the dictionary has too many shorter words
# What a part costs. The cheapest parts that cover a name are how it is said.
_KNOWN, _LETTER, _SYLLABLE, _ENGLISH = 4, 7, 8, 9


class _Way(NamedTuple):
    cost: int
    reading: Reading


@cache
def name_syllables() -> dict[str, str]:
    """The syllables of people's names, by their spelling without marks."""
    syllables = [syllable for (line,) in rows("name_syllables") for syllable in line.split()]
    return {as_in_address(syllable): syllable for syllable in syllables}


def ends_in_a_name(letters: str) -> bool:
    """Whether the last letters are two syllables of a name, as in `spangoclan`."""
    names = name_syllables()
    heads = (letters.removesuffix(last) for last in names if letters.endswith(last))
    return any(head.endswith(tuple(names)) for head in heads)


def read_run(letters: str) -> Reading:
    """Every letter is said: `trungnd` is `trung en đê`, and `nguyenvanan` is `nguyễn văn an`."""
    cheapest = [_Way(0, ())]  # to say so many letters
    for end in range(1, len(letters) + 1):
        ways = (
            _Way(way.cost + part.cost, (way.reading, part.reading))
            for start, way in enumerate(cheapest)
            if (part := _part(letters[start:end]))
        )
        cheapest.append(min(ways, key=lambda way: way.cost))
    return cheapest[-1].reading


def _part(letters: str) -> _Way | None:
    if len(letters) == 1:
        return _Way(_LETTER, spell(letters) or "")
    if known := name_syllables().get(letters) or unaccented_words().get(letters):
        return _Way(_KNOWN, known)
    if is_syllable(letters):
        return _Way(_SYLLABLE, letters)
    is_english = len(letters) >= _SHORTEST_ENGLISH and is_listed(letters)
    return _Way(_ENGLISH, said) if is_english and (said := read_word(letters, is_name=True)) else None
