"""Stand-ins for phone, account and identity numbers, plates and e-mail names."""

import random
import re
import string
from functools import cache

from noiviet.normalizers import lexicon
from noiviet.normalizers.grammars.codes import PLATE_SERIES
from noiviet.normalizers.grammars.digit_strings import NOT_A_DATE

# A sentence with personal data has a word that matches this. It spares the others the search.
CLUE = re.compile(
    r".*(?:@|\d{5}|\d\d-?[A-ZĐ]|(?<![\d.,/:h])0\d(?!\d?[/:h])|\+\d\d|\d\d[-.]\d{4}|\.(?!000)\d{3}\.\d)"
    r"|(?:84|1[89]00)\b|(?!19|20)\d{3}[1-9]$|(?i:stk|tk|cmnd|cccd|mst|sđt|khoản|thoại|thẻ|thuế)$"
)

_JOIN = r"(?: ?[-.] ?|[,)] | )?"
_ALONE = r"(?<![\d/])(?<!\d[.,])"
_NO_AMOUNT = r"(?![.,]?\d| ?(?:đồng|đ\b|VN[DĐ]|USD|triệu|tỷ|tỉ|nghìn|ngàn|%))"


@cache
def _personal_data() -> re.Pattern[str]:
    """Each shape has one group, which is replaced. What comes before it is kept, to show the shape."""
    labels = "|".join(lexicon.word_list("identifiers"))
    shapes = (
        r"(?<![\w.+-])([\w.+-]{1,64})(?=@[\w-]+\.\w)",
        rf"{_ALONE}{NOT_A_DATE}(?:\+\d\d|84|0){_JOIN}0?[1-9]((?:{_JOIN}\d){{8,9}}){_NO_AMOUNT}",
        rf"{_ALONE}\+\d((?:{_JOIN}\d){{9,12}}){_NO_AMOUNT}",
        rf"{_ALONE}1[89]00(?!-(?:1[89]|20)\d\d\b)((?:[-. ]?\d){{4}}(?:[-. ]?\d\d)?){_NO_AMOUNT}",
        rf"(?<![\d/]){PLATE_SERIES}(?: ?[-.] ?|,? )?(\d{{3}}\.\d\d?|\d\d\.\d\d\d?|\d{{4,5}})(?!/){_NO_AMOUNT}",
        rf"{_ALONE}\d(\d{{8,19}}){_NO_AMOUNT}",
        rf"\b(?i:{labels})[,:.]? (?:[^\W\d]+[,:]? ){{0,3}}?{NOT_A_DATE}[A-Z]{{0,2}}\d"
        rf"(?!\d{{0,2}}(?:\.\d{{3}})*\.000\b|\d{{3}} ?- ?(?:19|20)\d\d\b)((?:[-. ]?\d){{6,19}}){_NO_AMOUNT}",
    )
    return re.compile("|".join(shapes))


def with_stand_ins(text: str, seed: int) -> str:
    """The text with its personal data replaced by random data of the same shape.

    The dice are seeded by the text without that data, so a stand-in says nothing about its original.
    """
    stretches = [found.span(found.lastindex or 0) for found in _personal_data().finditer(text)]
    if not stretches:
        return text
    characters = list(text)
    hidden = [at for start, stop in stretches for at in range(start, stop) if text[at].isalnum()]
    for at in hidden:
        characters[at] = "0" if text[at].isdigit() else "a"
    dice = random.Random(f"{seed} {''.join(characters)}")
    for at in hidden:
        characters[at] = dice.choice(string.digits if text[at].isdigit() else string.ascii_lowercase)
    return "".join(characters)
