import random
from pathlib import Path

import pytest

from noiviet import write
from noiviet.normalizers.text import number_words as known

LINES = (Path(__file__).parent / "cases" / "dictation.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("# ")])
def test_running_text(line):
    spoken, _, written = line.partition("\t")
    assert write(spoken) == (written or spoken)


@pytest.mark.parametrize(
    ("frame", "length"),
    [
        ("mã pin là {}", 4),
        ("mã đơn hàng của chị là {} nhé", 7),
        ("dạ {} ạ", 6),
        ("số hợp đồng {} của anh", 8),
        ("máy lẻ {}", 3),
        ("{}", 12),
    ],
)
def test_random_digits_come_out_as_one_figure(frame, length):
    draw = random.Random(0).choices
    strings = ["".join(draw("0123456789", k=length)) for _ in range(200)]
    names = {str(digit): known.names_of(digit, known.DIGITS)[0] for digit in range(10)}
    said = [frame.format(" ".join(names[digit] for digit in digits)) for digits in strings]
    assert sum(write(line) == frame.format(digits) for line, digits in zip(said, strings, strict=True)) >= 198
