"""Which long runs of digits may identify someone.

Phone, account and identity numbers are typed in too many ways to list. So a run is secret unless it is known
to be something else: dates, times, amounts, a range, the number of a document.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from noiviet.normalizers.sentences.identifier_labels import Likeness, is_labelled
from noiviet.normalizers.text.dates import DAY, HOUR, MONTH, RECENT_YEAR
from noiviet.normalizers.text.dates import LIKELY_YEAR as YEAR
from noiviet.normalizers.text.figures import CURRENCY_SIGNS
from noiviet.normalizers.text.number_words import GROUP_SCALES

FEWEST_DIGITS = 7  # a local phone number
PHONE_DIGITS = 9
LONGEST_RUN = 400  # characters; a longer one is not worth explaining

_CURRENCY = (
    r"đồng(?! (?:thời|chí|ý|nghiệp|hương|đội|bào|hành|loạt|sở)\b)"  # not half of a word
    rf"|(?i:đ|vn[dđ]|usd|eur)|euro|won|baht|{'|'.join(GROUP_SCALES)}"
)
_MEASURE = (
    r"đô(?! thị)|yên|tấn(?! công)|lít|mét|lượt|cổ phiếu|cổ phần|điểm"
    r"|calo|kcal|ha|[kcm]?m[23²³]?|[km]?g|[kM]Wh?"
)
UNIT_AFTER = rf" ?(?:[%°{CURRENCY_SIGNS}]|(?:{_CURRENCY}|(?P<measure>{_MEASURE}))\b)"

_DATE = (
    rf"{DAY} ?[-/.] ?{MONTH} ?[-/.] ?{YEAR}|{YEAR}[-/.]{MONTH}[-/.]{DAY}|{MONTH}[-/.]{YEAR}"
    rf"|{DAY}-{MONTH}-\d{{4}}|{DAY}/{MONTH}(?:/\d\d|/\d{{4}})?|{HOUR}(?::[0-5]\d){{1,2}}"
    rf"|(?!1[89]00-1[0-7]){YEAR} ?[-/] ?{YEAR}(?![- ]\d)"
    rf"|(?!0\d{{3}})\d{{1,5}}[/:]{RECENT_YEAR}"  # a document's
)
_AMOUNT = (
    r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d{1,4})?|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d{1,4})?"
    r"|0,\d+|[1-9]\d{0,4},\d{1,4}|(?:0|[1-9]\d{0,3})\.\d\d?"
)
_ROUND = r"[1-9]\d{0,2}(?:[ .,]\d{3})*[ .,]000|[1-9]\d{0,5}0{3,}"
_SMALL = r"(?:0\d?|[1-9]\d{0,2})"

# It starts with a plain class of characters, which a search skips to.
_RUN = re.compile(r"[\d+oO](?:(?<=\d)|(?<=\+|\b[oO])\d)(?:(?:[^\w%°=&+]{1,4}|_|[A-Z]{1,2})?\d){6,}")
_UNIT_AFTER = re.compile(UNIT_AFTER)
_DATES = re.compile(rf"(?<!\d)(?<!\d[.,])(?:{_DATE})(?![.,]?\d)")
_FIGURES = re.compile(rf"(?<!\d)(?<!\d[.,])(?:{_DATE}|{_AMOUNT})(?![.,]?\d)")
_EVERYDAY = re.compile(  # what plain numbers make together
    rf"""{_ROUND} | [1-9]\d? (?:\ \d{{3}}){{2}}                             # an amount
       | [1-9]\d*0 [-~] [1-9]\d*0 | [1-9]\d{{0,3}} (?:\ -\ |[-~](?=\d+00$)) [1-9]\d{{0,3}}   # a range
       | [1-9]\d{{0,3}} / [1-9]\d{{0,3}}                                     # a share
       | [1-9]\d{{0,3}} (?:/{_SMALL}){{2,4}} (?<!\d{{3}}/\d{{3}})            # a house in an alley
       | {_SMALL} (?:\ ?-\ ?{_SMALL}){{2}} (?<!\d{{3}}-\d{{3}}-\d{{3}})      # 90-60-100
       | \d\d? (?:\W{{1,3}}\d\d?)+                                           # scores, a lottery draw
       | (?:\d{{1,3}}\W{{1,3}})? {YEAR} (?:\ ?[-/]\ ?{YEAR}|\ {RECENT_YEAR})* (?:\W{{1,3}}\d{{1,3}})?
       | (?:10|127|172|192) (?:\.{_SMALL}){{3}}                              # in a private network""",
    re.VERBOSE,
)
# The start of a phone number, which shows what it is and is kept. Its brackets have become a comma.
_PHONE = re.compile(r"(?:\+[1-9]\d?|84|[oO]|0(?!,))\W{0,3}0?[1-9](?!\d?, \d\d?, |-\d, )|1[89]00")
_LIST = re.compile(rf"(?:(?:\d\d?|11\d|{YEAR}), )+(?:\d\d?|11\d|{YEAR})")
_STANDARDS = ("TCVN ", "QCVN ", "ISO ", "IEC ")
_RANGE_OF_AMOUNTS = re.compile(rf"(?:{_AMOUNT}|{_SMALL}) ?- ?(?:{_AMOUNT})")
_BANK_AFTER = re.compile(r",? (?:tại|ở|mở tại) (?i:ngân hàng|\w+bank)")
_DRAW = re.compile(r"(?:[0-5]\d\W{1,3}){5,}[0-5]\d")


