from noiviet.scoring.alignment import Edit, Operation, columns, distance, edits

REFERENCE = ["tôi", "bán", "nhà", "ở", "huế"]
HYPOTHESIS = ["à", "tôi", "bàn", "nhà", "huế"]


def test_edits_name_each_error_and_its_place():
    assert edits(REFERENCE, HYPOTHESIS) == [
        Edit(Operation.INSERTION, 0, 0),
        Edit(Operation.SUBSTITUTION, 1, 2),
        Edit(Operation.DELETION, 3, 4),
    ]
    assert distance(REFERENCE, HYPOTHESIS) == 3


def test_columns_hold_every_word_once():
    assert columns(REFERENCE, HYPOTHESIS) == [(None, 0), (0, 1), (1, 2), (2, 3), (3, None), (4, 4)]
    assert columns([], ["a"]) == [(None, 0)]
