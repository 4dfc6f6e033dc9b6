"""The words that numbers are made of, by the place that each can take."""

from dataclasses import dataclass
from functools import cache

from noiviet.normalizers.reading import every_reading, parse
from noiviet.normalizers.text import lexicon


@dataclass(frozen=True, slots=True)
class Vocabulary:
    digits: dict[str, int]  # không to chín
    after_ten: dict[str, int]  # mười lăm, but not mười năm, which is ten years
    after_tens: dict[str, int]  # hai mươi mốt
    after_no_tens: dict[str, int]  # linh tư
    next_place: dict[str, int]  # một triệu hai, hai trăm rưỡi
    scales: dict[str, int]  # nghìn and above
    ordinals: dict[str, int]  # nhất, nhì, tư
    whole_tens: dict[str, int]  # hăm ba. They are everyday words too, and not in `every`.
    ten: frozenset[str]
    tens: frozenset[str]
    no_tens: frozenset[str]
    hundred: frozenset[str]
    half: frozenset[str]
    minus: frozenset[str]
    comma: frozenset[str]
    point: frozenset[str]
    places: frozenset[str]  # what needs a number before it: mươi, trăm, nghìn, rưỡi, phẩy
    every: frozenset[str]  # whatever can be part of a number


def _said(*roles: str) -> frozenset[str]:
    return frozenset(word for role in roles for word in _words_by_role()[role])


@cache
def _words_by_role() -> dict[str, list[str]]:
    return {
        role: [word for notation in notations if notation for word in every_reading(parse(notation))]
        for role, *notations in lexicon.rows("number_words")
    }


def _valued(roles: dict[str, int]) -> dict[str, int]:
    return {word: value for role, value in roles.items() for word in _said(role)}


@cache
def vocabulary() -> Vocabulary:
    digits = _valued({str(digit): digit for digit in range(10)})
    nonzero = {word: digit for word, digit in digits.items() if digit}
    but_five = {word: digit for word, digit in nonzero.items() if digit != 5}
    after_ten = but_five | _valued({"4 after tens": 4, "5 after tens": 5})
    after_tens = after_ten | _valued({"1 after tens": 1})
    scales = _valued({str(scale): scale for scale in (10**3, 10**4, 10**6, 10**9)})
    joiners = _said("ten", "tens", "no tens", "100", "half", "minus", "comma", "point")
    return Vocabulary(
        digits=digits,
        after_ten=after_ten,
        after_tens=after_tens,
        after_no_tens=nonzero | after_ten,
        next_place=nonzero | _valued({"1 after tens": 1, "4 after tens": 4, "half": 5}),
        scales=scales,
        ordinals=_valued({"first": 1, "second": 2, "fourth": 4}),
        whole_tens=_valued({"20": 20, "30": 30}),
        ten=_said("ten"),
        tens=_said("tens"),
        no_tens=_said("no tens"),
        hundred=_said("100"),
        half=_said("half"),
        minus=_said("minus"),
        comma=_said("comma"),
        point=_said("point"),
        places=_said("tens", "100", "half", "comma").union(scales),
        every=joiners.union(digits, after_tens, scales),
    )
