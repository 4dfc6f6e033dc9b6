"""The abbreviation lexicon, whose entries may depend on their context."""

from functools import cache

from noiviet.normalizers.reading import LATER_OPTION_WEIGHT, Reading, either, parse, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.letters import in_english, in_vietnamese
from noiviet.normalizers.text.lexicon import Abbreviation


@cache
def _entries() -> dict[str, dict[str, list[Abbreviation]]]:
    """Each abbreviation's rows, by their condition."""
    entries: dict[str, dict[str, list[Abbreviation]]] = {}
    for row in lexicon.abbreviations():
        entries.setdefault(row.written, {}).setdefault(row.condition, []).append(row)
    return entries


def is_listed(written: str) -> bool:
    return written in _entries()


def look_up(written: str, context: Context) -> Reading | None:
    for condition, ways in _entries().get(written, {}).items():
        if not condition or context.has(condition):
            if ways[0].how == "expand" and written.isupper() and _is_only_letters(ways[0], context):
                return in_vietnamese(_letters(written))
            readings = enumerate(filter(None, map(_reading, ways)))
            return either(*((reading, weight(LATER_OPTION_WEIGHT if n else 1)) for n, reading in readings))
    return None


def _is_only_letters(row: Abbreviation, context: Context) -> bool:
    """Whether it is a ticker that happens to look the same, or is being defined: `khu công nghiệp (KCN)`."""
    if len(row.written) == 3 and row.written.isascii() and context.has("after: cổ phiếu, mã"):
        return True
    return " " in row.words and context.has(f"past: {row.words.partition('|')[0]}")


def _reading(row: Abbreviation) -> Reading | None:
    if row.how == "vi":
        return in_vietnamese(_letters(row.written))
    return in_english(_letters(row.written)) if row.how == "en" else parse(row.words)


def _letters(written: str) -> str:
    return "".join(filter(str.isalpha, written))
