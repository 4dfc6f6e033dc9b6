"""Numbers that a stray space has cut in two, as word segmenters leave them: `24/2 4h`, `Km 7 6+ 380`."""

from noiviet.normalizers.cues import Context
from noiviet.normalizers.grammars.rules import Match, UnreadableError, rule
from noiviet.normalizers.refusals import Refusal


@rule(r"\S*\d[/:]\d")
def first_half(_: Match, context: Context) -> None:
    if context.has("before: <number>") and not context.has("before: <date>, <year>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(r"\d\+")
def second_half(_: Match, context: Context) -> None:
    if context.has("before: <number>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)
