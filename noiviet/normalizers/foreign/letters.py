"""Letters that are said by name inside a word: the `FPT` of `FPTShop`, the `K` of `K-pop`."""

from __future__ import annotations

from functools import cache, lru_cache

from noiviet.normalizers.lexicon import rows
from noiviet.normalizers.reading import Reading, parse

_LONGEST_RUN = 7


@lru_cache(maxsize=1 << 12)
def spell(letters: str, *, is_english_first: bool = False) -> Reading | None:
    """Vietnamese or English names for lower-case letters, never a mixture."""
    if len(letters) > _LONGEST_RUN or not set(letters) <= _names().keys():
        return None
    alphabets = list(zip(*[_names()[letter] for letter in letters], strict=True))
    if is_english_first:
        alphabets.reverse()
    return parse("|".join(dict.fromkeys(" ".join(names) for names in alphabets if all(names))))


@cache
def _names() -> dict[str, tuple[str, str]]:
    return {letter.lower(): (vietnamese, english) for letter, vietnamese, _, english in rows("letters")}
