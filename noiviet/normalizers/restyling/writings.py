"""A span's default writing: the one that the rules give its words, if it has the source's value.

The rules take about ten times as long as the rest of a span's work, so the commonest shapes only borrow
from them. A test holds these to what the rules write.
"""

import re
from functools import cache, lru_cache
from itertools import takewhile

from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.restyling.values import same_values
from noiviet.normalizers.sentences.keys import text_key
from noiviet.normalizers.style.amounts import grouped
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.hearing import hear_span
from noiviet.normalizers.writing.phrases import listed
from noiviet.normalizers.writing.spans import unchecked_writings
from noiviet.schemas.kinds import Kind

_AMOUNTS = (Kind.CARDINAL, Kind.ORDINAL, Kind.DECIMAL, Kind.PERCENT, Kind.MONEY, Kind.MEASURE)
_AMOUNT = re.compile(r"((?:[1-9]\d{0,2}(?:\.\d{3})?|[1-9]\d{3,5}|0(?=,))(?:,\d+)?)((?![\d.,/]| \d).*)")
_THOUSAND = frozenset(known.names_of(1000, known.SCALES))
_SMALL_NUMBER_WORDS = known.EVERY - known.SCALES.keys() - known.HALF - known.POINT - known.MINUS | _THOUSAND
_DATE = re.compile(r"0?([1-9]\d?)[-/.](?:0?([1-9]\d?)(?:[-/.](\d{4}))?|(\d{4}))")
_YEARS = re.compile(r"(?!\d+00 ?- ?\d+00$)(\d{4}|\d\d[1-9](?= ?-))(?: ?- ?(\d{4}))?")
_YEAR_TO_YEAR = re.compile(r"(19\d\d|20(?!00)\d\d) đến (19\d\d|20\d\d)")
_RANGE = re.compile(r"([\d.,]+)(?: ?- ?| đến )(\d.*)")
_MAY_BE_A_YEAR = re.compile(r"[12]\.?\d{3}")
_NOT_ONLY_UNITS = _THOUSAND | {"giờ", "tháng", "năm"}  # after a range, they may be part of its last figure
_AS_IT_IS = {  # shapes that have no other writing with the same value
    Kind.DIGITS: re.compile(r"\d{1,5}"),
    Kind.TIME: re.compile(r"(?!0\d)\d\d?h(?!00)[0-5]\d"),
    Kind.FRACTION: re.compile(r"[1-9]\d{0,2}/[1-9]\d{0,2}"),
    Kind.SCORE: re.compile(r"[1-9]?\d-[1-9]?\d"),
}
_STAND_INS = {False: ("27", "hai mươi bảy"), True: ("2,7", "hai phẩy bảy")}  # by whether it is a decimal


def default_writing(source: str, spoken: str, kind: Kind) -> str | None:
    if kind in _AS_IT_IS and _AS_IT_IS[kind].fullmatch(source):
        return source
    if kind is Kind.DATE and (date := _DATE.fullmatch(source)):
        if " trên " in spoken:  # a card's expiry, whose zero is said
            return source
        noun = spoken.partition(" ")[0]
        return f"{noun} " * (noun in ("ngày", "tháng")) + "/".join(filter(None, date.groups()))
    if (
        kind in (Kind.DATE, Kind.RANGE)
        and (years := _YEARS.fullmatch(source))
        and not spoken.startswith("từ")
    ):
        return "-".join(filter(None, years.groups()))
    if kind is Kind.RANGE and (text := _range(source, spoken.split())):
        return text
    if kind is Kind.CODE and source.isalnum():
        return _known_codes().get(source.upper(), source)
    if source.startswith("+") and spoken.startswith("cộng ") and kind in _AMOUNTS:
        text = default_writing(source[1:], spoken.removeprefix("cộng "), kind)
        return text and f"+{text}"
    amount = _AMOUNT.fullmatch(source) if kind in _AMOUNTS else None
    return (amount and _amount(amount[1], amount[2], spoken.split(), kind)) or _by_rules(source, spoken, kind)


@cache
def _known_codes() -> dict[str, str]:
    return {code.replace("-", ""): code for code in listed("codes")}


def _amount(figure: str, rest: str, words: list[str], kind: Kind) -> str | None:
    """A figure under a million, with whatever the rules write after any other."""
    length = len(list(takewhile(known.EVERY.__contains__, words)))
    length -= len(list(takewhile(known.EVERY.__contains__, rest.lstrip().replace("/", " ").split(" "))))
    head, is_decimal, text = words[:length], "," in figure, grouped(figure.replace(".", ""))
    is_plain = _SMALL_NUMBER_WORDS.issuperset(head) and known.COMMA.isdisjoint(head) != is_decimal
    if not is_plain or _THOUSAND.isdisjoint(head) == ("." in text):
        return None
    if not rest:
        return text if length == len(words) else None
    ending = _ending(rest, " ".join(words[length:]), kind, is_decimal)
    is_thousands_twice = ending and ending[0] == "." and "." in text
    return None if is_thousands_twice else ending and text + ending


def _range(source: str, words: list[str]) -> str | None:
    """Two amounts that are each said in full, and share nothing but what follows the last."""
    middle = next((at for at, word in enumerate(words) if word in known.TO), 0)
    if not middle or not (ends := _RANGE.fullmatch(source)):
        return None
    if (years := _YEAR_TO_YEAR.fullmatch(source)) and years[1] < years[2]:
        return f"{years[1]}-{years[2]}"
    low, high = _AMOUNT.fullmatch(ends[1]), _AMOUNT.fullmatch(ends[2])
    if not low or not high or _MAY_BE_A_YEAR.fullmatch(low[1]) or _MAY_BE_A_YEAR.fullmatch(high[1]):
        return None
    first = _amount(low[1], low[2], words[:middle], Kind.RANGE)
    last = _amount(high[1], high[2], words[middle + 1 :], Kind.RANGE)
    may_share_places = len(high[1]) > len(low[1]) + 1 or "chục" in words  # 2-300, 12-15.000
    return f"{first}-{last}" if first and last and not may_share_places else None


@lru_cache(maxsize=1 << 14)
def _ending(rest: str, spoken: str, kind: Kind, is_decimal: bool) -> str | None:
    figure, words = _STAND_INS[is_decimal]
    if kind is Kind.RANGE:
        if not _NOT_ONLY_UNITS.isdisjoint([*rest.split()[:1], *spoken.split()[:1]]):
            return None
        figure, words = f"1-{figure}", f"một đến {words}"
    text = _by_rules(figure + rest, f"{words} {spoken}", kind)
    return text.removeprefix(figure) if text and text.startswith(figure) else None


@lru_cache(maxsize=1 << 16)  # the same span comes with other marks, and in other places
def _by_rules(source: str, spoken: str, kind: Kind) -> str | None:
    hearings = (heard.words for heard in hear_span(spoken.split()))
    for text in (text for words in hearings for text in unchecked_writings(words, kind)):
        if text == source or _may_replace(source, text, spoken, kind):
            return text
    return None


def _may_replace(source: str, text: str, spoken: str, kind: Kind) -> bool:
    """A writing with another key could give its sentence a twin in another split."""
    is_same = same_values(source, text, kind, spoken) and text_key(text) == text_key(source)
    return is_same and agrees(text, spoken)
