from itertools import islice
from random import Random

import pytest

from noiviet.model.training.augmentation import fragment, misheard, partly_spelled
from noiviet.model.training.blocks import blocks_from
from noiviet.model.training.data import TrainingData
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Pair, Span, Tag
from noiviet.schemas.release import Release

PAIR = Pair(
    "tôi mua hai mươi ai phôn",
    "Tôi mua 20 iPhone.",
    [1, 0, 1, 2, 1, 2],
    [Span(0, 1, 0, 1, Kind.PLAIN), Span(2, 4, 2, 3, Kind.CARDINAL), Span(4, 6, 3, 4, Kind.FOREIGN)],
)


@pytest.mark.parametrize("change", [fragment, misheard, partly_spelled])
def test_the_sides_stay_aligned_and_no_ordinary_word_is_corrected(pairs, change):
    random = Random(0)
    changed = [change(pair, random) for pair in pairs]
    assert sum(new != old for new, old in zip(changed, pairs, strict=True)) > len(pairs) / 5
    for pair in changed:
        spoken, written = pair.spoken.split(), pair.written.split()
        assert [at for at, tag in enumerate(pair.tags) if tag == Tag.BEGIN] == [
            it.spoken_start for it in pair.spans
        ]
        for span in reversed(pair.spans):
            said, text = pair.sides(span)
            assert span.kind is not Kind.PLAIN or text.lower().rstrip(MARKS) == said
            del spoken[span.spoken_start : span.spoken_end], written[span.written_start : span.written_end]
        assert spoken == written


def test_a_recognizer_may_spell_names_and_figures():
    spelled = {partly_spelled(PAIR, Random(seed)).spoken for seed in range(20)}
    assert spelled == {"tôi mua hai mươi iphone", "tôi mua 20 iphone"}


def test_a_fragment_opens_with_a_capital_and_cuts_no_span():
    cut = {(it := fragment(PAIR, Random(seed))).spoken: it.written for seed in range(99)}
    assert cut["mua hai mươi"] == "Mua 20"
    assert cut["ai phôn"] == "iPhone."
    assert not any(spoken.endswith(("hai", " ai")) for spoken in cut)


@pytest.mark.slow
def test_each_block_has_its_share_of_each_release(small_release, drills, monkeypatch):
    monkeypatch.setattr("noiviet.model.training.blocks.BLOCK_ROWS", 103)
    releases = [Release.open(small_release), Release.open(drills)]
    news, drilled = ([pair.written for pair in release.pairs("train")] for release in releases)
    blocks = [
        block.rows["written"].to_pylist()
        for block in islice(blocks_from(TrainingData(releases), 0, 0, seed=0), 12)
    ]
    assert sorted(row for block in blocks[:10] for row in block) == sorted(news + drilled)
    assert {len(set(block) & set(news)) for block in blocks} == {15}
    resumed = islice(blocks_from(TrainingData(releases), 0, 7, seed=0), 5)
    assert [block.rows["written"].to_pylist() for block in resumed] == blocks[7:]
