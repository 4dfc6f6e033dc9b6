"""The grammars do not see a filler such as `ờ`, unless it is what keeps two numbers apart."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from noiviet.normalizers.numerals import numerals_at
from noiviet.normalizers.numerals.parser import LONGEST
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.units import unit_at

FILLERS = lexicon.word_list("fillers")
FEWEST_DICTATED, FEWEST_ANNOUNCED = 6, 4  # digits


def is_a_filler(words: Sequence[str], at: int) -> bool:
    return words[at] in FILLERS and not unit_at(words, at)  # ơ rô


def passed_over(words: Sequence[str]) -> set[int]:
    fillers = [at for at in range(len(words)) if is_a_filler(words, at)]
    dropped = set(fillers)
    fluent = Clause([word for at, word in enumerate(words) if at not in dropped])
    return {at for earlier, at in enumerate(fillers) if not _parts(fluent, at - earlier)}


def _parts(clause: Clause, gap: int) -> bool:
    """Whether a pause before a word must stay, so that it and the word before are not read together."""
    earlier, before, after, later = (clause.words[at] for at in range(gap - 2, gap + 2))
    if before not in known.EVERY:
        return False
    if after not in known.EVERY:  # ba à ngày mai con về
        return earlier not in known.EVERY and not clause.is_measured(gap) and later not in known.EVERY
    start = _start_of_run(clause, gap)
    if _is_dictated(clause, start):
        return False
    if after == "năm" and before in known.TENS | known.TEN:  # as years, or as a flat five
        return later in known.TENS | known.HUNDRED
    if before in known.DIGITS and after in known.DIGITS:  # hai ờ ba
        return not any(at < gap < end and clause.is_year(at) for at, end in _cuts(clause, start))
    if before in known.POWERS and after in known.DIGITS and clause.precedes(gap + 1, "counted"):
        return True  # hai triệu ờ ba người
    return any(end == gap for _, end in _cuts(clause, start))


def _start_of_run(clause: Clause, gap: int) -> int:
    start = gap
    while start > gap - LONGEST and clause.words[start - 1] in known.EVERY:
        start -= 1
    return start


def _cuts(clause: Clause, at: int) -> Iterator[tuple[int, int]]:
    """Where each likely number of a run starts and ends."""
    limit = at + 2 * LONGEST
    while at < limit and clause.words[at] in known.EVERY:
        end = at + next((numeral.length for numeral in clause.likeliest(at)), 1)
        yield at, end
        at = end


def _is_dictated(clause: Clause, start: int) -> bool:
    run = list(takewhile(known.EVERY.__contains__, clause.words[start : start + LONGEST]))
    if not known.LONE_DIGITS.issuperset(run[:2]) or not known.SCALES.keys().isdisjoint(run):
        return False
    is_announced = clause.is_near(start, "dictated") or clause.is_near(start, "phones")
    fewest = FEWEST_ANNOUNCED if is_announced else FEWEST_DICTATED
    return any(len(numeral.digits) >= fewest for numeral in numerals_at(run))
