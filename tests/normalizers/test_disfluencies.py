from dataclasses import asdict
from functools import cache
from random import Random

import pyarrow as pa
import pytest

from noiviet.normalizers.speaking.disfluencies import add_disfluencies
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.pipelines.verifying.rows import SPLIT_CHECKS, check_rows
from noiviet.schemas.pair import ROW_SCHEMA, Pair

SENTENCES = ["Em là Lan, năm nay 20 tuổi.", "Giá là 2.500.000 đồng thôi ạ.", "Anh gọi số 0912345678 nhé!"]


class Hesitant(Random):
    """Pauses ten times as often as people do."""

    def random(self):
        return super().random() / 10


@cache
def clean():
    return [Pair.from_row(row) for row in verbalize(pa.array(SENTENCES), seed=None).pairs.to_pylist()]


@cache
def disfluent():
    rng = Hesitant(1)
    return [add_disfluencies(pair, rng) for pair in clean() * 200]


def test_every_row_passes_the_checks_of_verify():
    rows = [asdict(pair) | {"id": "", "source": {"file": "talk.txt", "line": 1}} for pair in disfluent()]
    batch = pa.RecordBatch.from_pylist(rows, ROW_SCHEMA)
    assert list(check_rows(batch, SPLIT_CHECKS, "spoken")) == []


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("à em là lan", "À em là Lan,"),
        ("em em là lan", "Em em là Lan,"),
        ("em là à lan", "Em là à Lan,"),
        ("hai hai mươi tuổi", "hai 20 tuổi."),
        ("là hai là hai triệu", "là hai là 2.500.000"),
        ("là hai triệu à năm trăm nghìn", "là à 2.500.000"),
    ],
)
def test_both_sides_keep_the_words(spoken, written):
    assert any(spoken in pair.spoken and written in pair.written for pair in disfluent())


def test_dictated_digits_are_never_repeated():
    phones = {pair.spoken.partition("số ")[2].replace("à ", "") for pair in disfluent()[2::3]}
    assert phones == {"không chín một hai ba bốn năm sáu bảy tám nhé"}


def test_most_rows_are_left_alone():
    rng = Random(1)
    assert 0.6 < sum(add_disfluencies(pair, rng) is pair for pair in clean() * 200) / 600 < 0.95
