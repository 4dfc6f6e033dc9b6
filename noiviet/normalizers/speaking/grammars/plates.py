"""Vehicle plates: 51F-123.45, 29-H1 5678."""

import re

from noiviet.normalizers.reading import parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import cardinal, digit_by_digit
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, rule
from noiviet.normalizers.text.letters import spell
from noiviet.schemas.kinds import Kind

_SERIES = r"[1-9]\d-?[A-ZĐ]{1,2}\d?"
_PERIOD = parse("|chấm:0.25")


@rule(r"(?:([1-9]\d)-)?(\d{3}\.\d\d|\d{5})")
def without_letters(match: Match, context: Context) -> Said | None:
    """A plate or a boat's number whose letters stand apart, or are lost: `tàu cá QNg 909.72`."""
    is_named = match[1] or context.has("after name")
    if not (is_named and context.has("near plate")) or context.has("before unit") or match[2].endswith("00"):
        return None
    number = " chấm ".join(map(digit_by_digit, match[2].split(".")))  # or it would be heard as thousands
    return Said(Kind.CODE, (cardinal(int(match[1])) if match[1] else "", number))


@rule(rf"({_SERIES})(?:{DASH}|[ ]|\.(?=\d+\.))(\d{{3}}\.\d\d?|\d\d\.\d{{2,3}}|\d{{2,5}})")
def plate(match: Match, context: Context) -> Said | None:
    is_plain_shape = len(match[2]) > 2 and ("-" in match[0] or " " not in match[0])
    if not is_plain_shape and not context.has("near plate"):
        return None
    runs = re.findall(r"\d+|[A-ZĐ]+", match[1])
    series = [spell(run) if run.isalpha() else cardinal(int(run)) for run in runs]
    first, _, last = match[2].partition(".")
    number = (digit_by_digit(first), (_PERIOD, digit_by_digit(last)) if last else "")
    return Said(Kind.CODE, (*filter(None, series), number))
