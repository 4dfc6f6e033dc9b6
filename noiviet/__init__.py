"""Vietnamese inverse text normalization. Each command is also a function here."""

from typing import TYPE_CHECKING

from noiviet import lazy
from noiviet.errors import NoivietError

if TYPE_CHECKING:
    from noiviet.model import load
    from noiviet.model.evaluation.evaluate import evaluate
    from noiviet.model.exporting import export
    from noiviet.model.training.train import train
    from noiviet.model.writing import write
    from noiviet.normalizers.speaking.lines import speak
    from noiviet.normalizers.style import Style
    from noiviet.pipelines.building.build import build
    from noiviet.pipelines.merging.merge import merge
    from noiviet.pipelines.noising.noisy import noisy
    from noiviet.pipelines.rewriting.job import write_file
    from noiviet.pipelines.verifying.verify import verify
    from noiviet.schemas.items import HeardWord
    from noiviet.scoring import score
    from noiviet.tts_asr.fitting import profile

__all__ = [
    "HeardWord",
    "NoivietError",
    "Style",
    "build",
    "evaluate",
    "export",
    "load",
    "merge",
    "noisy",
    "profile",
    "score",
    "speak",
    "train",
    "verify",
    "write",
    "write_file",
]

# Loaded on first use, so that `speak` never waits for Beam or torch.
_HOMES = {
    "HeardWord": "schemas.items",
    "Style": "normalizers.style",
    "build": "pipelines.building.build",
    "evaluate": "model.evaluation.evaluate",
    "export": "model.exporting",
    "load": "model",
    "merge": "pipelines.merging.merge",
    "noisy": "pipelines.noising.noisy",
    "profile": "tts_asr.fitting",
    "score": "scoring",
    "speak": "normalizers.speaking",
    "train": "model.training.train",
    "verify": "pipelines.verifying.verify",
    "write": "model.writing",
    "write_file": "pipelines.rewriting.job",
}

if not TYPE_CHECKING:
    __getattr__ = lazy.loader(__name__, _HOMES)
