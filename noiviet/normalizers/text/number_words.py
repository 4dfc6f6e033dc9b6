"""The words that numbers are made of, by the place that each can take. Those only heard are included."""

from noiviet.normalizers.text import lexicon


def _said(*roles: str) -> frozenset[str]:
    return frozenset(word for role in roles for word in lexicon.wordings("number_words")[role])


def _valued(roles: dict[str, int]) -> dict[str, int]:
    return {word: value for role, value in roles.items() for word in lexicon.wordings("number_words")[role]}


def names_of(value: int, table: dict[str, int]) -> list[str]:
    return [word for word in table if table[word] == value]


DIGITS = _valued({str(digit): digit for digit in range(10)})  # không to chín
_NONZERO = {word: digit for word, digit in DIGITS.items() if digit}
_BUT_FIVE = {word: digit for word, digit in _NONZERO.items() if digit != 5}  # mười năm is ten years
AFTER_TEN = _BUT_FIVE | _valued({"4 after tens": 4, "5 after tens": 5})  # mười lăm
AFTER_TENS = AFTER_TEN | _valued({"1 after tens": 1})  # hai mươi mốt
AFTER_NO_TENS = _NONZERO | AFTER_TEN  # linh tư
LONE_DIGITS = frozenset(DIGITS | AFTER_TENS)  # said one by one: một chín chín lăm
NEXT_PLACE = _NONZERO | _valued({"1 after tens": 1, "4 after tens": 4, "half": 5})  # một triệu hai

TEN, TENS, NO_TENS, HUNDRED = _said("ten"), _said("tens"), _said("no tens"), _said("100")
WHOLE_TENS = _valued({"20": 20, "30": 30})  # hăm ba
GROUP_SCALES = _valued({str(scale): scale for scale in (10**3, 10**6, 10**9)})  # name a figure's groups
SCALES = GROUP_SCALES | _valued({"10000": 10**4})
POWERS = SCALES | dict.fromkeys(HUNDRED, 100)
HALF, MINUS, COMMA, POINT = _said("half"), _said("minus"), _said("comma"), _said("point")
DECIMAL_MARKS = COMMA | POINT
MULTIPLIERS = TENS.union(POWERS)
PLACES = MULTIPLIERS | HALF | COMMA  # they need a number before them
EVERY = PLACES.union(DIGITS, AFTER_TENS, TEN, NO_TENS, WHOLE_TENS, MINUS, POINT)  # can be part of a number

# These stand beside a number or for one, and are no part of it.
ORDINALS = _valued({"first": 1, "second": 2, "fourth": 4})  # nhất, nhì, tư
NAMED = ORDINALS | _valued({"first month": 1, "last month": 12})  # and giêng, chạp
ONE_HALF, EARLY_DAY, TO = _said("one half"), _said("early day"), _said("to")  # nửa, mùng, đến
