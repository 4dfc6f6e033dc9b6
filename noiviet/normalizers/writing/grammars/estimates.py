"""Two numbers said side by side for a rough amount: 2-3 hôm, 700-800, 30-40 triệu."""

from collections.abc import Iterator

from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing.clause import Clause, KnownSpan
from noiviet.normalizers.writing.grammars import measures, ranges
from noiviet.normalizers.writing.grammars.notation import amounts
from noiviet.normalizers.writing.grammars.rules import Grammar
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.splitting import is_rough
from noiviet.schemas.kinds import Kind

_UP_TO_TEN = known.DIGITS | dict.fromkeys(known.TEN, 10)


def in_text(clause: Clause, at: int) -> Iterator[Match]:
    if clause.words[at + 1] in known.EVERY:
        yield from _of_digits(clause, at)
        yield from _of_tens(clause, at)


def in_span(span: KnownSpan) -> Iterator[Match]:
    """Two near numbers. `ranges` has every other way to cut the words."""
    for low in filter(_is_short, amounts(span, 0)):
        for high in ranges.ends(span, low.end):
            if _are_near(span, low, high):
                yield Match(0, high.end, ranges.joined(span, low, high))


def _of_digits(clause: Clause, at: int) -> Iterator[Match]:
    """`hai ba hôm` is two or three days, and not 23."""
    low, high = _UP_TO_TEN.get(clause.words[at]), _UP_TO_TEN.get(clause.words[at + 1])
    if not low or not high or not is_rough(low, high) or not clause.numbers(at):
        return
    if clause.is_named(at, at + 2) or clause.follows(at, "listed"):
        return
    noun = clause.words[at + 2]
    if noun == "mươi" and clause.follows(at, "titles"):  # anh hai ba mươi tuổi
        return
    if noun in ("mươi", "năm") and clause.is_after_a_short_label(at):  # lớp ba bốn mươi em; tháng ba bốn năm
        return
    if noun in ranges.ZEROS or noun in known.SCALES:
        yield from _amounts(clause, at, low, high)
    elif _is_a_count(clause, at, low, high):
        yield Match(at, at + 2, f"{low}-{high}")


def _is_a_count(clause: Clause, at: int, low: int, high: int) -> bool:
    noun, after = clause.words[at + 2 : at + 4]
    if high != low + 1:
        return low == 5 and clause.precedes(at + 2, "short times")
    if clause.words[at - 1] == "cấp":  # of wind
        return noun not in known.EVERY
    is_date = clause.numbers(at + 3) or (noun == "tháng" and (after == "năm" or after in known.NAMED))
    is_years = high == 5 and noun != "năm"  # bốn năm ngày càng
    return low > 1 and clause.precedes(at + 2, "roughly counted") and not is_date and not is_years


def _amounts(clause: Clause, at: int, low: int, high: int) -> Iterator[Match]:
    """`bảy tám trăm` is 700-800. With `năm` or `một` in the pair, a word such as `khoảng` must show it."""
    zeros = ranges.ZEROS.get(clause.words[at + 2], "")
    after, later = clause.words[at + 3 : at + 5]
    is_everyday = after in ("một", "năm") and later not in known.EVERY  # hai ba triệu một tháng
    goes_on = after in known.EVERY and after not in known.SCALES and not is_everyday
    is_plain = {low, high}.isdisjoint((1, 5)) and clause.words[at - 1] not in known.EVERY
    if (is_plain or clause.follows(at, "roughly")) and not goes_on and not (zeros and high == 10):
        amount = Match(at, at + 2 + bool(zeros), f"{low}{zeros}-{high}{zeros}")
        if zeros and clause.is_measured(amount.end):
            yield from measures.with_unit(clause, amount)
        yield amount


def _of_tens(clause: Clause, at: int) -> Iterator[Match]:
    """mười ba mười bốn tuổi; hai mươi hai mươi lăm tỷ"""
    for low in amounts(clause, at):
        if not _is_short(low) or not clause.numbers(low.end):
            return
        for high in ranges.ends(clause, low.end):
            if _are_near(clause, low, high) and _is_an_estimate(clause, low, high):
                yield Match(at, high.end, ranges.joined(clause, low, high))
            return


def _is_short(amount: Match) -> bool:
    return len(amount.text) in (2, 3) and amount.text.isdecimal()


def _are_near(clause: Clause, low: Match, high: Match) -> bool:
    leading = ranges.LEADING.match(high.text)
    top = leading[0].removesuffix(".000") if leading else ""
    if not top.isdecimal() or "," in high.text:
        return False
    step, bottom = int(top) - int(low.text), int(low.text)
    if bottom < 100:
        return step in (1, 2) or (bottom % 5 == 0 and step in (5, 10))
    is_restart = clause.words[low.start : low.end] == clause.words[low.end : 2 * low.end - low.start]
    return bottom % 10 == 0 and step in (10, 20, 50, 100) and not is_restart


def _is_an_estimate(clause: Clause, low: Match, high: Match) -> bool:
    """Bare numbers may be someone counting, and a label is no end of a range."""
    if clause.is_numeric(low.start - 1) or (clause.is_numeric(high.end) and not _is_a_word(clause, high.end)):
        return False
    if "/" in high.text or clause.words[high.end - 1] in known.SCALES:
        return True
    if clause.follows(low.start, "seasons") or clause.follows(low.start, "roughly"):
        return True
    is_counted = not high.text.isdecimal() or clause.is_counted(high.end)
    return is_counted and not clause.follows(low.start, "labels")


def _is_a_word(clause: Clause, at: int) -> bool:
    return clause.words[at] in ("không", "một", "năm") and clause.words[at + 1] not in known.PLACES


GRAMMAR = Grammar((Kind.RANGE,), in_span, in_text)
