"""Error rates and their intervals."""

from typing import TYPE_CHECKING

from noiviet import lazy

if TYPE_CHECKING:
    from noiviet.scoring.wer.comparison import rank, standings_of
    from noiviet.scoring.wer.crossing import cross
    from noiviet.scoring.wer.inputs import Layout
    from noiviet.scoring.wer.rates import Score
    from noiviet.scoring.wer.reporting.page import html_report
    from noiviet.scoring.wer.scorer import score
    from noiviet.scoring.wer.tallies import Tally

__all__ = ["Layout", "Score", "Tally", "cross", "html_report", "rank", "score", "standings_of"]

# Loaded on first use, so that importing the alignment stays cheap.
_HOMES = {
    "Layout": "wer.inputs",
    "Score": "wer.rates",
    "Tally": "wer.tallies",
    "cross": "wer.crossing",
    "html_report": "wer.reporting.page",
    "rank": "wer.comparison",
    "score": "wer.scorer",
    "standings_of": "wer.comparison",
}

if not TYPE_CHECKING:
    __getattr__ = lazy.loader(__name__, _HOMES)
