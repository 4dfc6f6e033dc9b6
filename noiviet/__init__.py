"""Vietnamese inverse text normalization. Each command is also a function here."""

from typing import TYPE_CHECKING

from noiviet import lazy
from noiviet.errors import NoivietError

if TYPE_CHECKING:
    from noiviet.model.evaluation import evaluate
    from noiviet.model.training import train
    from noiviet.normalizers.speaking import speak
    from noiviet.normalizers.writing import write
    from noiviet.pipelines.building import build
    from noiviet.pipelines.noising import noisy
    from noiviet.pipelines.verifying import verify
    from noiviet.scoring import score

__all__ = ["NoivietError", "build", "evaluate", "noisy", "score", "speak", "train", "verify", "write"]

# Loaded on first use, so that `speak` never waits for Beam or torch.
_HOMES = {
    "build": "pipelines.building",
    "evaluate": "model.evaluation",
    "noisy": "pipelines.noising",
    "score": "scoring",
    "speak": "normalizers.speaking",
    "train": "model.training",
    "verify": "pipelines.verifying",
    "write": "normalizers.writing",
}

if not TYPE_CHECKING:
    __getattr__ = lazy.loader(__name__, _HOMES)
