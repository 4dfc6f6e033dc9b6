"""Signs beside a number, which cleaning would drop and so change what the number means.

Cleaning sees one word at a time. The few lines that have such a sign are first rewritten here, whole.
"""

import re

import pyarrow as pa

from noiviet.normalizers.text import columns, lexicon
from noiviet.normalizers.text.characters import BULLET, LETTER, UNCLEAR, fold
from noiviet.normalizers.text.dates import RECENT_YEAR

_SPACE = "[ \t\xa0\u2000-\u200d\u202f\u3000\ufeff]"
_ODD_SIGN = "[|\\\\·\u2022-\u2027\u2190-\u2bff\U0001f000-\U0001faff]"
_CLUE = (  # for lines that are not folded yet
    rf"""[\d%]{_SPACE}*(?:["'`´ʼ’”′″★☆⭐]|{_ODD_SIGN}|[-=]+>|&[a-z#])|\d{_SPACE}+[,.:*]|\d\.{_SPACE}+\d"""
    rf"|[a-z]{_SPACE}*['’]{_SPACE}+(?:[stmd]|ll|re|ve)\b|>{_SPACE}+>|{_SPACE}(?:\.|0,{_SPACE})\d"
)

_PRIME = re.compile(
    r"""(?<![\w.,:/'"°])(?P<number>(?:\d{1,3}-)?\d{1,3}(?:[.,]\d\d?)?)(?P<prime>"|''|')"""
    r"""(?![\w'"+])(?= ?(?P<next>.?))"""
)
_STARS = re.compile(r"(?<=\b[1-7]) ?[★☆⭐]")
_GROUPS_WITH_PERIODS = re.compile(  # spaced alike, since `1.500. 200 em` may be two sentences
    r"(?<![\d.,/-])(?:0\d{2,3}(?: ?\. ?\d{2,})+|\d+( ?\. )\d{2,}(?:\1\d{2,})+(?![.,]?\d))"
)
_STRAY = re.compile(
    rf"""(?<![\d/-])(?<!\d\.)(?!{RECENT_YEAR}\b)(\d(?:[\d.,]{{0,20}}\d)?%?)
         (?: \ *(?:{BULLET}|[-=]+>)\ * | \ [,.:*]\ ?
           | (?<=\d{{4}})\.\ (?=\d{{3}}) | (?<=\.\d{{3}})\.\ (?=\d{{3}}) | \.\ (?=\d{{3}}\.\d{{3}}) )
         (?=\d)(?!{RECENT_YEAR}\b|\d+[/-]\d)
       | (?<={LETTER})(\ )(?:\.|0,\ )(?=\d)""",
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?<=[A-Za-z]) ?' (?=(?:[stmd]|ll|re|ve)\b)")


def settle(lines: pa.StringArray) -> pa.StringArray:
    doubtful = columns.matching(lines, _CLUE)
    if not len(doubtful):
        return lines
    settled = [_settle(line) for line in lines.take(columns.numbers(doubtful)).to_pylist()]
    return columns.replace(lines, doubtful, columns.strings(settled))


def _settle(line: str) -> str:
    line = " ".join(fold(_STARS.sub("*", line)).split())
    line = re.sub("> (?=>)", ">", _CLITIC.sub("'", line))
    line = _PRIME.sub(_unit_or_quote, line)
    line = _GROUPS_WITH_PERIODS.sub(lambda groups: groups[0].replace(" ", ""), line)  # 091 . 200 . 0999
    return _STRAY.sub(rf"\1\2{UNCLEAR}", line)  # 3 , 5 triệu, 5→10 and .5%


def _unit_or_quote(found: re.Match[str]) -> str:
    """`55"` is in inches and `15'` in minutes, unless the mark closes a quotation."""
    prime, before = found["prime"][0], found.string[max(found.start() - 300, 0) : found.start()].lower()
    is_quoted = re.search(rf"(?<![^\s(]){prime}[^{prime}]*$", before)
    nearby = re.findall(f"{LETTER}+", re.split("[,.;:] ", before)[-1])[-6:]
    is_length, is_time = (not lexicon.word_list(name).isdisjoint(nearby) for name in ("lengths", "durations"))
    if is_quoted or before.endswith(("phút ", "phút thứ ")):
        return found[0]
    if found["prime"] == "'":
        unit = "phút" if is_time else "ft" if is_length else "phút" if found["next"].islower() else None
    else:
        unit = "inch" if is_length else "giây" if is_time else None
    if not unit:  # before a mark, it most likely closes a quotation from an earlier line
        return found["number"] + UNCLEAR if found["next"].islower() else found[0]
    is_said_too = found.string.startswith(f" {unit}", found.end())
    return found["number"] if is_said_too else f"{found['number']} {unit}"
