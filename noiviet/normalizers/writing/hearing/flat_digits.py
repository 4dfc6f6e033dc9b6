"""Some say `năm` for `lăm` or `rưỡi`, and `một` for `mốt`. Only the words around can show it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.letters import letter_names
from noiviet.normalizers.writing.phrases import cue
from noiviet.normalizers.writing.splitting import LONGEST_YEAR

MOST_FLAT_FIVES = 3  # in one span
_TENS = known.TEN.union(["mươi"], known.WHOLE_TENS)
_NO_TWO_DIGITS = {(3, 5), (4, 5), (5, 1)}  # two rough amounts, and the `năm` of a year
_FLAT = frozenset({"năm", "một", "lăm", "mốt"})


def with_standard_digits(words: Sequence[str]) -> Sequence[str]:
    if _FLAT.isdisjoint(words):
        return words
    flat = [at for at, word in enumerate(words) if word in _FLAT and at and words[at - 1] in known.EVERY]
    if not flat:
        return words
    clause, standard = Clause(words), list(words)
    for at in flat:
        standard[at] = _standard(clause, at)
    return standard


def each_way_to_hear_fives(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """As running text would, and then with more and more of the fives after tens taken as digits."""
    yield with_standard_digits(words)
    fives = [at for at in reversed(range(1, len(words))) if words[at] == "năm" and words[at - 1] in _TENS]
    for count in range(MOST_FLAT_FIVES + 1):
        for chosen in combinations(fives[:MOST_FLAT_FIVES], count):
            yield ["lăm" if at in chosen else word for at, word in enumerate(words)]


def _standard(clause: Clause, at: int) -> str:
    before, word = clause.words[at - 1 : at + 1]
    if word == "lăm":  # the other way round: phẩy lăm, một trăm lăm mươi
        opens = before in known.POWERS and clause.words[at + 1] in known.TENS | known.HUNDRED
        return "năm" if opens or before in known.COMMA else word
    if word == "mốt":
        return "một" if before in known.TEN | known.COMMA else word
    if before in known.DIGITS and _ends_two_digits(clause, at):
        return "lăm" if word == "năm" else "mốt"
    if word == "năm" and _ends_a_label(clause, at):
        return "lăm"
    if word == "năm" and before in _TENS and _is_five(clause, at):
        return "lăm"
    return "rưỡi" if word == "năm" and before in known.POWERS and _is_half(clause, at) else word


def _is_five(clause: Clause, at: int) -> bool:
    """hai mươi năm is twenty years, unless what follows needs an amount, or what it ends is no count."""
    start = at - 1 - (clause.words[at - 1] == "mươi")
    if any(clause.follows(end, "date starts") for end in range(max(at - LONGEST_YEAR, 0), at + 1)):
        return _ends_a_year(clause, at)
    if _needs_an_amount(clause, start, at + 1) or _starts_a_range(clause, start, at + 1):
        return True
    is_long = clause.words[start - 1] in known.POWERS and clause.words[start - 2] != "phần"
    if (is_long or clause.follows(start, "before headcounts")) and clause.precedes(at + 1, "heads"):
        return not clause.precedes(at + 1, "not counted")
    if clause.words[at + 1] == "năm":  # hai mươi năm năm
        return not clause.is_ordinary(at + 1) and not clause.is_numeric(at + 2)
    is_named = clause.follows(start, "ranked") or (clause.follows(start, "before minutes") and start > 1)
    return is_named and not clause.is_numeric(at + 1) and not clause.precedes(at + 1, "after year")


def _ends_a_label(clause: Clause, at: int) -> bool:
    """A decree or a house counts no years: nghị định bốn năm; tại hai mươi năm phố huế."""
    before = clause.words[at - 1]
    if before not in _TENS and known.DIGITS.get(before, 0) < 2:
        return False
    if clause.precedes(at + 1, "after year") or clause.is_ordinary(at) or clause.words[at + 1] in known.EVERY:
        return False
    start = at - 1 - (before == "mươi")
    is_a_house = clause.precedes(at + 1, "streets") and clause.follows(start, "before houses")
    return is_a_house or clause.follows(start, "never before years")


def _starts_a_range(clause: Clause, start: int, end: int) -> bool:
    """A slightly higher number follows, and counts no years: ba mươi năm đến ba mươi bảy độ."""
    link = cue("range links").starting(clause.words, end)
    at = link.end if link else end
    if clause.words[at] not in known.EVERY or clause.words[start - 1] in known.EVERY:
        return False
    if link and not (clause.follows(start, "before ranges") or clause.precedes(end, "list links")):
        return False  # ba mươi năm tới
    low = known.DIGITS.get(clause.words[start], 1) * 10 + 5
    highs = [one for one in numerals_at(clause.words, at) if one.digits.isdecimal() and len(one.digits) == 2]
    if not highs or clause.words[at + highs[0].length] in ("năm", "tháng", "ngày", *known.HUNDRED):
        return False
    step = int(highs[0].digits) - low
    return 0 < step <= 5 if link else step == 1 and clause.unit(at + highs[0].length) is not None


def _ends_a_year(clause: Clause, at: int) -> bool:
    """từ năm hai nghìn mười năm đến nay"""
    is_over = at + 1 == clause.size or clause.precedes(at + 1, "clause goes on")
    return is_over and not clause.follows(at, "months")


def _ends_two_digits(clause: Clause, at: int) -> bool:
    """bảy năm phần trăm; ngày hai một tháng ba"""
    first, second = known.DIGITS[clause.words[at - 1]], known.DIGITS[clause.words[at]]
    if first < 2 or (first, second) in _NO_TWO_DIGITS or clause.words[at - 2] in known.EVERY:
        return False
    if clause.words[at + 1] == "tuổi":
        is_needed = second == 1 or _needs_an_amount(clause, at - 1, at + 1)
    else:
        is_rate = second == 1 and clause.unit(at + 1) and not clause.precedes(at + 1, "amount goes on")
        is_needed = first != second and not is_rate and _needs_an_amount(clause, at - 1, at + 1)
    return is_needed and not clause.is_year(at) and not _is_taken(clause, at - 1)


def _is_taken(clause: Clause, at: int) -> bool:
    """Whether a digit belongs to the word before it: lớp sáu, chú sáu, ngã sáu, vê sáu."""
    if clause.follows(at, "before single digits") or clause.follows(at, "titles"):
        return True
    return clause.follows(at + 1, "ordinary ends") or letter_names().ending(clause.words, at) is not None


def _needs_an_amount(clause: Clause, start: int, end: int) -> bool:
    word = clause.words[end]
    if word == "tuổi":  # a tree or a wine is hai mươi năm tuổi
        return clause.follows(start, "people") and not clause.precedes(end, "kinds of age")
    if word == "tháng":
        return clause.follows(start, "day names") and clause.words[end + 1] in known.EVERY
    if word == "giờ":  # also now: mười năm giờ mới gặp
        return clause.follows(start, "before times") or clause.words[start - 1] in known.TO
    if unit := clause.unit(end):
        return (unit.is_certain and word != "đồng") or clause.precedes(end, "never after years")
    return clause.precedes(end, "amount goes on") and not clause.is_ordinary(end)


def _is_half(clause: Clause, at: int) -> bool:
    """lương bảy triệu năm"""
    is_per = clause.words[at + 1] == "một" and clause.precedes(at + 2, "per")
    is_over = at + 1 == clause.size or is_per or clause.precedes(at + 1, "clause goes on")
    is_counted = clause.words[at - 2] in known.EVERY and not clause.is_near(at, "long ago")
    return is_over and is_counted and clause.is_near(at, "prices")
