"""The names in e-mail addresses, which are Vietnamese words and initials typed without marks or spaces."""

from functools import cache

from noiviet.normalizers.foreign.vietnamese import unaccented_words, unmarked
from noiviet.normalizers.foreign.words import is_listed, read_word
from noiviet.normalizers.letters import spell
from noiviet.normalizers.lexicon import rows
from noiviet.normalizers.reading import Reading
from noiviet.normalizers.syllables import is_syllable

_SHORTEST_ENGLISH = 4  # the dictionary has too many shorter words
# What a part costs. The cheapest parts that cover a name are how it is said.
_KNOWN, _LETTER, _SYLLABLE, _ENGLISH = 4, 7, 8, 9


@cache
def name_syllables() -> dict[str, str]:
    """The syllables of people's names, by their spelling without marks."""
    syllables = [syllable for (line,) in rows("name_syllables") for syllable in line.split()]
    return {unmarked(syllable): syllable for syllable in syllables}


def read_mail_name(letters: str) -> Reading:
    """Every letter is said: `trungnd` is `trung en đê`, and `nguyenvanan` is `nguyễn văn an`."""
    best: list[tuple[float, tuple[Reading, ...]]] = [(0, ())]  # for each number of letters
    for end in range(1, len(letters) + 1):
        ways = (
            (best[start][0] + part[0], (*best[start][1], part[1]))
            for start in range(end)
            if (part := _part(letters[start:end]))
        )
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def _part(letters: str) -> tuple[float, Reading] | None:
    if len(letters) == 1:
        return _LETTER, spell(letters) or ""
    if known := name_syllables().get(letters) or unaccented_words().get(letters):
        return _KNOWN, known
    if (
        len(letters) >= _SHORTEST_ENGLISH
        and is_listed(letters)
        and (said := read_word(letters, is_name=True))
    ):
        return _ENGLISH + 3 * (len(letters) == _SHORTEST_ENGLISH) / 2, said
    return (_SYLLABLE, letters) if is_syllable(letters) else None
