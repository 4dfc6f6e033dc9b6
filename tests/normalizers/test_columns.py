"""A few texts take a short way through the primitives, which must end where the long way does."""

import random
from itertools import pairwise

import numpy as np
import pytest

from noiviet import speak
from noiviet.normalizers.text import columns


def random_texts(count):
    dice = random.Random(count)
    return ["".join(dice.choices("ađ1,  \t\n", k=dice.randrange(9))) for _ in range(count)]


def rows_of(words):
    return [[words.vocabulary[it] for it in words.ids[a:b]] for a, b in pairwise(words.offsets)]


def test_a_text_is_split_alike_alone_and_among_many():
    texts = random_texts(600)
    together = rows_of(columns.Words.split(columns.strings(texts)))
    assert ["".join(row) for row in together] == texts
    assert [rows_of(columns.Words.split(columns.strings([text])))[0] for text in texts] == together


@pytest.mark.parametrize("count", [0, 7, columns.FEW_PARTS])
def test_parts_are_joined_alike_however_many(count):
    texts = random_texts(count)
    offsets = np.array([0, count // 2, count // 2, count])
    joined = columns.joined([text.encode() for text in texts], np.arange(count)[::-1].copy(), offsets)
    assert joined.to_pylist() == ["".join(texts[::-1][a:b]) for a, b in pairwise(offsets)]


@pytest.mark.parametrize("seed", [None, 3])
def test_a_line_is_said_alike_whatever_lines_are_beside_it(seed):
    words = ["giá", "là", "5", "%", "-", "m", "2", "triệu", "TP.", "N.V.", "A", "An", "thứ", "/", "...", "+"]
    dice = random.Random(0)
    lines = [" ".join(dice.choices(words, k=dice.randrange(6))) for _ in range(1500)]
    assert [speak([line], seed)[0] for line in lines] == speak(lines, seed)
