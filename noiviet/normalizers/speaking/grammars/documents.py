"""Numbers of legal documents and standards: 01/2017/NĐ-CP, 57-NQ/TW, 16:2014/BXD."""

import re

from noiviet.normalizers.reading import Reading, parse
from noiviet.normalizers.speaking.cues import Context
from noiviet.normalizers.speaking.grammars.number_words import label
from noiviet.normalizers.speaking.grammars.rules import Match, Said, rule
from noiviet.normalizers.speaking.grammars.years import say_year
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.normalizers.text.dates import YEAR
from noiviet.normalizers.text.letters import spell
from noiviet.schemas.kinds import Kind

_NUMBER = r"\d{1,5}(?:-[A-Z\d]{1,3}(?=:)|[a-zA-Z])?"  # a standard may have a part: 10-MT:2015
_OF_YEAR = parse("năm|trên:0.2")
_OF_YEAR_OR_NOTHING = parse("năm|trên:0.2|:0.7")
_SLASH = parse("|trên:0.3|gạch chéo:0.1|xuyệt:south:0.2")


@rule(rf"({_NUMBER})(?:[/:]({YEAR}))?(?:[-/]([{UPPER}]{{2}}[-/&.\d{LOWER}{UPPER}]*))?")
def document(match: Match, _: Context) -> Said | None:
    """The issuer's letters are spelled, not expanded: the words before have named the document already."""
    number, year, issuer = match.groups()
    if not (year or (issuer and "/" in match[0])):
        return None
    parts = _runs(number)
    if year:  # with nothing between, 100/2019 would sound like 102.019
        parts += [_OF_YEAR if number.endswith("0") else _OF_YEAR_OR_NOTHING, say_year(year)]
    if issuer:
        parts += [_SLASH if match[0].startswith(f"{number}/") and not year else "", *_runs(issuer)]
    return None if None in parts else Said(Kind.CODE, tuple(filter(None, parts)))


def _runs(text: str) -> list[Reading | None]:
    runs = re.findall(rf"\d+|[{LOWER}{UPPER}]+", text)
    return [label(run) if run.isdigit() else spell(run) for run in runs]
