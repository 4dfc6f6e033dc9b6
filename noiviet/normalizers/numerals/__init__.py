"""Vietnamese number words to digits. It shares no logic with the grammars, so that it can check them."""

from noiviet.normalizers.numerals.agreement import agrees
from noiviet.normalizers.numerals.loose import loose_numerals_at
from noiviet.normalizers.numerals.parser import Manner, Numeral, numerals_at, values

__all__ = ["Manner", "Numeral", "agrees", "loose_numerals_at", "numerals_at", "values"]
