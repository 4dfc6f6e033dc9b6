"""What an amount is divided by: đồng/kg, km/h, tr/người/tháng."""

import re

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.known_abbreviations import is_listed
from noiviet.normalizers.speaking.grammars.notation import NUMBER, parse_number
from noiviet.normalizers.speaking.grammars.words import is_lower_case_acronym, say_word
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.dates import REPORT_YEAR
from noiviet.schemas.kinds import Kind

_COUNTED = re.compile(rf"({NUMBER})(.*)")
_TWO_WORDS = re.compile(r"(?<=/)\w+ \w+")
_JOINT = "_"
_PER = {"một": 1, "trên": 0.6, "mỗi": 0.3, "trên một": 0.1}
_PER_UNIT = {"trên": 1, "một": 0.3, "trên một": 0.05, "mỗi": 0.05}


def with_nouns_joined(text: str) -> str:
    """`đồng/cổ phiếu` as one word, which is how the rules' patterns expect a rate."""
    return _TWO_WORDS.sub(lambda noun: noun[0].replace(" ", _JOINT) if _is_long(noun[0]) else noun[0], text)


def is_long_noun(divisor: str) -> bool:
    return _JOINT in divisor and _is_long(divisor.replace(_JOINT, " "))


def _is_long(noun: str) -> bool:
    return noun in lexicon.word_list("per in two words")


def say_per(divisors: list[str], kind: Kind, context: Context) -> Reading | None:
    """`/người/tháng`, with one word for all its slashes."""
    if len(divisors) == 1 and re.fullmatch(REPORT_YEAR, divisors[0]):  # 9 tháng/2023
        return ("năm", say_year(divisors[0]))
    said = [_divisor(divisor, context) for divisor in divisors]
    if not all(said):
        return None

    def joined(per: str) -> Reading:
        return tuple((per, part) for part in said if part)

    if divisors == ["mỗi"]:
        return "mỗi"
    is_share = kind is Kind.PERCENT and divisors[0] not in lexicon.word_list("per")
    is_counted = any(divisor[0].isdigit() for divisor in divisors)
    if is_share or is_counted or divisors[0] in ("tổng", "một", "VND", "VNĐ"):
        return joined("trên")
    is_scientific = kind is Kind.MEASURE and divisors[0] in lexicon.units()
    links = _PER_UNIT if is_scientific else _PER
    return either(*((joined(per), weight(share)) for per, share in links.items()))


def _divisor(text: str, context: Context) -> Reading | None:
    if counted := _COUNTED.fullmatch(text):
        rest = _divisor(counted[2], context) if counted[2] else ""
        return None if rest is None else (parse_number(counted[1], context).say(), rest)
    if is_long_noun(text):
        return text.replace(_JOINT, " ")
    if own := context.own_reading(text):
        return own
    if text in lexicon.readings("divisors"):
        return lexicon.readings("divisors")[text]
    unit = lexicon.units().get(text)
    if not unit and text.islower() and is_lower_case_acronym(text) and not is_listed(text):
        return None  # a mistyped unit, more likely
    return unit.reading if unit else say_word(text, context)
