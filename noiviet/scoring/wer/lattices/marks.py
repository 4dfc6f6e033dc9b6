"""Punctuation and symbols. Most are silent; a sign that changes a number's meaning never is."""

import re
from collections.abc import Iterator

from noiviet.scoring.wer.lattices.edge import Edge, Number, only
from noiviet.scoring.wer.lattices.figures import FIGURE
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import after_gap
from noiviet.scoring.wer.lattices.scales import with_scales

MINUS = re.compile(r"(?<![^\s(\[\"/~:=<>≤≥≠≈×*÷^-])(?<![\d%] )-\.?\d")
_BAR = re.compile(r"(?:(?<=\d)|(?<=\d ))/ ?\d")
_BARE_DECIMAL = re.compile(r"(?<![^\s(-])\.(\d+)(?![.,]?\d)")
_BESIDE_NUMBER = re.compile(r"(?:(?<=[\d%ivx])|(?<=[\d%ivx] ))-(?![a-z]{4})|- ?(?:-?\d|[ivx]+\b)")
_BEFORE_FIGURE = re.compile(rf"- ?{FIGURE.pattern}")
_RANGE_END = re.compile(rf" ?(?:- ?|(?P<link>\w+) )-?{FIGURE.pattern} ?")

SIGNS = {sign: sign for sign in "<>≤≥≠=±×√~+^"} | {"≈": "~", "*": "×", "÷": "/"}  # and their tokens
_STARTS_FIGURE = re.compile(r" ?-?\.?\d")
_ENDS_FIGURE = re.compile(r"(?<=[\d%])|(?<=[\d%] )")
_MARKUP = re.compile(r"</?[^\s<>]*>|[-=<>]+>|<[-=<]+|==+|\*\*+")  # <unk>, >> and arrows
_LONGEST_MARKUP = 30


def sign(text: str, at: int, is_before_number: bool) -> Edge | None:
    """A sign of comparison or arithmetic beside a number."""
    is_before = is_before_number or bool(_STARTS_FIGURE.match(text, at + 1))
    is_after = bool(_ENDS_FIGURE.match(text, at))
    match text[at]:
        case "+":  # +5 is 5
            has_meaning = is_after and (text[at - 1] != " " or text.startswith(" ", at + 1))
        case "~":  # 5~10 is a range
            has_meaning = is_before and not is_after
        case "*" | "^":
            has_meaning = is_before and is_after
        case _:
            has_meaning = is_before or is_after
    nearby = _MARKUP.finditer(text, max(at - _LONGEST_MARKUP, 0), at + _LONGEST_MARKUP)
    if not has_meaning or any(markup.start() <= at < markup.end() for markup in nearby):
        return None
    return Edge(at + 1, only(SIGNS[text[at]]), is_written=True)


def usual_mark(text: str, at: int, language: Language) -> Edge:
    if MINUS.match(text, at):
        return Edge(at + 1, language.symbols["minus"][0], is_written=True)
    if _BAR.match(text, at):
        return Edge(at + 1, only("/"), is_written=True)
    if language.decimal_mark == "." and (decimal := _BARE_DECIMAL.match(text, at)):
        return Edge(decimal.end(), only(Number(0, f"0,{decimal[1]}").token(".")), is_written=True)
    return Edge(at + 1, ())


def mark_edges(text: str, at: int, language: Language) -> Iterator[Edge]:
    """The words that a mark can be said as."""
    mark, names = text[at], language.symbols
    if MINUS.match(text, at):
        wordings = names["minus"]
    elif mark == "-":
        wordings = names["-"] + names["minus"] + names["range"] if _BESIDE_NUMBER.match(text, at) else []
        yield from _repeated_units(text, at, language)
    elif mark in ".,:" and not text[at + 1 : at + 2].isalnum():
        wordings = []
    elif mark == "~" and _ENDS_FIGURE.match(text, at):
        wordings = names["range"] + names[mark]
    else:
        wordings = names.get(mark, []) + (names.get(SIGNS[mark], []) if mark in "≈*÷" else [])
    for slots in wordings:
        # Two signs may share a name, as > and / do in Vietnamese.
        yield Edge(at + 1, slots, is_written=True, is_loose=mark in SIGNS)


def _repeated_units(text: str, at: int, language: Language) -> Iterator[Edge]:
    """10-20% may be said as ten percent to twenty percent."""
    if limit := _BEFORE_FIGURE.match(text, at):
        units = language.units
        figure = Number(limit.end(), "1")
        for amount in (figure, *with_scales(text, figure, language)):
            start = after_gap(text, amount.end)
            for _, tokens in units.written_in_any_case.at(text, start) + units.spoken.at(text, start):
                for slots in language.symbols["range"]:
                    yield Edge(at + 1, (tokens, *slots), is_written=True)


def starts_range(text: str, at: int, end: int, language: Language) -> bool:
    """Whether the unit here comes again after the next figure, so that it can be said once: 5%-10%."""
    limit = _RANGE_END.match(text, end)
    if not limit:
        return False
    ends = [limit.end(), *language.scales.ends(text, limit.end())]
    if not any(text.startswith(text[at:end], after_gap(text, last)) for last in ends):
        return False
    return not limit["link"] or ((limit["link"],),) in language.symbols["range"] + language.symbols["&"]
