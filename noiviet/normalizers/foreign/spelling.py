"""Letter-to-sound rules, for names that are read as they are spelled."""

import re
from dataclasses import dataclass
from functools import cache

from noiviet.normalizers.text.lexicon import rows

_CLASSES = str.maketrans({"V": "[aeêiouy]", "C": "[^aeêiouy]"})
ANY_ORIGIN = "any"


@dataclass(frozen=True, slots=True)
class _Rules:
    pattern: re.Pattern[str]  # one alternative a rule, each ending in an empty group
    results: tuple[str, ...]

    def result(self, match: re.Match[str]) -> str:
        return self.results[(match.lastindex or 0) - 1]


def origin_of(word: str) -> str:
    """The language that a lower-case word's spelling gives away, or `ANY_ORIGIN`."""
    origins = _origins()
    match = origins.pattern.search(f"#{word}#")
    return origins.result(match) if match else ANY_ORIGIN


def spelled_sounds(word: str, origin: str) -> str:
    """The sounds of a word in the letters a to z and ê. A letter that no rule claims is its own sound."""
    rules = _rules(origin)
    return rules.pattern.sub(rules.result, word)


@cache
def _origins() -> _Rules:
    return _compile([(sign, origin) for origin, signs in rows("name_origins") for sign in signs.split()])


@cache
def _rules(origin: str) -> _Rules:
    return _compile(
        [
            (_in_context(letters, context), sounds.strip("-"))
            for spellings, context, sounds, *origins in rows("letter_sounds")
            if not origins or origin in origins[0].split()
            for letters in spellings.split()
        ]
    )


def _in_context(letters: str, context: str) -> str:
    # The letters come first so that the regex engine can pass over a rule on one comparison.
    before, after = context.split("_")
    return letters + (f"(?<={before}{letters})" if before else "") + (f"(?={after})" if after else "")


def _compile(rules: list[tuple[str, str]]) -> _Rules:
    pattern = "|".join(f"{source.translate(_CLASSES)}()" for source, _ in rules)
    return _Rules(re.compile(pattern), tuple(result for _, result in rules))
