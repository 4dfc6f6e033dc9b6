"""Error rates and their intervals."""

from typing import TYPE_CHECKING

from noiviet import lazy

if TYPE_CHECKING:
    from noiviet.scoring.comparison import cross, rank
    from noiviet.scoring.inputs import Layout
    from noiviet.scoring.rates import Score
    from noiviet.scoring.scorer import score

__all__ = ["Layout", "Score", "cross", "rank", "score"]

# Loaded on first use, so that importing the alignment stays cheap.
_HOMES = {
    "Layout": "inputs",
    "Score": "rates",
    "cross": "comparison",
    "rank": "comparison",
    "score": "scorer",
}

if not TYPE_CHECKING:
    __getattr__ = lazy.loader(__name__, _HOMES)
