"""The numbers of legal documents, which are codes: 01/2017/NĐ-CP, 12-NQ/TW."""

import re
from collections.abc import Iterator

from noiviet.normalizers.numerals import Manner, Numeral, numerals_at
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.letters import by_letters, letters_from, spelled
from noiviet.normalizers.writing.phrases import Match, cue
from noiviet.normalizers.writing.splitting import YEAR, is_grouped, is_year
from noiviet.schemas.kinds import Kind

LONGEST_NUMBER = 5  # digits
PARTY = "TW"  # its documents are punctuated the other way round
_FORM_AND_ISSUER = re.compile("[A-ZĐ][-/][A-Z]|/QH")


def matches(clause: Clause, at: int) -> Iterator[Match]:
    is_named = clause.is_cued(at - (clause.words[at - 1] == "số"), "documents")
    # One document may follow another.
    if not (is_named or clause.words[at - 1] == "số" or 0 < at == clause.free):
        return
    numerals = [numeral for numeral in numerals_at(clause.words, at) if _is_number(clause, at, numeral)]
    numbers = [Match(at, at + numeral.length, numeral.digits) for numeral in numerals]
    found = [dated for number in numbers for dated in _with_year(clause, number)]
    found += [issued for number in numbers for issued in _with_issuer(clause, number)]
    yield from (match for match in found if is_named or _FORM_AND_ISSUER.search(match.text))


def _is_number(clause: Clause, at: int, numeral: Numeral) -> bool:
    end, digits = at + numeral.length, numeral.digits
    if not digits.isdecimal() or len(digits) > LONGEST_NUMBER or is_grouped(clause.words[at:end], numeral):
        return False
    if clause.words[at] == "năm" and numeral.style is Manner.DIGITS and YEAR.fullmatch(digits[1:]):
        return False  # kế hoạch năm hai không hai lăm
    if clause.words[end - 1] != "năm" or not any(map(is_year, numerals_at(clause.words, end))):
        return numeral.style is not Manner.DIGITS or len(digits) > 2 or digits[0] == "0"
    # That `năm` is the word for the year, unless the number needs it: không năm, một hai năm, linh năm.
    shorter = [other for other in numerals_at(clause.words, at) if other.length == numeral.length - 1]
    is_whole_without = any(other.style is not Manner.DIGITS or other.length > 2 for other in shorter)
    return digits == "05" or (numeral.length > 1 and not is_whole_without and digits[0] != "0")


def _with_year(clause: Clause, number: Match) -> Iterator[Match]:
    at = _past_slash(clause, number.end) + (clause.words[number.end] == "năm")
    for year in filter(is_year, numerals_at(clause.words, at)):
        dated = Match(number.start, at + year.length, f"{number.text}/{year.digits}")
        yield from _with_issuer(clause, dated)
        yield dated


def _with_issuer(clause: Clause, head: Match) -> Iterator[Match]:
    letters = letters_from(clause.words, _past_slash(clause, head.end))
    while letters and _is_a_word(clause, letters):
        letters.pop()
    text = spelled(letters)
    form = next((text[:length] for length in (4, 3, 2) if text[:length] in by_letters("document forms")), "")
    if len(text) < 2 or not (form or "/" in head.text or clause.is_span or clause.words[head.end] == "trên"):
        return
    end, issuer = letters[-1].end, text.removeprefix(form)
    issuer = by_letters("issuers").get(issuer, issuer)
    form = by_letters("document forms").get(form, "")
    if form == "QH":  # the National Assembly's term follows
        term = next(clause.integers(end, 1, 20), Match(end, end, ""))
        yield Match(head.start, term.end, f"{head.text}/QH{term.text}")
    elif issuer == PARTY:
        yield Match(head.start, end, f"{head.text}-{form}/{issuer}")
    else:
        yield Match(head.start, end, f"{head.text}/{'-'.join(filter(None, (form, issuer)))}")


def _past_slash(clause: Clause, at: int) -> int:
    slash = cue("slashes").starting(clause.words, at)
    return slash.end if slash else at


def _is_a_word(clause: Clause, letters: list[Match]) -> bool:
    """Whether the last letter is the next word of the sentence: nờ đê xê pê quy định."""
    text = spelled(letters)
    is_known = text in by_letters("document forms") or text.endswith(tuple(by_letters("issuers")))
    return not is_known and clause.precedes(letters[-1].start, "everyday letters")


GRAMMAR = Grammar((Kind.CODE,), in_text=matches)
