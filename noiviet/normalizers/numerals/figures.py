"""How a figure, which is digits with any dots and commas between them, can be said."""

import re
from collections.abc import Iterator

from noiviet.normalizers.numerals.patterns import (
    Pattern,
    nothing,
    number,
    one_by_one,
    one_of,
    optional,
    other_word,
    series,
    word,
)
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.dates import MODERN_YEAR, MONTH, YEAR
from noiviet.normalizers.text.figures import values_of

_SERIAL = re.compile(r"\d{3}\.\d\d?|\d\d\.\d{2,3}")
_NO_QUANTITY = re.compile(r"\d{4,}\.\d{4,}|0\d\d.*")
_MONTH_AND_YEAR = re.compile(rf"{MONTH}\.{MODERN_YEAR}")
_EXPONENTS = {"2": "vuông", "3": "khối"}


def figure(amount: str, before: str, after: str) -> Pattern:
    if amount.isdecimal():
        return _integer(amount, before, after)
    whole = [number(value, allows_digits="," in value) for value in values_of(amount)]
    # A long figure may be an account's, whose dots are no thousands.
    whole += [one_by_one(value) for value in values_of(amount) if value.isdecimal() and len(value) > 4]
    whole += [number(value[1:]) for value in values_of(amount) if re.match(r"0\d,", value)]
    if values_of(amount) == {"0,5"}:
        whole.append(word(*known.ONE_HALF))
    return one_of(*whole, series(*_parts(amount, before, after)))


def clock(hour: int, minute: int) -> Pattern:
    """tám giờ kém mười lăm"""
    hours = {hour + 1, (hour + 1) % 24, hour % 12 + 1 if hour == 12 else hour + 1}
    return series(one_of(*(number(str(hour)) for hour in hours)), word("kém"), number(str(60 - minute)))


def _parts(amount: str, before: str, after: str) -> Iterator[Pattern]:
    """A date, a version, a plate or a list, whose parts are numbers of their own."""
    is_plate = _SERIAL.fullmatch(amount) and re.search(r"\d-?[A-ZĐ]+\d?[ .-]+$", before)
    is_quantity = values_of(amount) and not is_plate and not _NO_QUANTITY.fullmatch(amount)
    if "," in amount and after.startswith("/") and after[1:2].isdecimal():
        is_quantity = False  # ngày 8,9/3
    for part in re.finditer(r"(\D?)(\d+)", amount):
        separator, digits = part.groups()
        if not separator:
            pass
        elif not is_quantity:
            yield optional(word(*known.DECIMAL_MARKS))
        elif _MONTH_AND_YEAR.fullmatch(amount):
            yield word("năm", *known.POINT)
        elif separator == ",":
            yield word("và")
        else:
            yield one_of(word(*known.POINT), other_word) if digits != "30" else _before_half()
        yield _integer(digits, before + amount[: part.start(2)], amount[part.end() :] + after)


def _before_half() -> Pattern:
    half, usual = known.HALF, one_of(word(*known.POINT), other_word)
    return lambda words, at: [at] if not half.isdisjoint(words[at : at + 1]) else usual(words, at)


def _integer(digits: str, before: str, after: str) -> Pattern:
    said = one_of(number(digits), *_idioms(digits, before, after))
    is_year = re.search(r"\w ?[/.:-] ?$|\d[TQ]$", before) and re.fullmatch(YEAR, digits)
    ends_date = re.search(r"(?<!\d)\d\d?([/.-])\d\d?\1$|\dQ[/.-]?$", before) and len(digits) > 1
    return series(optional(word("năm")), said) if is_year or ends_date else said


def _idioms(digits: str, before: str, after: str) -> Iterator[Pattern]:
    if len(digits) > 2:
        if len(digits) == 3 and digits[0] == "0" and digits != "000":  # the 090 of `126 tỷ 090 triệu`
            tens = optional(word(*known.NO_TENS)) if digits[1] == "0" else nothing
            yield series(number("0"), word(*known.HUNDRED), tens, _integer(str(int(digits)), "", ""))
        if before.endswith("/"):  # một phần nghìn
            yield word(*(place for place, value in known.POWERS.items() if str(value) == digits))
        return
    value = str(int(digits))
    if value != digits:
        yield number(value)
        yield series(word(*known.NO_TENS), _integer(value, "", ""))
    names = known.names_of(int(value), known.NAMED)
    if digits in _EXPONENTS and before.rstrip().endswith(("m", "M")):
        names.append(_EXPONENTS[digits])
    if re.search(rf"(?<!\d){digits} ?[-:] ?$", before):
        names.append("đều")
    is_minute = re.search(r"\d ?(?:[hHg:.p']|ph|giờ) ?$", before)
    if digits == "30" and is_minute:
        names += known.HALF
    if digits == "00" and is_minute:
        yield nothing
    if len(digits) == 1 and re.search(r"\d[hHg]$", before):
        yield _integer(f"0{digits}", "", "")
    if digits == "5" and re.search(r"\d[^\W\d]+$", before):  # 2kg5
        names += known.HALF
    if names:
        yield word(*names)
