"""95% percentile intervals for error rates, from resampling sentences with replacement."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

DRAWS = 10_000
SMALLEST_SET_DRAWN_IN_BLOCKS = 400


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


def interval(errors: ArrayLike, words: ArrayLike, *, seed: int = 0) -> Interval:
    """The interval of total errors over total words, given each sentence's counts.

    With no words at all there is no rate to vary, and the interval is zero.
    """
    if not np.any(words):
        return Interval(0.0, 0.0)
    drawn_errors, drawn_words = _drawn_totals(np.array([errors, words], dtype=np.int64), seed)
    has_words = drawn_words > 0
    low, high = np.quantile(drawn_errors[has_words] / drawn_words[has_words], [0.025, 0.975])
    return Interval(float(low), float(high))


def paired_interval(
    errors: ArrayLike, other_errors: ArrayLike, words: ArrayLike, *, seed: int = 0
) -> Interval:
    """The interval of one system's rate minus another's, when both are scored on the same sentences."""
    return interval(np.subtract(errors, other_errors, dtype=np.int64), words, seed=seed)


def _drawn_totals(counts: NDArray[np.int64], seed: int) -> NDArray[np.int64]:
    """Each row's total in each draw of as many sentences (columns) as there are.

    A large set is drawn as √n blocks of √n random sentences, from a pool of blocks that holds every
    sentence equally often. The spread is that of single draws, for work of √n a draw instead of n.
    """
    random = np.random.default_rng(seed)
    sentences = counts.shape[1]
    if sentences < SMALLEST_SET_DRAWN_IN_BLOCKS:
        return _totals(counts, random.integers(sentences, size=(DRAWS, sentences)))
    size = isqrt(sentences)
    deck = np.tile(np.arange(sentences), -(-DRAWS * size // sentences))
    random.shuffle(deck)
    pool = _totals(counts, deck[: len(deck) // size * size].reshape(-1, size))
    blocks, singles = divmod(sentences, size)
    return _totals(pool, random.integers(pool.shape[1], size=(DRAWS, blocks))) + _totals(
        counts, random.integers(sentences, size=(DRAWS, singles))
    )


def _totals(counts: NDArray[np.int64], picks: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.array([row.take(picks).sum(axis=1) for row in counts])
