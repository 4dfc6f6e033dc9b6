"""Error rates and their intervals."""

from typing import TYPE_CHECKING

from noiviet import lazy

if TYPE_CHECKING:
    from noiviet.scoring.wer.comparison import cross, rank
    from noiviet.scoring.wer.inputs import Layout
    from noiviet.scoring.wer.rates import Score
    from noiviet.scoring.wer.scorer import score

__all__ = ["Layout", "Score", "cross", "rank", "score"]

# Loaded on first use, so that importing the alignment stays cheap.
_HOMES = {
    "Layout": "wer.inputs",
    "Score": "wer.rates",
    "cross": "wer.comparison",
    "rank": "wer.comparison",
    "score": "wer.scorer",
}

if not TYPE_CHECKING:
    __getattr__ = lazy.loader(__name__, _HOMES)
