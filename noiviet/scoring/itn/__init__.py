"""The metrics of inverse text normalization: I-WER, NI-WER, and what became of each number."""

from noiviet.scoring.itn.metrics import tally

__all__ = ["tally"]
