"""Numbers in digits."""

import re
from collections.abc import Iterator

from noiviet.normalizers.text.figures import value_in
from noiviet.scoring.wer.lattices.edge import Number
from noiviet.scoring.wer.lattices.language import Language
from noiviet.scoring.wer.lattices.phrases import DIGITS, after_gap
from noiviet.scoring.wer.lattices.scales import with_scales

LONGEST_COUNT = 18  # more digits than this are a code, and no scale multiplies them
FIGURE = re.compile(r"\d+(?:[.,']\d+)*")

_SPACED = re.compile(r"[1-9]\d{0,2}(?: \d{3}){1,8}(?:[.,]\d+)?(?![.,/:]?\d)")
_ENGLISH_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_LAKHS = re.compile(r"[1-9]\d?(?:,\d\d)+,\d{3}")  # as India groups digits: 4,50,000
_HUNDREDTHS = re.compile(r"(?<=\dm)|(?<=\dtr|\dkg)")  # 1m07 keeps its zero, since một mét bảy is 1m70
_RANGE_TO = re.compile(rf" ?- ?{FIGURE.pattern}")


def figures(text: str, at: int, language: Language) -> Iterator[Number]:
    """Every number that starts with the digit here."""
    for figure in _plain(text, at, language):
        yield figure
        if len(figure.digits) <= LONGEST_COUNT:
            yield from _ordinals(text, figure, language)
            yield from _amounts(text, figure, language)
            if limit := _RANGE_TO.match(text, figure.end):  # 2-3 triệu starts at two million
                for amount in with_scales(text, Number(limit.end(), figure.digits), language):
                    yield Number(figure.end, amount.digits, is_usual=False, is_loose=True)


def _plain(text: str, at: int, language: Language) -> Iterator[Number]:
    figure = FIGURE.match(text, at)
    assert figure
    is_part = at > 1 and text[at - 1] in ".,'" and text[at - 2].isdecimal()
    spaced = None if is_part else _SPACED.match(text, at)
    if spaced:
        yield Number(spaced.end(), _value(spaced[0], language), is_usual=language.decimal_mark == ",")
    if not is_part and not figure[0].isdecimal() and (value := _value(figure[0], language)):
        yield Number(figure.end(), value)
        if language.foreign_thousands and _ENGLISH_THOUSANDS.fullmatch(figure[0]):
            yield Number(figure.end(), figure[0].replace(",", ""), is_usual=False, is_loose=True)
        return
    digits = DIGITS.findall(figure[0])[0]
    if len(digits) == 2 and digits[0] == "0" and not (language.code == "vi" and _HUNDREDTHS.match(text, at)):
        yield Number(at + 2, digits[1])
    yield Number(at + len(digits), digits)


def _value(figure: str, language: Language) -> str:
    """A figure's digits in the language's notation or, where that is impossible, in the other one."""
    own = language.decimal_mark
    if _LAKHS.fullmatch(figure):
        figure = figure.replace(",", "")
    return value_in(figure, own) or value_in(figure, ".,".replace(own, ""))


def _ordinals(text: str, figure: Number, language: Language) -> Iterator[Number]:
    if "," in figure.digits:
        return
    end = figure.end
    if suffix := language.ordinal_suffix.match(text, end):
        end = suffix.end()
        yield Number(end, figure.digits, is_usual=not language.units.named(suffix[0]), is_ordinal=True)
    if language.bare_ordinal.match(text, figure.end):
        yield Number(end, figure.digits, is_usual=False, is_ordinal=not suffix)


def _amounts(text: str, count: Number, language: Language, below: int | None = None) -> Iterator[Number]:
    """A count with its scales, and the smaller amounts that add to it: 2 tỷ 500 triệu, 2 tỷ rưỡi."""
    for amount in with_scales(text, count, language):
        if below and ("," in amount.digits or int(amount.digits) >= below):
            continue
        yield amount
        if "," in count.digits or not int(count.digits):
            continue
        value, at = int(amount.digits), after_gap(text, amount.end)
        scale = value // int(count.digits)
        for end in language.and_half.ends(text, at):
            yield Number(end, str(value + scale // 2))
        if text[amount.end : at] != "-" and text[at : at + 1].isdecimal():
            for rest in _rests(text, at, language, scale):
                yield Number(rest.end, str(value + int(rest.digits)), rest.is_usual)


def _rests(text: str, at: int, language: Language, scale: int) -> Iterator[Number]:
    for rest in _plain(text, at, language):
        if rest.digits.isdecimal() and len(rest.digits) < len(str(scale)):
            yield from _amounts(text, rest, language, scale)
            yield Number(rest.end, rest.digits, is_usual=False)
            if language.code == "vi" and rest.end - at < 4:  # 2 triệu 5 and 2tr5 leave out the lower places
                digits = text[at : rest.end].ljust(len(str(scale)) - 1, "0")
                yield Number(rest.end, digits, is_usual=text[at - 1].isalpha())
