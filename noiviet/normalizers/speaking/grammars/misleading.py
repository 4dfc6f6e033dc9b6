"""Words that other rules would read fluently and wrongly: pieces of an abbreviation, a table's ticks."""

from functools import cache

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.rules import Match, UnreadableError, rule
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.text import lexicon


@rule("[A-ZĐx]")
def lone_letter(match: Match, context: Context) -> None:
    """The start of `T X. Cửa Lò`, or one of the ticks in `BVSC X SHS X`."""
    if match[0] in "Xx" and context.has("before another tick"):
        raise UnreadableError(Refusal.UNKNOWN_SYMBOL)
    endings = _endings().get(match[0])
    if not endings or not context.has("before: <initial>, <capitals>"):
        return
    if context.has(f"before: {endings}") and not context.has_any("after person", "after: <initial>"):
        raise UnreadableError(Refusal.UNKNOWN_WORD)


@cache
def _endings() -> dict[str, str]:
    """By its first letter, the rest of each abbreviation that is said in full, as a cue's phrases."""
    expanded = {row.written for row in lexicon.abbreviations() if row.how == "expand"}
    endings: dict[str, list[str]] = {}
    for written in sorted(expanded | lexicon.word_list("titles")):
        if len(written) > 1 and written.isupper():
            endings.setdefault(written[0], []).append(written[1:].lower())
    return {letter: ", ".join(listed) for letter, listed in endings.items()}


@rule("(?i:number|formula|maroon|force|channel|big)")
def english_label(_: Match, context: Context) -> None:
    """The digit of `Number 1` is said in English, which no span of figures is."""
    if context.has("before digit"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
