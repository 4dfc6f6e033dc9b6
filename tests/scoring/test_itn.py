import pytest

from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.itn.metrics import number_rates, tally
from noiviet.scoring.itn.numbers import judge_numbers

PAIR = Pair(
    spoken="giá tăng ba phẩy năm phần trăm ở thanh hóa",
    written="Giá tăng 3,5% ở Thanh Hóa.",
    tags=[1, 0, 1, 2, 2, 2, 2, 0, 1, 1],
    spans=[
        Span(0, 1, 0, 1, Kind.PLAIN),
        Span(2, 7, 2, 3, Kind.PERCENT),
        Span(8, 9, 4, 5, Kind.PLAIN),
        Span(9, 10, 5, 6, Kind.PLAIN),
    ],
)


def rates(output, with_pnc):
    return tally([PAIR], [output], with_pnc=with_pnc).rates()


@pytest.mark.parametrize(
    ("output", "with_pnc", "errors", "itn_errors", "itn_words"),
    [
        ("Giá tăng 3,5% ở Thanh Hoá.", True, 0, 0, 4),
        ("giá tăng 3,5% ở thanh hóa", True, 3, 3, 4),
        ("giá tăng 3,5% ở thanh hóa .", False, 0, 0, 1),
        ("giá tăng 35% ở thanh hóa", False, 1, 1, 1),
        ("giá giảm 3,5% ở thanh hóa", False, 1, 0, 1),
        ("giá tăng 3,5% nữa ở thanh hóa", False, 1, 1, 1),
        ("giá đã tăng 3,5% ở thanh hóa", False, 1, 0, 1),
        (PAIR.spoken, False, 5, 5, 1),
        ("", True, 6, 4, 4),
    ],
)
def test_errors_are_charged_to_their_group(output, with_pnc, errors, itn_errors, itn_words):
    found = rates(output, with_pnc)
    assert (found.errors, found.itn_errors, found.itn_words) == (errors, itn_errors, itn_words)
    share = itn_words / 6
    assert found.wer == pytest.approx(share * found.i_wer + (1 - share) * found.ni_wer)


def test_accuracy_by_kind():
    kinds = rates("Giá tăng 3,5% ở thanh Hóa.", True).kinds
    assert kinds[Kind.PERCENT].accuracy == 1
    assert kinds[Kind.PLAIN].accuracy == pytest.approx(2 / 3)
    assert Kind.PLAIN not in rates("", False).kinds


def test_paired_interval_excludes_zero_for_a_better_system():
    pairs = [PAIR] * 20
    good, bad = (tally(pairs, [output] * 20, with_pnc=True) for output in (PAIR.written, PAIR.spoken))
    assert good.minus(bad).high < 0


def test_wrong_and_unwritten_numbers_are_told_apart():
    outputs = [PAIR.written, "giá tăng 35% ở thanh hóa", PAIR.spoken, PAIR.spoken]
    numbers = number_rates([PAIR] * 4, outputs)
    assert (numbers.spans, numbers.wrong_digits, numbers.unwritten) == (4, 0.25, 0.5)
    assert (numbers.figures, numbers.unspoken) == (2, 0.5)


@pytest.mark.parametrize(
    ("kind", "written", "output", "verdict"),
    [
        [part.strip() for part in line.split("|")]
        for line in """
        date | 2/9/1945 | 2 tháng 9 năm 1945 | right
        date | 02.9 | 2/9 | right
        date | 2/9/1945 | 29/1945 | wrong_digits
        range | 12-19.6 | 12 đến 19/6 | right
        time | 8h00 | 8 giờ | right
        time | 8h30 | 8:30 | right
        time | 8h30 | 8h | wrong_digits
        cardinal | 1.500.000 | 1,5 triệu | right
        cardinal | 250k | 250.000 | right
        cardinal | 5 | năm | right
        cardinal | 15 | mười lăm | unwritten
        cardinal | 15 | 50 | wrong_digits
        decimal | 3,05 | 3.05 | right
        decimal | 3,05 | 3,5 | wrong_digits
        measure | -3°C | 3 độ C | wrong_digits
        measure | 300m2 | 300 m² | right
        measure | 1m75 | 1,75 m | right
        range | 2008 -2009 | 2008-2009 | right
        score | 2-1 | 21 | wrong_digits
        score | 2-1 | hai một | unwritten
        roman | XXI | 21 | right
        digits | 0912 345 678 | 0912345678 | right
        digits | 0912 345 678 | 912345678 | wrong_digits
        digits | 0912 | không chín một hai | unwritten
        code | U23 | u 23 | right
        """.strip().splitlines()
    ],
)
def test_numbers_are_compared_by_value(kind, written, output, verdict):
    span = Span(1, 4, 1, 1 + len(written.split()), Kind(kind))
    pair = Pair("là hai tháng ba đó", f"Là {written} đó.", [], [span])
    assert [number.verdict for number in judge_numbers(pair, f"là {output} đó")] == [verdict]


def test_a_scale_outside_the_span_may_be_folded_in():
    pair = Pair("", "Thu 1.400 tỷ đồng.", [], [Span(1, 5, 1, 2, Kind.CARDINAL)])
    assert next(judge_numbers(pair, "thu 1400000000000 đồng")).verdict == "right"
    assert next(judge_numbers(pair, "thu 1400000000 đồng")).verdict == "wrong_digits"
