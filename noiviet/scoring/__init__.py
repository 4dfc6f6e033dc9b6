"""Error rates and their intervals."""

from importlib import import_module
from typing import TYPE_CHECKING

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

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
