import gc

import pytest

from noiviet.scoring import score
from noiviet.scoring.wer import lines

PAIRS = [
    ("Họp ngày 5/6 tại Huế", "họp ngày năm tháng sáu tại quế"),
    ("Còn 7 vé", "Còn 7 vé"),
    ("", "ba mươi"),
    ("Huế mưa 2/9, Vinh thì đến tận 3/9", "huế mưa hai tháng chín vinh thì đến tận bốn tháng chín"),
    ("Còn 7 vé", "còn tám vé"),
]


def counted(**options):
    found = score(*zip(*PAIRS, strict=True), terms=["Huế"], **options)
    return found.line_errors, *([one.line for one in tally.mistakes] for tally in found.tallies.values())


@pytest.mark.parametrize("characters", [1, 70, 10_000])
def test_mistakes_keep_their_lines_however_the_lines_are_batched(monkeypatch, characters):
    monkeypatch.setattr(lines, "BATCH", characters)
    assert counted() == ([1, 0, 1, 1, 1], [2, 3, 4], [0])


def test_there_may_be_more_workers_than_lines():
    assert score(["2 ô", "3 ô"], ["hai ô", "bốn ô"], workers=5).line_errors == [0, 1]


def test_the_collector_is_left_as_it_was():
    frozen = gc.get_freeze_count()
    counted()
    assert gc.isenabled()
    assert bool(gc.get_freeze_count()) == bool(frozen)
