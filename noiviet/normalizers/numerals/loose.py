"""Numbers in talk whose words usually mean something else, so that only a caller who asks is given them."""

from collections.abc import Sequence
from itertools import takewhile

from noiviet.normalizers.numerals.parser import LONGEST, Manner, Numeral, numerals_at
from noiviet.normalizers.text import number_words as known

_BEFORE_FIVE = known.TEN.union(known.WHOLE_TENS, ["mươi"])
_MAY_OPEN = frozenset(known.POWERS).union(["chục"])


def loose_numerals_at(words: Sequence[str], start: int = 0) -> tuple[Numeral, ...]:
    """What `numerals_at` leaves out, the longest first.

    These have a flat five (`hai mươi năm` is 25, or twenty years), or no `một` before their first place
    (`trăm hai` is 120, and `trăm` may be any great number).
    """
    run = tuple(takewhile(known.EVERY.__contains__, words[start : start + LONGEST]))
    before = words[start - 1] if start else ""
    is_bare = bool(run) and run[0] in _MAY_OPEN and before != "phần" and before not in known.EVERY
    if not is_bare and "năm" not in run[1:]:
        return ()
    standard = ["một"] * is_bare + [
        "lăm" if word == "năm" and previous in _BEFORE_FIVE else word
        for previous, word in zip(("", *run), run, strict=False)
    ]
    strict = numerals_at(run)
    return tuple(
        Numeral(numeral.length - is_bare, numeral.digits, Manner.LOOSE)
        for numeral in numerals_at(standard)
        if numeral.length > is_bare and numeral not in strict and numeral.style is not Manner.DIGITS
    )


def without_counted_digits(words: Sequence[str]) -> list[str]:
    """In a phone or an account, `ba số tám` is `tám tám tám`."""
    said: list[str] = []
    for word in words:
        if (
            word in known.DIGITS
            and said[-1:] == ["số"]
            and len(said) > 1
            and known.DIGITS.get(said[-2], 0) > 1
        ):
            said[-2:] = [word] * known.DIGITS[said[-2]]
        else:
            said.append(word)
    return said
