"""Letters and digits together: 51F-123.45, 01/2017/NĐ-CP, 12/3B, U23, Su-30MK2, QL1A."""

import re

from noiviet.normalizers import lexicon
from noiviet.normalizers.characters import LOWER, UPPER
from noiviet.normalizers.cues import Context
from noiviet.normalizers.grammars.dates import YEAR, say_year
from noiviet.normalizers.grammars.decimals import dotted
from noiviet.normalizers.grammars.number_words import cardinal, digit_by_digit, label
from noiviet.normalizers.grammars.rules import DASH, Match, Said, rule
from noiviet.normalizers.grammars.words import say_word
from noiviet.normalizers.letters import SOMETIMES, spell
from noiviet.normalizers.reading import Reading, parse
from noiviet.schemas.kinds import Kind

PLATE_SERIES = r"[1-9]\d-?[A-ZĐ]{1,2}\d?"
_LETTERS = f"[{LOWER}{UPPER}]"
_RUNS = re.compile(rf"\d+(?:\.\d+)*|{_LETTERS}+|.")
_DOCUMENT_SLASH = parse("|trên:0.3|gạch chéo:0.1|xuyệt:south:0.2")


def say_code(text: str, context: Context, slash: Reading = "") -> Reading | None:
    """Each run of letters or digits in turn. Hyphens and periods between them are silent."""
    marks = {"-": "", ".": "", "'": "", " ": "", "_": "", "/": slash, "+": "cộng", "&": "và", ",": "phẩy"}
    parts = [marks[run] if run in marks else _say_run(run, context) for run in _RUNS.findall(text)]
    return None if None in parts else tuple(part for part in parts if part)


def _say_run(run: str, context: Context) -> Reading | None:
    if run[0].isdigit():
        return say_year(run) if re.fullmatch(r"20[0-3]\d", run) else dotted(run)
    if (len(run) < 3 and not run.istitle()) or len(run) == 1:
        return spell(run, english=SOMETIMES if len(run) > 1 else 0)
    return say_word(run, context) or (spell(run) if len(run) < 5 else None)


@rule(rf"({PLATE_SERIES})(?:{DASH}|[. ])(\d{{3}}\.\d\d?|\d\d\.\d{{2,3}}|\d{{3,5}})")
def plate(match: Match, context: Context) -> Said | None:
    if " " in match[0] and "-" not in match[0] and not context.has("near plate"):
        return None
    series = [
        spell(run) if run.isalpha() else cardinal(int(run)) for run in re.findall(r"\d+|[A-ZĐ]+", match[1])
    ]
    first, _, last = match[2].partition(".")
    number = (digit_by_digit(first), (parse("|chấm:0.25"), digit_by_digit(last)) if last else "")
    return Said(Kind.CODE, (*filter(None, series), number))


@rule(rf"(\d{{1,5}})([a-zA-Z]?)(?:[/:]({YEAR}))?(?:[-/]([{UPPER}]{{2}}[-/&.\d{LOWER}{UPPER}]*))?")
def document(match: Match, context: Context) -> Said | None:
    """The issuer's letters are spelled, not expanded: the words before have named the document already."""
    number, letter, year, issuer = match.groups()
    if not (year or (issuer and "/" in match[0])):
        return None
    parts = [
        label(number),
        spell(letter) if letter else "",
        (parse("|năm:0.8|trên:0.2"), say_year(year)) if year else "",
    ]
    if issuer:
        parts.append(_DOCUMENT_SLASH)
        parts += [
            label(run) if run.isdigit() else spell(run) for run in re.findall(rf"\d+|{_LETTERS}+", issuer)
        ]
    return None if None in parts else Said(Kind.CODE, tuple(filter(None, parts)))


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
    number = say_code(match[2], context)
    if not place or not number:
        return None
    is_repeated = isinstance(place, str) and context.has(f"after: {place}")
    return Said(Kind.CODE, number if is_repeated else (place, number))


@rule(
    rf"(?=.*{_LETTERS})(?!\d+[.,]?\d*(?:[a-z]{{2}}|t)|.*,\d(?![A-Z]$))[{LOWER}{UPPER}\d][-,./+&'_{LOWER}{UPPER}\d]{{0,30}}"
)
def code(match: Match, context: Context) -> Said | None:
    """Whatever else mixes letters and digits, unless it looks like a number with an unknown unit."""
    words = say_code(match[0], context)
    return Said(Kind.CODE, words) if words else None
