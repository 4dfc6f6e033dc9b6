"""What a span can be."""

from enum import StrEnum

MARKS = ",.?!"
SENTENCE_ENDS = (".", "?", "!")


class Kind(StrEnum):
    PLAIN = "plain"  # differs only by case or a trailing mark
    CARDINAL = "cardinal"  # 1.250, -3, 250k
    ORDINAL = "ordinal"  # the number in "thứ 1"
    DECIMAL = "decimal"  # 3,05
    PERCENT = "percent"  # 3,5%, 4,8%/năm
    DATE = "date"  # 2/9/1945, 4/2017, a day, month or year on its own
    TIME = "time"  # 8h30
    FRACTION = "fraction"  # 2/3, 45/63, 60:40
    RANGE = "range"  # 10-20%, 16-24/2, 13h-15h
    SCORE = "score"  # 2-1, 4-2-3-1, 90+3
    MONEY = "money"  # 35.000đ, $12, 100 USD
    MEASURE = "measure"  # 15ha, 1m75, m2, đồng/kg
    ROMAN = "roman"  # XXI
    DIGITS = "digits"  # phone, tax and account numbers
    CODE = "code"  # U23, 51F-123.45, 01/2017/NĐ-CP
    ELECTRONIC = "electronic"  # URLs and e-mail addresses
    SYMBOL = "symbol"  # &, ông/bà
    ABBREVIATION = "abbreviation"  # UBND, GDP, N.V.A.
    FOREIGN = "foreign"  # Facebook, Đắk Lắk


SEMIOTIC_KINDS = frozenset(Kind) - {Kind.PLAIN, Kind.ABBREVIATION, Kind.FOREIGN}
