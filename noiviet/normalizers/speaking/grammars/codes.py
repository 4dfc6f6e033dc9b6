"""Letters and digits together: 12/3B, U23, Su-30MK2, QL1A."""

import re

from noiviet.normalizers.reading import Reading, commonest, parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.decimals import dotted
from noiviet.normalizers.speaking.grammars.number_words import cardinal
from noiviet.normalizers.speaking.grammars.rules import DASH, Match, Said, rule
from noiviet.normalizers.speaking.grammars.words import say_word
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.text import lexicon, romans
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.normalizers.text.dates import CODE_YEAR
from noiviet.normalizers.text.letters import spell
from noiviet.schemas.kinds import Kind

_LETTERS = f"[{LOWER}{UPPER}]"
_RUNS = re.compile(rf"\d+(?:\.\d+)*|{_LETTERS}+|.")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3}){1,2}")
_UNKNOWN_UNIT = re.compile(r"\d+[.,]?\d*(?!bis|[ap]m$|to\d)(?:[a-z]{2}|t)|.*\..*,|.*\d\.-|.*,(?!\d\d?[A-Z])")
PLUS = parse("pờ lớt|cộng")  # at the end of a product's name


def say_code(text: str, context: Context, slash: Reading = "") -> Reading | None:
    """Each run of letters or digits in turn. Hyphens and periods between them are silent."""
    marks = {"-": "", ".": "", "'": "", " ": "", "_": "", "/": slash, "+": "cộng", "&": "và", ",": "phẩy"}
    parts = [marks[run] if run in marks else _say_run(run, context) for run in _RUNS.findall(text)]
    return None if None in parts else tuple(part for part in parts if part)


def _say_run(run: str, context: Context) -> Reading | None:
    if _THOUSANDS.fullmatch(run):
        return cardinal(int(run.replace(".", "")))
    if run[0].isdigit():
        return say_year(run) if re.fullmatch(CODE_YEAR, run) else dotted(run)
    if own := context.own_reading(run):
        return own
    if run in ("mm", "cm", "kg", "ml"):  # D1500mm
        return lexicon.units()[run].reading
    if run in ("II", "III", "IV"):
        return cardinal(romans.value(run))
    if len(run) == 1 or (len(run) == 2 and (run.isupper() or (run.islower() and run.isascii()))):
        return spell(run)
    return say_word(run, context) or (spell(run) if len(run) < 5 else None)


@rule(r"[A-Z]?\d{1,4}[A-Za-z]?(?:/\d{1,4}[A-Za-z]?){1,4}")
def street_number(match: Match, context: Context) -> Said | None:
    if re.fullmatch(r"(?:\d+[A-Z]/?)+", match[0]) and not context.has("after address"):
        return None  # 3G/4G
    words = say_code(match[0], context, slash=parse("trên|xuyệt:south:1.5"))
    return Said(Kind.CODE, words) if words else None


@rule(rf"(\d{{1,4}}[A-Z]?){DASH}(\d{{1,4}}[A-Z])")
def street_numbers(match: Match, context: Context) -> Said | None:
    first, last = (say_code(number, context) for number in match.groups())
    return Said(Kind.CODE, (first, last)) if first and last and context.has("before name") else None


@rule(rf"({_LETTERS}+)\.?(\d{{1,3}}[A-Za-z]?)")
def numbered_place(match: Match, context: Context) -> Said | None:
    """Q.1 is a district and QL1A a highway, while Q5 is a car unless an address surrounds it."""
    place = lexicon.readings("places").get(match[1].upper())
    if len(match[1]) == 1 and "." not in match[0] and not context.has("in address"):
        is_quarter = re.fullmatch("Q[1-4]", match[0]) and context.has("about business")
        place = "quý" if is_quarter else None
    number = None if match[0].startswith("NO") and "." not in match[0] else say_code(match[2], context)  # NO2
    if not place or not number:
        return None
    unsaid = commonest(place).split()
    for said in range(len(unsaid), 0, -1):  # `đường ĐT741` must not become `đường đường tỉnh`
        if context.has(f"after: {' '.join(unsaid[:said])}"):
            return Said(Kind.CODE, (*unsaid[said:], number))
    return Said(Kind.CODE, (place, number))


@rule(r"(\d)N(\d)Đ")
def tour_length(match: Match, _: Context) -> Said:
    return Said(Kind.MEASURE, (cardinal(int(match[1])), "ngày", cardinal(int(match[2])), "đêm"))


@rule(r"(\d)-?in-?1")
def all_in_one(match: Match, _: Context) -> Said:
    return Said(Kind.CODE, (cardinal(int(match[1])), "trong một"))


@rule(r"[x×](\d\d?)")
def multiplier(match: Match, _: Context) -> Said:
    return Said(Kind.CODE, ("nhân", cardinal(int(match[1]))))


@rule(rf"(?=.*{_LETTERS})[{LOWER}{UPPER}\d][-,./+&'_{LOWER}{UPPER}\d]{{0,30}}")
def code(match: Match, context: Context) -> Said | None:
    """Whatever else mixes letters and digits, unless it looks like a number with an unknown unit."""
    if _UNKNOWN_UNIT.match(match[0]):
        return None
    if re.fullmatch(r"\d+T", match[0]) and not context.has_any("after label", "after brand"):
        return None  # tấn, tuổi, tháng or tỷ
    if re.fullmatch(r"\d+[.,]\d+[BMY]", match[0]) and not context.has_any("after label", "after brand"):
        return None  # billions, millions, months or years
    is_plus = match[0].endswith("+") and not match[0].endswith("++")
    words = say_code(match[0].removesuffix("+") if is_plus else match[0], context)
    return Said(Kind.CODE, (words, PLUS if is_plus else "")) if words else None