@dataclass(frozen=True, slots=True)
class DigitRun:
    """Digits, with whatever marks part them, at their place in a sentence."""

    sentence: str
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.stop]

    @property
    def digits(self) -> int:
        return sum(map(str.isdigit, self.text))

    @property
    def is_measured(self) -> bool:
        unit = _UNIT_AFTER.match(self.sentence, self.stop)
        if unit and unit["measure"] and re.fullmatch(r"\d{8,}[1-9]", self.text):
            return False  # `điểm hẹn` is no unit, and nobody types such a count without its periods
        return bool(unit) or self.sentence.endswith(tuple(CURRENCY_SIGNS), 0, self.start)

    @property
    def is_dates(self) -> bool:
        """With a few other digits at most, as in `17-19/5/2017`."""
        rest = _DATES.sub("", self.text)
        return len(rest) < len(self.text) and not re.search(r"\d{3}|(?:\d\D*){5}", rest)

    def part(self, start: int, stop: int | None = None) -> "DigitRun":
        return DigitRun(self.sentence, self.start + start, self.stop if stop is None else self.start + stop)


def undated(sentence: str) -> Iterator[DigitRun]:
    """Every long run that is not made of dates."""
    runs = (DigitRun(sentence, *found.span()) for found in _RUN.finditer(sentence))
    return (run for run in runs if not run.is_dates)


def unexplained(sentence: str) -> Iterator[DigitRun]:
    """The secret digits. The start of a phone number is left out."""
    for run in undated(sentence):
        if len(run.text) > LONGEST_RUN:
            yield run
            continue
        if sentence.endswith(_STANDARDS, 0, run.start):
            continue
        has_label = _is_labelled(run)
        for part in _parts(run):
            if prefix := _phone_prefix(part):
                yield part.part(prefix)
            elif has_label and not part.is_dates and not _LIST.fullmatch(part.text):
                yield part.part(len("1, ") if re.match("[1-9], ", part.text) else 0)  # `STK 1: `
            else:
                yield from _plain_numbers(part)


def _parts(run: DigitRun) -> Iterator[DigitRun]:
    """The run, cut before each phone number and at the comma after one."""
    start = 0
    for mark in re.finditer(r"[^\d+]+", run.text):
        before = run.part(start, mark.start())
        is_comma, is_whole = mark[0] == ", ", before.digits >= PHONE_DIGITS - 1
        if (is_comma and is_whole) or ((is_comma or is_whole) and _phone_prefix(run.part(mark.end()))):
            yield before
            start = mark.end()
    yield run.part(start)


def _phone_prefix(run: DigitRun) -> int:
    """Its length, or 0 for no phone. One may end in a year, or look like an amount after its first group."""
    prefix = _PHONE.match(run.text)
    is_amount = run.is_measured and not run.text.startswith(("0", "+84"))
    if not prefix or is_amount or run.is_dates or _DRAW.fullmatch(run.text):
        return 0
    figure = _FIGURES.match(run.text)
    is_long_enough = run.digits in (8, 10) if run.text[0] == "1" else run.digits >= PHONE_DIGITS
    return prefix.end() if is_long_enough and not (figure and figure.end() > len("1900.55")) else 0


def _plain_numbers(run: DigitRun) -> Iterator[DigitRun]:
    """What is left between dates, amounts and the commas of a list, if it is long and nothing explains it."""
    rest = _FIGURES.sub(lambda figure: "\n" * len(figure[0]), run.text)
    for found in re.finditer(r"\d(?:(?!, ).)*(?<=\d)", rest):
        plain = run.part(*found.span())
        is_amount = plain.is_measured and re.fullmatch(r"[1-9][-\d ,.~]*", plain.text)
        if plain.digits >= FEWEST_DIGITS and not is_amount and not _EVERYDAY.fullmatch(plain.text):
            yield plain


def _is_labelled(run: DigitRun) -> bool:
    is_round = re.fullmatch(_ROUND, run.text)
    if run.is_measured and is_round:
        return False
    if run.digits > 10 and not is_round and _BANK_AFTER.match(run.sentence, run.stop):
        return True
    if run.is_measured or is_round or _RANGE_OF_AMOUNTS.fullmatch(run.text):
        return is_labelled(run.sentence, run.start, Likeness.MUCH)
    is_short_amount = run.digits <= 10 and _FIGURES.search(run.text)
    return is_labelled(run.sentence, run.start, Likeness.SOME if is_short_amount else Likeness.NONE)
