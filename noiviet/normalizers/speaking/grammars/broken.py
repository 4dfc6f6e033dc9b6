"""Damaged text that would pass for something else, such as `24/2 4h`, which a word segmenter has cut."""

from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.rules import Match, UnreadableError, rule
from noiviet.normalizers.speaking.refusals import Refusal

_CELL = r"[-+]?(?:[\d.,]+%|[\d.]+,\d+|\d{1,3}\.\d\d?)"


@rule(r"\S*\d[/:]\d")
def first_half(_: Match, context: Context) -> None:
    if context.has("before: <number>") and not context.has("before: <date>, <year>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(r"\d\+")
def second_half(_: Match, context: Context) -> None:
    if context.has("before: <number>"):
        raise UnreadableError(Refusal.AMBIGUOUS_NUMBER)


@rule(rf"{_CELL} {_CELL} {_CELL}")
def table_row(_: Match, __: Context) -> None:
    """Three decimals or percentages with nothing between them are the cells of a table."""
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
