"""The abbreviation lexicon, whose entries may depend on their context."""

from functools import cache

from noiviet.normalizers.reading import LATER_OPTION_WEIGHT, Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.letters import in_english, in_vietnamese


@cache
def _entries() -> dict[str, dict[str, list[tuple[str, str]]]]:
    """For each abbreviation, and each of its conditions in order: how it is said, and in what words."""
    entries: dict[str, dict[str, list[tuple[str, str]]]] = {}
    for row in lexicon.rows("abbreviations"):
        written, how, words, condition = (*row, "", "")[:4]
        entries.setdefault(written, {}).setdefault(condition, []).append((how, words))
    return entries


def is_listed(written: str) -> bool:
    return written in _entries()


def look_up(written: str, context: Context) -> Reading | None:
    for condition, ways in _entries().get(written, {}).items():
        if not condition or context.has(condition):
            how, words = ways[0]
            if how == "expand" and written.isupper() and _is_only_letters(written, words, context):
                return in_vietnamese(_letters(written))
            readings = filter(None, (_reading(written, how, words) for how, words in ways))
            return either(
                *((reading, weight(LATER_OPTION_WEIGHT if n else 1)) for n, reading in enumerate(readings))
            )
    return None


def _is_only_letters(written: str, expansion: str, context: Context) -> bool:
    """Whether it is a ticker that happens to look the same, or is being defined: `khu công nghiệp (KCN)`."""
    if len(written) == 3 and written.isascii() and context.has("after: cổ phiếu, mã"):
        return True
    return " " in expansion and context.has(f"past: {expansion.partition('|')[0]}")


def _reading(written: str, how: str, words: str) -> Reading | None:
    if how == "vi":
        return in_vietnamese(_letters(written))
    return in_english(_letters(written)) if how == "en" else parse(words)


def _letters(written: str) -> str:
    return "".join(filter(str.isalpha, written))
