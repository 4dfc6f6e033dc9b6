"""Roman numerals. The patterns are for capitals, and match no empty text."""

import re
from itertools import pairwise

SMALL = "(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
ANY = "(?=[IVXLCDM])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_TENS, _UNITS = ("", "X", "XX", "XXX"), ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
SMALL_VALUES = {numeral: at for at, numeral in enumerate(a + b for a in _TENS for b in _UNITS) if at}

_ANY = re.compile(ANY)
_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def value(numeral: str) -> int:
    """Of a numeral in either case, or 0 if it is none."""
    digits = [_DIGITS[letter] for letter in numeral.upper()] if _ANY.fullmatch(numeral.upper()) else []
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))
