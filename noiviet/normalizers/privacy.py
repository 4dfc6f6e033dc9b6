"""Stand-ins for phone, account and identity numbers, plates and e-mail names."""

import random
import re
import string
from collections.abc import Iterator
from functools import cache

from noiviet.normalizers import lexicon
from noiviet.normalizers.grammars.digit_strings import NOT_A_DATE

_EVERYDAY_NUMBER = (
    r"(?:19|20)\d\d|[0-3]?\d[-/.][01]?\d(?:[-/.]\d{4})?|[01]?\d[-/.](?:19|20)\d\d|[0-2]?\d[hg:]\d\d"
    r"|[1-9]\d{0,2}(?:[.,]\d{3}(?:\.000)*)?(?:,\d\d?)?"
)
# To spare most sentences the search. One with personal data has a clue: a word with an address in it, or with
# four digits that are no year, date or short amount. Or else it has a group of digits right after another.
CLUE = re.compile(
    r".*(?:@|%40|(?i:gmail|yahoo|hotmail|outlook))"
    rf"|(?!(?:(?:{_EVERYDAY_NUMBER})(?:-|[^\d.,]*$)){{1,3}}$)(?:\D*\d){{4}}"
)
GROUP = re.compile(r"\d[-.\d]*$")

_JOIN = r"(?: ?[-.] ?|[ _]|(?<=\d{3}),)?"
_PHONE_TAIL = (
    rf"\d{{0,2}}, \d(?:{_JOIN}\d){{6,9}}|(?:{_JOIN}\d){{8,11}}"  # the comma was an area code's bracket
)
_NOT_A_DRAW = r"(?!(?:\d\d ?[- ] ?){5}\d\d)"  # of a lottery
_START = r"(?=[\d+])(?<!\d)(?<!\d[-.,:/])(?<!\d - )"
_END = r"(?![.,]?\d)"
_DONG = r"đồng(?! (?:thời|chí|ý|nghiệp|hương|đội|bào|hành|loạt|sở)\b)"  # the currency, and not half of a word
_CURRENCY = rf"(?:{_DONG}|đ|VN[DĐ]|USD|triệu|tỷ|tỉ|nghìn|ngàn)\b"
_NO_AMOUNT = rf"(?! ?(?:{_CURRENCY}|%))"
# Of letters, only the S of BKS may come right before it: VN30F2509 is no plate.
_PLATE_SERIES = r"(?<![A-RT-Z])[1-9]\d(?: ?-? ?[A-ZĐ]{1,2}\d?(?: ?[-.] ?|,? )?|[a-z]\d?-)"
_PLATE_NUMBER = r"\d{3,4}[-., ]\d\d?|\d\d\.\d{2,3}|\d{4,5}"

# Each shape has one group, which is replaced. What comes before it is kept, to show the shape.
_NUMBER_SHAPES = (
    rf"{NOT_A_DATE}{_NOT_A_DRAW}0{_JOIN}0?[1-9]({_PHONE_TAIL}){_END}(?![/:])",
    rf"(?:\+[1-9]\d?|84)(?:, )?{_JOIN}0?[1-9]({_PHONE_TAIL}){_END}{_NO_AMOUNT}",
    rf"1[89]00(?!-(?:1[89]|20)\d\d\b)((?:[-. ]?\d){{4}}(?:[-. ]?\d\d)?){_END}{_NO_AMOUNT}",  # hotlines
    rf"{_PLATE_SERIES}(?!(?<=[A-Z\d,] )(?:19|20)\d\d)({_PLATE_NUMBER}){_END}(?![/-]){_NO_AMOUNT}",
    rf"\d(\d{{8,19}}){_END}{_NO_AMOUNT}",  # too long to be an amount
)
_NUMBER = re.compile(f"{_START}(?:{'|'.join(_NUMBER_SHAPES)})")
# Three groups of digits are a phone with any mark between them, and even right after another number.
_ANY_JOIN = r"(?: ?[-./*,] ?| )?"
_PHONE_IN_THREES = re.compile(
    rf"(?=[0oO+8])(?<!\d)(?<!\d[.,])(?:0|\b[oO]|(?:\+[1-9]\d?|84){_ANY_JOIN})"
    rf"[1-9](\d\d?(?:{_ANY_JOIN}\d{{3,4}}){{2}}){_END}{_NO_AMOUNT}"
)
_ROUND_OR_DATED = r"\d{1,3}(?:\.\d{3})*\.000(?![.\d]*\d)|\d{4} ?- ?(?:19|20)\d\d\b|20\d\d-[01]\d-"
_LONG_NUMBER = re.compile(
    rf"{_START}{NOT_A_DATE}(?!{_ROUND_OR_DATED})\d((?:[-. ]?\d|[A-Z](?=\d)){{6,19}}){_END}"
)
_AMOUNT = re.compile(rf"\d{{1,3}}(?:\.\d{{3}})+(?![.\d]*\d)|[\d. ]+{_CURRENCY}")
_LABELLED_PLATE = re.compile(
    r"(?=[bBkK])\b(?i:biển số|kiểm soát|bks|bsx)[,:]? ?(?:\d\d|[A-Z]{2})((?:[-.A-Z ]{0,5}\d){4,9})"
)
_EMAIL_NAME = re.compile(
    r"(?<![\w.+-])(?:([\w.+-]{1,64})(?:@\w|%40)"
    r"|([A-Za-z][-.+a-zA-Z\d_]{2,63})(?: @ ?|@ |, at?, | at )[a-z]+\.[a-z]{2})"
)
_LABEL_REACH = 80  # characters


@cache
def _label(may_be_amount: bool) -> re.Pattern[str]:
    """The end of the text before a number that identifies someone: `số tài khoản của ông là `."""
    labels = "|".join(sorted(lexicon.word_list("identifiers")))
    anything = r"(?:[^\W\d]+[,:]? ){0,10}"
    if may_be_amount:  # `tài khoản còn 12.345.678` is money
        return re.compile(
            rf"\b(?i:(?:số (?:{labels})|stk|sđt)[,:.]? {anything}|(?:{labels})[,:.]? ?(?:số |là )?)$"
        )
    return re.compile(rf"\b(?i:{labels})[,:.]? ?{anything}[A-Z]{{0,2}}$")


def _personal_data(text: str) -> Iterator[re.Match[str]]:
    yield from _NUMBER.finditer(text)
    yield from _PHONE_IN_THREES.finditer(text)
    for number in _LONG_NUMBER.finditer(text):
        label = _label(may_be_amount=bool(_AMOUNT.match(text, number.start())))
        if label.search(text, max(number.start() - _LABEL_REACH, 0), number.start()):
            yield number
    yield from _LABELLED_PLATE.finditer(text)
    if re.search(r"@|%40|\.[a-z]{2}", text):
        yield from _EMAIL_NAME.finditer(text)


def with_stand_ins(text: str, seed: int) -> str:
    """The text with its personal data replaced by random data of the same shape.

    The dice are seeded by the text without that data, so a stand-in says nothing about its original.
    """
    hidden: set[int] = set()
    for found in _personal_data(text):
        is_secret = str.isalnum if found.re is _EMAIL_NAME else str.isdigit
        hidden.update(at for at in range(*found.span(found.lastindex or 0)) if is_secret(text[at]))
    if not hidden:
        return text
    characters = list(text)
    for at in hidden:
        characters[at] = "0" if text[at].isdigit() else "a"
    dice = random.Random(f"{seed} {''.join(characters)}")
    for at in sorted(hidden):
        characters[at] = dice.choice(string.digits if text[at].isdigit() else string.ascii_lowercase)
    return "".join(characters)
