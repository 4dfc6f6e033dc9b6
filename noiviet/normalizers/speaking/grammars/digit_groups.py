"""Long runs of digits as people dictate them: one by one, in pairs or threes, or with repeats counted."""

import re

from noiviet.normalizers.reading import Reading, either, weight
from noiviet.normalizers.speaking.grammars.number_words import below_100, digit_by_digit, word

SHORTEST_GROUPED = 6  # digits; `mười hai ba mươi tư` would be two numbers
_REPEAT = re.compile(r"((\d)\2{2,})")


def dictated(groups: list[str]) -> Reading:
    """The groups in which the digits were typed."""
    digits = "".join(groups)
    usual = digit_by_digit(digits)
    if len(digits) < SHORTEST_GROUPED:
        return usual
    forms = ((_in_pairs(groups), 0.1), (_in_threes(groups), 0.05), (_with_repeats_counted(digits), 0.5))
    others = [(said, weight(share, "conversational")) for said, share in forms if said]
    return either((usual, weight(1)), *others)


def _in_pairs(groups: list[str]) -> Reading:
    """An odd group's first digit stands alone."""
    return tuple(_group(part) for group in groups for part in re.findall(r"^\d(?=(?:\d\d)*$)|\d\d", group))


def _in_threes(groups: list[str]) -> Reading | None:
    return tuple(map(_group, groups)) if any(len(group) == 3 for group in groups) else None


def _group(digits: str) -> Reading:
    """A group that ended in `mươi` or `trăm` would take in the next digit, so one with a zero is spelled."""
    if "0" in digits or len(digits) not in (2, 3):
        return digit_by_digit(digits)
    tens = below_100(int(digits[-2:]), may_shorten=False)
    return (word(digits[0]), word(100), tens) if len(digits) == 3 else tens


def _with_repeats_counted(digits: str) -> Reading | None:
    """không chín một ba số tám. Only the last run is counted, and never the digits that open the number."""
    runs = [run for run in _REPEAT.finditer(digits) if run.start() and len(run[0]) < 7]
    if not runs:
        return None
    before, after = digits[: runs[-1].start()], digits[runs[-1].end() :]
    return (digit_by_digit(before), word(len(runs[-1][0])), "số", word(runs[-1][2]), digit_by_digit(after))
