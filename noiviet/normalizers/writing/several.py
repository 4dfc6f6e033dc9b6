"""Words that read as one number, but may be a restart, a stutter or the start of a countdown."""

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.phrases import Match


def starts_a_countdown(clause: Clause, match: Match) -> bool:
    return match.text == "19" and clause.words[match.end : match.end + 2] == ("tám", "bảy")


def is_a_false_start(clause: Clause, match: Match) -> bool:
    """hai trăm hai trăm năm mươi; or either side of the stutter in một trăm hai hai mươi."""
    words, end = clause.words, match.end
    if words[end] not in known.EVERY:
        return _stutters(clause, match.start)
    said, again = words[match.start : end], 2 * end - match.start
    if words[end:again] == said and clause.is_numeric(again):
        return words[again] in known.SCALES or said[-1] in known.POWERS
    return _stutters(clause, match.start) or _stutters(clause, end)


def _stutters(clause: Clause, at: int) -> bool:
    earlier, before, word, after = (clause.words[place] for place in range(at - 2, at + 2))
    if before != word or word not in known.DIGITS or after not in known.MULTIPLIERS:
        return False
    return known.POWERS.get(after, 10) < known.POWERS.get(earlier, 0)
