"""A dictated string that the recognizer has parted with commas, or has written partly in digits."""

import re
from collections.abc import Iterable
from itertools import accumulate

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.addresses import USUAL_DOMAINS
from noiviet.normalizers.writing.clause import AROUND, Clause
from noiviet.normalizers.writing.dictation.evidence import SHORTEST_UNCUED, dictated_at, is_cued
from noiviet.normalizers.writing.dictation.readings import PHONE
from noiviet.normalizers.writing.edits import as_edits
from noiviet.normalizers.writing.phrases import Match
from noiviet.schemas.kinds import Kind

REACH = 6 * AROUND  # characters of context on each side
_NAMES = {str(digit): known.names_of(digit, known.DIGITS)[0] for digit in range(10)}
_WORD = "|".join(sorted(known.EVERY - known.MINUS - known.DECIMAL_MARKS))
_TOKEN = rf"(?:[0-9]{{1,16}}|{_WORD})(?![\w/:%-]|[.,]\d)"
_RUN = re.compile(rf"\b(?<![/:+-])(?<!\d[.,]){_TOKEN}(?:(?:, | số | ){_TOKEN}){{1,40}}", re.IGNORECASE)
_HALF_WRITTEN_MAIL = re.compile(rf"(?<!\S)[\w.]*\w a còng [A-Za-z]+(?:(?:\.| chấm )(?:{USUAL_DOMAINS})\b)+")
_IS_PARTED = re.compile("[,0-9]")
_WORDS_AND_MARKS = re.compile(r"\w+|\S")


def mail_in_words(line: str) -> list[Match]:
    """Edits that put each half-written e-mail address in words."""
    found = _HALF_WRITTEN_MAIL.finditer(line) if "a còng" in line else ()
    return [Match(*mail.span(), _in_mail_words(mail), Kind.ELECTRONIC) for mail in found]


def rejoined_strings(line: str) -> list[Match]:
    """Edits that make each such string one figure."""
    return [edit for run in _RUN.finditer(line) for edit in _rejoin(run)] if _IS_PARTED.search(line) else []


def _in_mail_words(mail: re.Match[str]) -> str:
    """All in words again, so that the grammar sees the whole address."""
    said = re.sub("[0-9]", lambda digit: f" {_NAMES[digit[0]]} ", mail[0])
    return " ".join(said.replace(".", " chấm ").replace("_", " gạch dưới ").split())


def _rejoin(run: re.Match[str]) -> Iterable[Match]:
    tokens = run[0].split()
    if not _IS_PARTED.search(run[0]) or all(token[0].isdecimal() for token in tokens):
        return ()
    before = _WORDS_AND_MARKS.findall(run.string[max(run.start() - REACH, 0) : run.start()].lower())
    after = _WORDS_AND_MARKS.findall(run.string[run.end() : run.end() + REACH].lower())
    said = [_in_words(token) for token in tokens]
    if len(tokens) > 2 and after[:1] and after[0].isalpha() and _ends_in_a_stray_word(tokens):
        said[-2].append(",")
    clause = Clause([*before, *(word for words in said for word in words), *after])
    starts = list(accumulate(map(len, said), initial=len(before)))
    string = dictated_at(clause, starts[0])
    if not string or string.start not in starts:
        return ()
    first, last = starts.index(string.start), sum(start < string.end for start in starts)
    is_cut = last < len(starts) and starts[last] > string.end and clause.words[string.end] != ","
    if is_cut or not _belong_together(clause, string, tokens[first:last]):
        return ()
    figure = string.text + "," * tokens[last - 1].endswith(",")
    return as_edits([Match(first, last, figure, Kind.DIGITS)], tokens, run.start())


def _in_words(token: str) -> list[str]:
    bare = token.rstrip(",").lower()
    return [_NAMES[digit] for digit in bare] if bare.isdecimal() else [bare]


def _ends_in_a_stray_word(tokens: list[str]) -> bool:
    """After groups, one word past a comma begins the next clause: ..., không sai đâu."""
    return tokens[-2].endswith(",") and not tokens[-3].endswith(",") and tokens[-1].isalpha()


def _belong_together(clause: Clause, string: Match, tokens: list[str]) -> bool:
    parts = [part.split() for part in " ".join(tokens).rstrip(",").split(", ")]
    figures = sum(token[0].isdecimal() for token in tokens)
    if figures == len(tokens) or (len(parts) == 1 and not figures):
        return False
    if PHONE.fullmatch(string.text):
        return True
    if figures and (len(tokens) - figures < 2 or clause.precedes(string.end, "times over")):
        return False  # a word or two beside a figure are likelier words
    if len(parts) == 1:
        return True
    groups = [[word for token in part for word in _in_words(token)] for part in parts]
    if any(len(group) >= SHORTEST_UNCUED and known.LONE_DIGITS.issuperset(group) for group in groups):
        return False  # whole already
    is_said_again = len(groups) == 2 and len(groups[0]) > 2 and groups[0][:-1] == groups[1][:-1]
    is_in_groups = not figures and min(map(len, groups[:-1])) > 2
    return not is_said_again and (is_cued(clause, string.start) or is_in_groups)
