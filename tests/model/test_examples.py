"""From a release's rows to batches."""

from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from noiviet.model.labels import CASES, ENDINGS, label_words
from noiviet.model.network.chunking import ChunkLayout
from noiviet.model.systems import SYSTEMS
from noiviet.model.tokenizer import END
from noiviet.model.training.augmentation import join
from noiviet.model.training.data import TrainingData
from noiviet.model.training.examples import Preprocessor
from noiviet.model.training.feed import Feed, Position
from noiviet.schemas.pair import Tag
from noiviet.schemas.release import Release


@pytest.fixture
def feed(small_release, random_model, tiny_recipe, monkeypatch):
    monkeypatch.setattr("noiviet.model.training.blocks.BLOCK_ROWS", 32)
    recipe = replace(tiny_recipe, noise=0.0)
    return Feed(
        TrainingData([Release.open(small_release)]),
        Preprocessor(random_model("spans").tokenizer, SYSTEMS["spans"], recipe),
    )


def test_an_epoch_serves_each_word_once_among_the_processes(feed, pairs):
    words = 0
    for rank in range(2):
        for served in replace(feed, rank=rank, ranks=2).serve(Position()):
            if served.following.epoch:
                break
            words += (served.batch.labels[..., 0] >= 0).sum()
    assert words == sum(len(pair.tags) for pair in pairs)


@pytest.mark.slow
def test_workers_do_not_change_the_batches(feed):
    alone, helped = (list(islice(feed.serve(Position(0, 1, 2), workers), 20)) for workers in (0, 2))
    assert all(np.array_equal(a.batch.targets, b.batch.targets) for a, b in zip(alone, helped, strict=True))


def rebuilt(pair, heads):
    """The text that a faultless model would write from its labels."""
    labels, rewrites = label_words(pair, heads)
    texts = [
        CASES[case](word) + ENDINGS[mark] if tag == Tag.OUTSIDE else ""
        for word, (tag, _, case, mark, _) in zip(pair.spoken.split(), labels, strict=True)
    ]
    for rewrite in rewrites:
        texts[rewrite.start] = rewrite.text + ENDINGS[labels[rewrite.end - 1].mark]
    return " ".join(filter(None, texts))


@pytest.mark.parametrize("heads", [False, True])
def test_labels_lose_nothing(pairs, heads):
    for pair in [*pairs, join(pairs[:9])]:
        assert rebuilt(pair, heads) == pair.written


@pytest.mark.parametrize("truncation", [0.0, 0.8])
def test_prefixes_are_cut_at_aligned_points(random_model, tiny_recipe, pairs, truncation):
    tokenizer = random_model("rtw").tokenizer
    preprocessor = Preprocessor(
        tokenizer, SYSTEMS["rtw"], replace(tiny_recipe, truncation=truncation, cuts=1)
    )
    cut, random = 0, Random(0)
    pairs = [pair for pair in pairs if not any(f"{end} " in pair.written for end in ".?!")]
    for pair in pairs:
        example = preprocessor.example(pair, random)
        (target,) = example.targets
        text = tokenizer.decode(target.tokens)
        if ChunkLayout(*example.layout).tokens[target.end - 1] == END:
            assert text == pair.written
        else:
            cut += 1
            assert pair.written.startswith(f"{text} ")
            assert pair.tags[example.word_starts.index(target.end)] != Tag.INSIDE
    assert cut / len(pairs) == pytest.approx(truncation, abs=0.1)


def test_with_several_cuts_the_decoder_learns_every_word_once(random_model, tiny_recipe, long_pair):
    tokenizer, random = random_model("rtw").tokenizer, Random(0)
    preprocessor = Preprocessor(tokenizer, SYSTEMS["rtw"], tiny_recipe)
    examples = [preprocessor.example(long_pair, random) for _ in range(20)]
    for example in examples:
        assert " ".join(tokenizer.decode(it.tokens) for it in example.targets) == long_pair.written
        for target in example.targets:
            for heard, written in target.cuts:
                assert long_pair.tags[example.word_starts.index(target.start + heard)] != Tag.INSIDE
                assert tokenizer.starts_word(target.tokens[written])
    assert {len(example.targets) for example in examples} == {1, 2, 3}
    assert max(len(target.cuts) for example in examples for target in example.targets) > 5


def test_the_tokenizer_spells_any_text(random_model):
    tokenizer, text = random_model("rtw").tokenizer, "Ωmega 東京 3,5% ₫ 🙂 Nguyễn"
    assert tokenizer.decode(tokenizer.encode(text)) == text
