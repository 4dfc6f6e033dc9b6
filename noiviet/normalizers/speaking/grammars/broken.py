"""Damaged text that would pass for something else, such as `24/2 4h`, which a word segmenter has cut."""

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.rules import Match, UnreadableError, rule
from noiviet.normalizers.speaking.refusals import Refusal


@rule(r"\S*\d[/:]\d")
def first_half(_: Match, context: Context) -> None:
    if context.has("before: <number>") and not context.has("before: <date>, <year>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(r"\d\+")
def second_half(_: Match, context: Context) -> None:
    if context.has("before: <number>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(r"h\d\d")
def minutes_apart(_: Match, context: Context) -> None:
    if context.has("after: <number>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(r"(?=.{4})[A-Z]?[a-z]+\d[a-z]{1,2}")
def tone_key(_: Match, context: Context) -> None:
    """VNI's keyboards type a tone as a digit, which sometimes stays: `cu3a`."""
    if not context.has("after brand"):
        raise UnreadableError(Refusal.UNKNOWN_WORD)
