"""The numbers of legal documents, which are codes: 01/2017/NĐ-CP, 12-NQ/TW."""

import re
from collections.abc import Iterator
from functools import cache

from noiviet.normalizers.numerals import Numeral, Style, numerals_at
from noiviet.normalizers.writing.clause import Clause, Match
from noiviet.normalizers.writing.letters import letters_from, spelled
from noiviet.normalizers.writing.phrases import cue, listed
from noiviet.normalizers.writing.splitting import is_grouped, is_year

LONGEST_NUMBER = 5  # digits
PARTY = "TW"  # its documents are punctuated the other way round


def matches(clause: Clause, at: int) -> Iterator[Match]:
    is_cued = clause.is_span or clause.follows(at, "documents")
    if not is_cued and (at != clause.free or not at):  # one document may follow another
        return
    numbers = [
        Match(at, at + n.length, n.digits) for n in numerals_at(clause.words, at) if _is_number(clause, at, n)
    ]
    found = [dated for number in numbers for dated in _with_year(clause, number)]
    found += [issued for number in numbers for issued in _with_issuer(clause, number)]
    yield from (match for match in found if is_cued or re.search("[A-ZĐ][-/][A-Z]", match.text))


def _is_number(clause: Clause, at: int, numeral: Numeral) -> bool:
    end, digits = at + numeral.length, numeral.digits
    if not digits.isdecimal() or len(digits) > LONGEST_NUMBER or is_grouped(clause.words[at:end], numeral):
        return False
    if clause.words[end - 1] != "năm" or not any(map(is_year, numerals_at(clause.words, end))):
        return numeral.style is not Style.DIGITS or len(digits) > 2 or digits[0] == "0"
    # That `năm` is the word for the year, unless the number needs it: không năm, một hai năm, linh năm.
    shorter = [other for other in numerals_at(clause.words, at) if other.length == numeral.length - 1]
    is_whole_without = any(other.style is not Style.DIGITS or other.length > 2 for other in shorter)
    return digits == "05" or (numeral.length > 1 and not is_whole_without and digits[0] != "0")


def _with_year(clause: Clause, number: Match) -> Iterator[Match]:
    at = _past_slash(clause, number.end) + (clause.words[number.end] == "năm")
    for year in filter(is_year, numerals_at(clause.words, at)):
        dated = Match(number.start, at + year.length, f"{number.text}/{year.digits}")
        yield from _with_issuer(clause, dated)
        if clause.is_span or not clause.follows(number.start, "counted with số"):
            yield dated


def _with_issuer(clause: Clause, head: Match) -> Iterator[Match]:
    letters = letters_from(clause.words, _past_slash(clause, head.end))
    while (
        letters and clause.precedes(letters[-1].start, "everyday letters") and not _is_known(spelled(letters))
    ):
        letters.pop()
    text = spelled(letters)
    form = next((text[:length] for length in (4, 3, 2) if text[:length] in _spellings("document forms")), "")
    if len(text) < 2 or (len(text) < 4 and form != "QH" and not clause.follows(head.start, "documents")):
        return
    end, issuer = letters[-1].end, text.removeprefix(form)
    issuer = _spellings("issuers").get(issuer, issuer)
    form = _spellings("document forms").get(form, "")
    if form == "QH":  # the National Assembly's term follows
        end, term = next(clause.integers(end, 1, 20), (end, ""))
        yield Match(head.start, end, f"{head.text}/QH{term}")
    elif issuer == PARTY:
        yield Match(head.start, end, f"{head.text}-{form}/{issuer}")
    else:
        yield Match(head.start, end, f"{head.text}/{'-'.join(filter(None, (form, issuer)))}")


def _past_slash(clause: Clause, at: int) -> int:
    slash = cue("slashes").starting(clause.words, at)
    return slash[0] if slash else at


def _is_known(letters: str) -> bool:
    return letters in _spellings("document forms") or letters.endswith(tuple(_spellings("issuers")))


@cache
def _spellings(name: str) -> dict[str, str]:
    """Spelling tells neither Đ from D nor the case."""
    return {written.upper().replace("Đ", "D"): written for written in listed(name)}
