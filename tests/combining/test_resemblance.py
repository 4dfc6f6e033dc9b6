import random

import numpy as np
import pyarrow as pa
import pytest
from rapidfuzz.distance import LCSseq

from noiviet.combining.resemblance import search
from noiviet.combining.resemblance.sample import Sample
from noiviet.combining.resemblance.search import Search
from noiviet.combining.resemblance.wanted import Rarity, wanted

WORDS = [
    start + rest for start in ("b", "c", "đ", "l", "th", "ngh") for rest in ("a", "ương", "iệp", "ồ", "uyến")
]


def rows(*texts):
    """Each is written, or else written and spoken."""
    sides = [(it, it.lower().replace(",", "").rstrip(".")) if isinstance(it, str) else it for it in texts]
    return pa.record_batch({"written": [it[0] for it in sides], "spoken": [it[1] for it in sides]})


def found(held, others, **options):
    pairs = Search(wanted(held, Rarity.of(others, len(others)), **options)).pairs(others)
    return sorted(pair for owners, met in pairs for pair in zip(owners.tolist(), met.tolist(), strict=True))


@pytest.mark.parametrize(
    ("held", "other", "is_near"),
    [
        ("Con mèo nhà tôi ngủ suốt cả buổi chiều qua.", "Con chó nhà tôi ngủ suốt cả buổi trưa qua.", True),
        ("Con mèo nhà tôi ngủ suốt cả buổi chiều qua.", "Con chó nhà bà ngủ suốt cả buổi trưa qua.", False),
        ("Con mèo nhà tôi ngủ suốt cả buổi chiều qua.", "Suốt cả buổi chiều qua con mèo nhà tôi ngủ.", False),
        ("Mèo thích ngủ trưa.", "Bà bảo, mèo thì thích được ngủ vào trưa, còn chó thì không.", True),
        ("Bà bảo, mèo thì thích được ngủ vào trưa, còn chó thì không.", "Mèo thích ngủ trưa.", False),
        (
            ("Bà tôi vừa nuôi thêm 35 con gà.", "bà tôi vừa nuôi thêm ba mươi lăm con gà"),
            ("Năm nay, BÀ tôi vừa nuôi thêm 7 con gà!", "năm nay bà tôi vừa nuôi thêm bảy con gà"),
            True,
        ),
        (
            ("UBND xã họp sớm.", "ủy ban nhân dân xã họp sớm"),
            ("Ủy ban nhân dân xã họp muộn.", "ủy ban nhân dân xã họp muộn"),
            True,
        ),
    ],
)
def test_a_near_duplicate_has_four_fifths_of_the_words_in_order_on_either_side(held, other, is_near):
    assert found(rows(held), rows("Gà gáy vang.", other)) == [(0, 1)] * is_near


def test_the_exhaustive_search_sees_past_a_long_number():
    held = rows(("Bà tôi nuôi 235 con.", "bà tôi nuôi hai trăm ba mươi lăm con"))
    assert found(held, rows(("Bà tôi nuôi 7 con.", "bà tôi nuôi bảy con")), exhaustive=True) == [(0, 0)]


def edited(words, dice):
    words = list(words)
    for _ in range(dice.randint(0, len(words) // 3)):
        at = dice.randrange(len(words))
        words[at : at + dice.randint(0, 1)] = dice.choices(WORDS, k=dice.randint(0, 1))
    return words


def test_the_exhaustive_search_finds_every_pair_and_the_quick_one_nearly(monkeypatch):
    monkeypatch.setattr(search, "BLOCK_ROWS", 64)
    dice = random.Random(0)
    held = [dice.choices(WORDS, k=dice.randint(4, 40)) for _ in range(200)]
    others = [edited(dice.choice(held), dice) for _ in range(500)]
    pairs = ((one, other) for one in range(len(held)) for other in range(len(others)))
    true = [(a, b) for a, b in pairs if 5 * LCSseq.similarity(held[a], others[b]) >= 4 * len(held[a])]
    batches = rows("Lệch đi.", *map(" ".join, held))[1:], rows(*map(" ".join, others))

    assert found(*batches, exhaustive=True) == true
    assert set(quick := found(*batches)) <= set(true)
    assert len(quick) > 0.97 * len(true) > 400


def test_the_commonest_anchors_are_given_up_when_there_would_be_too_many_meetings(monkeypatch):
    others = rows(*(f"Mèo ăn {word}." for word in WORDS), "Gà gáy vang trời.")
    held = rows("Mèo ăn.", "Gà gáy.")
    assert len(found(held, others)) == len(others)
    monkeypatch.setattr(search, "MOST_MEETINGS", 0.5)
    assert found(held, others) == [(1, len(WORDS))]


def test_a_stock_phrase_is_judged_by_all_the_rows_that_the_sample_stands_for():
    sampled = rows("Mèo ngủ say.", "Gà gáy vang.", "Mèo ngủ rất say.")

    def are_stock(total, groups):
        sample = Sample(sampled, np.array(groups, np.uint64), total)
        return sample.are_stock(wanted(sampled, sample.rarity), sample.groups).tolist()

    assert are_stock(3000, [1, 2, 3]) == [True, False, False]
    assert are_stock(3000, [1, 2, 1]) == [False] * 3
