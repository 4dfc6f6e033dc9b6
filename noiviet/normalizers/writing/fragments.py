"""Matches that may hold only part of their number, or a word of the next."""

import re

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.hearing.near_sounds import may_be_a_last_digit
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import is_rough

_ROUND = re.compile(r"\d[^1-9]*(?:m[23])?")


def lacks_its_start(clause: Clause, match: Match) -> bool:
    """The unwritten word before belongs to the number, in a way that no grammar reads: trăm năm mươi."""
    words, at = clause.words, match.start
    earlier, before = words[at - 2], words[at - 1]
    if before not in known.EVERY or words[at] not in known.EVERY or not match.text[0].isdecimal():
        return False
    if before in known.NO_TENS or before == "không":
        return earlier in known.POWERS
    if before in known.POINT:
        return earlier in known.DIGITS
    if before in known.PLACES:
        return earlier != "phần"
    is_a_word = earlier == "thứ" or clause.follows(at, "ordinary ends") or clause.follows(at - 1, "titles")
    if is_a_word or not (digit := known.DIGITS.get(before)):
        return False
    if words[at] in known.TEN and digit not in (1, 5):  # misheard for mươi
        return True
    return _ends_a_guess(clause, match, digit)


def _ends_a_guess(clause: Clause, match: Match, low: int) -> bool:
    """bốn năm trăm; một hai phần trăm; but not năm sáu mươi, nor một năm mười triệu."""
    at = match.start
    word, place = clause.words[at : at + 2]
    if low == 5 and (place == "mươi" or clause.words[at - 2] in known.EVERY):
        return False
    is_amount = place in known.MULTIPLIERS or clause.is_measured(at + 1)
    high = 10 if word in known.TEN else known.DIGITS.get(word, 0)
    return is_amount and is_rough(low, high) and bool(_ROUND.fullmatch(match.text))


def lacks_its_end(clause: Clause, match: Match) -> bool:
    """The same of the word after: hai nghìn trăm mốt, mười mốt, hai mươi mấy."""
    last, after = clause.words[match.end - 1], clause.words[match.end]
    if after in known.NO_TENS:
        goes_on = last in known.POWERS
    elif after == "không":  # hai nghìn không trăm hai; tám trăm không bốn
        goes_on = last in known.POWERS and clause.words[match.end + 1] in known.HUNDRED.union(known.DIGITS)
    elif after in ("mấy", "mốt", "lăm"):
        goes_on = last in known.PLACES or last in known.TEN
    elif after in known.POINT:
        goes_on = last in known.EVERY and clause.words[match.end + 1] in known.DIGITS
    elif after in known.PLACES:  # a rough amount leaves its scale as a word: 2-3 triệu
        goes_on = last in known.EVERY and "-" not in match.text
    else:  # hai nghìn lẻ hai ba is 2023, or 2002 and 3
        is_open = last == "hai" and clause.words[match.end - 2] in known.NO_TENS
        goes_on = is_open and after in known.AFTER_TENS and after != "một"
    return goes_on and not clause.is_ordinary(match.end)


def may_end_elsewhere(clause: Clause, match: Match) -> bool:
    words, end = clause.words, match.end
    if words[end] == "năm" and words[end + 1] == "tuổi":  # hai mươi năm tuổi is 25, or 20 years old
        return words[end - 1] in known.TENS and not clause.precedes(end + 1, "kinds of age")
    if words[match.start : end + 1] == ("bốn", "năm") and clause.precedes(end + 1, "roughly counted"):
        return True  # bốn năm người is likelier four or five people than four years
    if words[end] == "năm" and _may_end_in_five(clause, match):
        return True
    if words[end] not in known.EVERY and may_be_a_last_digit(clause, end):
        return True
    if end - match.start < 3:
        return False
    if _may_be_a_price_each(clause, match) or _may_be_a_dose(clause, end):
        return True
    if words[end - 1] not in known.DIGITS or words[end - 2] not in known.POWERS:
        return False
    if (words[end - 4], words[end - 3], known.SCALES.get(words[end - 2])) == ("năm", "hai", 1000):
        return not clause.unit(end)  # năm hai nghìn tám is likelier 2008 than 52.800
    return clause.precedes(end, "portions")  # năm trăm hai viên is 520 pills, or two of 500 mg


def _may_end_in_five(clause: Clause, match: Match) -> bool:
    """A label is seldom followed by years: điều ba mươi năm; hai mươi năm phố huế."""
    at, end = match.start, match.end
    last = clause.words[end - 1]
    is_tens = last in known.TENS or last in known.TEN
    if not (is_tens or (last in known.DIGITS and end == at + 1)) or not match.text.isdecimal():
        return False
    if clause.precedes(end + 1, "after year") or clause.is_ordinary(end) or clause.is_numeric(end + 1):
        return False
    if clause.follows(at, "not labels"):
        return False
    if clause.follows(at, "named by digits") or clause.follows(at, "listed"):
        return True
    return is_tens and (clause.precedes(end + 1, "streets") or clause.follows(at, "before houses"))


def _may_be_a_price_each(clause: Clause, match: Match) -> bool:
    """bán ba mươi một ký is likelier 30 a kilo, since 31 is ba mươi mốt."""
    words, at = clause.words, match.start + 2
    if words[at - 1 : at + 1] != ("mươi", "một") or words[at + 1] in known.EVERY:
        return False
    return clause.precedes(at + 1, "per") and clause.is_near(match.start, "prices")


def _may_be_a_dose(clause: Clause, end: int) -> bool:
    """hai trăm năm mươi hai viên một ngày"""
    is_daily = clause.words[end + 1] in ("một", "mỗi") and clause.words[end + 2] in ("ngày", "lần")
    is_long = clause.words[end - 1] in known.DIGITS and clause.words[end - 2] in known.TENS | known.NO_TENS
    return is_daily and is_long and clause.precedes(end, "doses")
