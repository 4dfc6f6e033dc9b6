"""Whether a span's spoken words say the numbers that it writes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import prod

from noiviet.normalizers.numerals.figures import clock, figure
from noiviet.normalizers.numerals.letters import letters, symbol
from noiviet.normalizers.numerals.loose import without_counted_digits
from noiviet.normalizers.numerals.patterns import (
    Pattern,
    matches,
    nothing,
    number,
    one_of,
    optional,
    other_word,
    series,
    word,
)
from noiviet.normalizers.text import figures
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.characters import plain_forms
from noiviet.normalizers.text.dates import MONTH
from noiviet.normalizers.text.lexicon import word_list
from noiviet.schemas.kinds import MARKS

_PIECE = re.compile(
    rf"""(?P<clock>(?<![\d:])(?P<hour>[012]?\d)[hHg:](?P<minute>[345]\d)(?![\d:]|[.,]\d))
      | (?P<height>(?P<metres>\d)\ ?m\ ?(?P<centimetres>\d\d?)(?!\d))
      | (?P<half>1/2(?![\d/]|[.,]\d))
      | (?P<figure>(?P<amount>(?<![\d\ ])[1-9]\d{{0,2}}(?:\ \d{{3}})+(?:,\d+)?(?![\d.])|\d+(?:[.,]\d+)*)
          (?:\ ?(?P<scale>(?:(?:{figures.SCALE_WORD})\ )?(?i:{figures.SCALE}))
             (?![^\W\d])(?P<rest>\d{{1,3}}(?![\d.,]))?)?)
      | (?P<letters>[^\W\d_]+)
      | (?P<symbol>\S)""",
    re.VERBOSE,
)
_PHONE = re.compile(r"\+?(?=(?:\D*\d){8})(?!\d\d?\D+\d\d?\D+\d{4}$)(?:0|1[89]00|(?<=\+))[\d .()-]+")
_ISO_DATE = re.compile(rf"(?<!\S)(\d{{4}})[-/.]({MONTH})[-/.]([0-3]?\d)(?!,?[^\s,])")
_ROUND_RANGE = re.compile(r"([1-9]\d*(?:\.\d{3})*) ?(?:-|đến) ?([1-9]\d*(?:\.\d{3})*)(?![.,/]?\d)")
_AFTER_CURRENCY = re.compile(f"[{figures.CURRENCY_SIGNS}] ?$")
_MINUS = re.compile(rf"(?<![^\s(/~:=^-])-[{figures.CURRENCY_SIGNS}]?\d")


def agrees(written: str, spoken: str) -> bool:
    """Whether the spoken words say exactly the written numbers, in order, with sign and decimal comma.

    `written` is a span of any kind, and may end in a mark. Words that are no part of a number are not
    compared, so `15kg` agrees with `mười lăm mét`.
    """
    words = spoken.split()
    first, _, rest = written.partition(" ")
    if rest and (filler := first.lower()) in word_list("fillers"):  # said inside the number
        return filler in words and agrees(rest, " ".join(word for word in words if word != filler))
    pattern = _pattern(written)
    return matches(pattern, words) or ("số" in words and matches(pattern, without_counted_digits(words)))


@lru_cache(maxsize=1 << 14)
def _pattern(written: str) -> Pattern:
    text = plain_forms(written).rstrip(MARKS).replace("°C", "°")  # which is no Roman hundred
    if _PHONE.fullmatch(text):
        groups = re.findall(r"\d+", text)
        by_group = [series(optional(word(*known.POINT)), number(group)) for group in groups]
        return one_of(number("".join(groups)), series(*by_group))
    day_first = _ISO_DATE.sub(r"\3/\2/\1", text)
    as_power = re.sub(r"(?<=\d)[eE](?=[-+]?\d)", "×10^", text)
    orders = {text, day_first, as_power, *_with_shared_places(text)}
    return one_of(*(_pieces(order, 0, len(order)) for order in orders))


def _with_shared_places(text: str) -> Iterator[str]:
    """A range may name its places only once: 600-700 is said as 6-700, and 12.000-15.000 as 12-15.000."""
    if ends := _ROUND_RANGE.match(text):
        low, high = (end.replace(".", "") for end in ends.groups())
        for zeros in range(1, len(low)):
            is_place = zeros % 3 == 0 or len(low) == len(high) == zeros + 1
            if is_place and low[-zeros:] == high[-zeros:] == "0" * zeros:
                yield low[:-zeros] + text[ends.end(1) :]


def _pieces(text: str, start: int, end: int) -> Pattern:
    return series(*map(_piece, _PIECE.finditer(text, start, end)))


def _piece(piece: re.Match[str]) -> Pattern:
    text, (start, end) = piece.string, piece.span()
    if piece["letters"]:
        return letters(piece[0])
    if piece["symbol"]:
        return _sign(text, start) if _MINUS.match(text, start) else symbol(piece[0], text[end:])
    if piece["figure"]:
        return one_of(*_amounts(piece))
    # The rest have an idiom of their own, besides the reading of their parts.
    cut = start + len(piece["hour"] or piece["metres"] or "1")
    parts = series(_pieces(text, start, cut), _pieces(text, cut, end))
    if piece["clock"]:
        return one_of(parts, clock(int(piece["hour"]), int(piece["minute"])))
    if piece["height"]:
        return one_of(parts, _height(piece["metres"], piece["centimetres"]))
    return one_of(parts, series(optional(number("1")), word(*known.ONE_HALF)))


def _sign(text: str, at: int) -> Pattern:
    minus = word(*known.MINUS)
    may_be_dash = re.search(r"\S $", text[:at])  # 25 -32
    return optional(minus) if may_be_dash else minus


def _amounts(piece: re.Match[str]) -> Iterator[Pattern]:
    amount, scale, rest = piece["amount"], piece["scale"], piece["rest"]
    before, after = piece.string[: piece.start()], piece.string[piece.end("amount") :]
    yield series(figure(amount, before, after), _pieces(piece.string, piece.end("amount"), piece.end()))
    if not scale and after[:1].upper() in figures.ENGLISH_SCALES and _AFTER_CURRENCY.search(before):
        scale = after[0]  # $129m
    if scale:
        for value in [f"{amount},{rest}"] if rest else figures.values_of(amount):
            yield number(
                figures.times(value, prod(map(figures.scale_of, scale.split()))), allows_digits=False
            )
    elif unit := re.match(r" ?([^\W\d]+|[$€%°])", after):
        # The unit can stand for the comma: hai lít rưỡi, một mét bảy lăm, ba cân hai.
        for value in figures.values_of(amount):
            whole, _, fraction = value.partition(",")
            if fraction and unit[1] == "m":
                yield _height(whole, fraction)
                continue
            if fraction.rstrip("0") == "5":
                yield series(number(whole, allows_digits=False), other_word, word(*known.HALF))
            if len(fraction) == 1 and unit[1] in figures.TENTHS_FOLLOW:
                yield series(number(whole, allows_digits=False), other_word, _tenths(fraction))
            if fraction in ("25", "75") and unit[1] in ("°", "độ"):  # of a lens
                yield series(number(whole, allows_digits=False), other_word, number(fraction))


def _height(metres: str, fraction: str) -> Pattern:
    whole = one_of(number(metres), nothing) if metres == "1" else number(metres)
    return series(whole, word("mét"), one_of(number(fraction), _tenths(fraction.rstrip("0"))))


def _tenths(digit: str) -> Pattern:
    return word(*(said for said, value in known.NEXT_PLACE.items() if str(value) == digit))
