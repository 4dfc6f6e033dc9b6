import numpy as np
import pytest

from noiviet.scoring.bootstrap import Interval, interval, paired_interval


def sentences(count):
    random = np.random.default_rng(count)
    words = random.integers(1, 40, count)
    return random.binomial(words, random.beta(0.5, 5, count)), words


@pytest.mark.parametrize("count", [50, 401, 1500])
def test_agrees_with_drawing_sentences_one_by_one(count):
    errors, words = sentences(count)
    picks = np.random.default_rng(1).integers(count, size=(10_000, count))
    low, high = np.quantile(errors[picks].sum(1) / words[picks].sum(1), [0.025, 0.975])
    found = interval(errors, words)
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.03 * (high - low))


def test_pairing_finds_a_difference_that_separate_intervals_hide():
    errors, words = sentences(1000)
    worse = errors + (np.arange(1000) % 40 == 0)
    assert interval(worse, words).low < interval(errors, words).high
    assert paired_interval(worse, errors, words).low > 0
    assert paired_interval(errors, worse, words).high < 0


def test_draws_without_words_are_left_out():
    assert interval([0, 1], [0, 4]) == Interval(0.25, 0.25)
    assert interval([], []) == Interval(0, 0)
