"""95% percentile intervals for error rates, from resampling sentences with replacement."""

from collections import Counter
from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

DRAWS = 10_000
SMALLEST_SET_DRAWN_IN_BLOCKS = 400
MOST_SORTS = 64  # past this, drawing sentences is quicker than drawing their sorts

_ERROR = 1 << 32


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
    return _percentiles(_drawn_totals(_packed(errors, words), seed))


def paired_interval(
    errors: ArrayLike, other_errors: ArrayLike, words: ArrayLike, *, seed: int = 0
) -> Interval:
    """The interval of one system's rate minus another's, when both are scored on the same sentences."""
    return interval(np.subtract(errors, other_errors, dtype=np.int64), words, seed=seed)


def sparse_interval(
    errors: Counter[int], counts: Counter[int], sentences: int, *, draws: int = DRAWS, seed: int = 0
) -> Interval:
    """`interval` for what most sentences lack, such as dates. Both counts are by the sentence's place.

    Few sentences differ in their counts, so it is enough to draw how many of each sort are taken.
    """
    if not (counts and any(errors.values())):
        return Interval(0.0, 0.0)
    places = errors.keys() | counts.keys()
    packed = np.zeros(sentences, dtype=np.int64)
    packed[: len(places)] = _packed([errors[at] for at in places], [counts[at] for at in places])
    sorts, sizes = np.unique(packed, return_counts=True)
    if len(sorts) > MOST_SORTS:
        return _percentiles(_drawn_totals(np.sort(packed), seed))
    return _percentiles(np.random.default_rng(seed).multinomial(sentences, sizes / sentences, draws) @ sorts)


def _packed(errors: ArrayLike, words: ArrayLike) -> NDArray[np.int64]:
    """Both counts in one integer, so that one sum adds up both."""
    return np.asarray(errors, dtype=np.int64) * _ERROR + np.asarray(words, dtype=np.int64)


def _percentiles(totals: NDArray[np.int64]) -> Interval:
    errors, words = np.divmod(totals, _ERROR)
    low, high = np.quantile(errors[words > 0] / words[words > 0], [0.025, 0.975])
    return Interval(float(low), float(high))


def _drawn_totals(counts: NDArray[np.int64], seed: int) -> NDArray[np.int64]:
    """The total in each draw of as many sentences as there are.

    A large set is drawn as √n blocks of √n random sentences, from a pool of blocks that holds every
    sentence equally often. The spread is that of single draws, for work of √n a draw instead of n.
    """
    random = np.random.default_rng(seed)
    if len(counts) < SMALLEST_SET_DRAWN_IN_BLOCKS:
        return _totals(counts, len(counts), random)
    size = isqrt(len(counts))
    deck = np.tile(counts, -(-DRAWS * size // len(counts)))
    random.shuffle(deck)
    pool = deck[: len(deck) // size * size].reshape(-1, size).sum(axis=1)
    blocks, singles = divmod(len(counts), size)
    return _totals(pool, blocks, random) + _totals(counts, singles, random)


def _totals(counts: NDArray[np.int64], picks: int, random: np.random.Generator) -> NDArray[np.int64]:
    totals: NDArray[np.int64] = counts.take(random.integers(len(counts), size=(DRAWS, picks))).sum(axis=1)
    return totals
