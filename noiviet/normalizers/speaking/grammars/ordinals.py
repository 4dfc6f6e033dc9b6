"""Ranks: thứ 1, thứ 4, hạng 1."""

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import cardinal, word
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.schemas.kinds import Kind


def ordinal(number: int) -> Reading:
    """What follows `thứ`."""
    return {1: word("first"), 4: word("fourth")}.get(number) or cardinal(number)


@rule(r"[1-9]\d{0,3}")
def rank(match: Match, context: Context) -> Said | None:
    number = int(match[0])
    if context.has("after thứ"):
        return Said(Kind.ORDINAL, ordinal(number))
    if number in (1, 4) and context.has("after rank") and not context.has("before unit"):
        return Said(Kind.ORDINAL, either((ordinal(number), weight(1)), (cardinal(number), weight(0.7))))
    return None
