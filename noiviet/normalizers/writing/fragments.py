"""Matches that may hold only part of their number, or a word of the next."""

import re

from noiviet.normalizers.numerals import vocabulary
from noiviet.normalizers.writing.clause import Clause, Match

_ROUND = re.compile(r"\d[^1-9]*")


def lacks_its_start(clause: Clause, match: Match) -> bool:
    """The unwritten word before belongs to the number, in a way that no grammar reads: trăm năm mươi."""
    known, words, at = vocabulary(), clause.words, match.start
    earlier, before = words[at - 2], words[at - 1]
    if before not in known.every or words[at] not in known.every or not match.text[0].isdecimal():
        return False
    if before in known.no_tens:
        return _is_a_power(earlier)
    if before in known.places:
        return earlier != "phần"
    is_a_word = earlier == "thứ" or clause.follows(at, "ordinary ends") or clause.follows(at - 1, "titles")
    if is_a_word or not (digit := known.digits.get(before)):
        return False
    if words[at] in known.ten:  # misheard for mươi
        return digit not in (1, 5)
    is_rough = known.digits.get(words[at]) == digit + 1 and words[at + 1] in ("trăm", "chục")  # bốn năm trăm
    return is_rough and bool(_ROUND.fullmatch(match.text))


def lacks_its_end(clause: Clause, match: Match) -> bool:
    """The same of the word after: hai nghìn trăm mốt, mười mốt, hai mươi mấy."""
    known, last, after = vocabulary(), clause.words[match.end - 1], clause.words[match.end]
    if after in known.no_tens:
        goes_on = _is_a_power(last)
    elif after in ("mấy", "mốt", "lăm"):
        goes_on = last in known.places or last in known.ten
    elif after in known.places:  # a rough amount leaves its scale as a word: 2-3 triệu
        goes_on = last in known.every and "-" not in match.text
    else:  # hai nghìn lẻ hai ba is 2023, or 2002 and 3
        is_open = last == "hai" and clause.words[match.end - 2] in known.no_tens
        goes_on = is_open and after in known.after_tens and after != "một"
    return goes_on and not clause.is_ordinary(match.end)


def may_end_elsewhere(clause: Clause, match: Match) -> bool:
    known, words, end = vocabulary(), clause.words, match.end
    if words[end] == "năm" and words[end + 1] == "tuổi":  # hai mươi năm tuổi is 25, or 20 years old
        return words[end - 1] in known.tens and not clause.precedes(end + 1, "kinds of age")
    if end - match.start < 3 or words[end - 1] not in known.digits or not _is_a_power(words[end - 2]):
        return False
    if (words[end - 4], words[end - 3], known.scales.get(words[end - 2])) == ("năm", "hai", 1000):
        return not clause.unit(end)  # năm hai nghìn tám is likelier 2008 than 52.800
    return clause.precedes(end, "portions")  # năm trăm hai viên is 520 pills, or two of 500 mg


def _is_a_power(word: str) -> bool:
    return word in vocabulary().hundred or word in vocabulary().scales
