"""Stand-ins for phone, account and identity numbers, plates and e-mail names."""

import random
import re
import string
from collections.abc import Iterator
from functools import cache

from noiviet.normalizers import lexicon
from noiviet.normalizers.grammars import plates
from noiviet.normalizers.grammars.digit_strings import NOT_A_DATE

# To spare most sentences the search: one with personal data has a word that starts like a clue,
# or a group of digits one space after another digit.
CLUE = re.compile(
    r".*(?:@|\d{5}|\d\d-?[A-ZĐ]|\+\d\d|\d\d[-.](?!19|20)\d{4}|\d{4}[-.]\d\d(?!\d\d$)|\d\.\d{3}\.(?!000)\d|\d\d-\d{3}-\d)"
    r"|(?:.*[^\d.,/:h-])?(?:0[1-9](?!\d?[/:h])|(?:84|1[89]00)[-.])"
)
GROUP = re.compile(r"\d\d[-.\d]*$")

_JOIN = r"(?: ?[-.] ?|[,)] | )?"
_ALONE = r"(?<!\d)(?<!\d[.,])"
_NO_AMOUNT = r"(?![.,]?\d| ?(?:đồng|đ\b|VN[DĐ]|USD|triệu|tỷ|tỉ|nghìn|ngàn|%))"


_EMAIL_NAME = re.compile(r"(?<![\w.+-])([\w.+-]{1,64})(?=@[\w-]+\.\w)")
# Each shape has one group, which is replaced. What comes before it is kept, to show the shape.
_NUMBER_SHAPES = (
    rf"{NOT_A_DATE}(?:\+\d\d|84|0){_JOIN}0?[1-9]((?:{_JOIN}\d){{8,9}})",  # phones
    rf"\+\d((?:{_JOIN}\d){{9,12}})",
    r"1[89]00(?!-(?:1[89]|20)\d\d\b)((?:[-. ]?\d){4}(?:[-. ]?\d\d)?)",  # hotlines
    rf"{plates.SERIES}(?: ?[-.] ?|,? )?(\d{{3}}\.\d\d?|\d\d\.\d\d\d?|\d{{4,5}})(?!/)",
    r"\d(\d{8,19})",  # too long to be an amount
)
_NUMBER = re.compile(rf"(?=[\d+]){_ALONE}(?:{'|'.join(_NUMBER_SHAPES)}){_NO_AMOUNT}")
_AMOUNT_OR_YEARS = r"\d{1,3}(?:\.\d{3})*\.000\b|\d{4} ?- ?(?:19|20)\d\d\b"
_LABELLED_NUMBER = re.compile(
    rf"(?=\d){_ALONE}{NOT_A_DATE}(?!{_AMOUNT_OR_YEARS})\d((?:[-. ]?\d|[A-Z](?=\d)){{6,19}}){_NO_AMOUNT}"
)
_THOUSANDS = re.compile(r"\d{1,3}(?:\.\d{3})+")
_LABEL_REACH = 60  # characters


@cache
def _label(is_adjacent: bool) -> re.Pattern[str]:
    """The end of the text before a number that identifies someone: `số tài khoản của ông là `."""
    labels = "|".join(sorted(lexicon.word_list("identifiers")))
    between = "(?:(?:số|là)[,:]? )?" if is_adjacent else r"(?:[^\W\d]+[,:]? ){0,4}"
    return re.compile(rf"\b(?i:{labels})[,:.]? ?{between}[A-Z]{{0,2}}$")


def _personal_data(text: str) -> Iterator[re.Match[str]]:
    yield from _NUMBER.finditer(text)
    for number in _LABELLED_NUMBER.finditer(text):
        label = _label(is_adjacent=bool(_THOUSANDS.fullmatch(number[0])))
        if label.search(text, max(number.start() - _LABEL_REACH, 0), number.start()):
            yield number
    if "@" in text:
        yield from _EMAIL_NAME.finditer(text)


def with_stand_ins(text: str, seed: int) -> str:
    """The text with its personal data replaced by random data of the same shape.

    The dice are seeded by the text without that data, so a stand-in says nothing about its original.
    """
    stretches: dict[int, range] = {}
    for found in _personal_data(text):
        stretches.setdefault(found.start(), range(*found.span(found.lastindex or 0)))
    hidden = sorted({at for stretch in stretches.values() for at in stretch if _is_secret(text, stretch, at)})
    if not hidden:
        return text
    characters = list(text)
    for at in hidden:
        characters[at] = "0" if text[at].isdigit() else "a"
    dice = random.Random(f"{seed} {''.join(characters)}")
    for at in hidden:
        characters[at] = dice.choice(string.digits if text[at].isdigit() else string.ascii_lowercase)
    return "".join(characters)


def _is_secret(text: str, stretch: range, at: int) -> bool:
    """Only an e-mail name has its letters replaced."""
    return text[at].isdigit() or (text[at].isalpha() and text.startswith("@", stretch.stop))
