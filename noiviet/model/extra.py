"""Importing the `model` extra."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from noiviet.errors import NoivietError

PACKAGES = ("torch", "sentencepiece", "safetensors", "huggingface_hub")


@contextmanager
def needs_model_extra() -> Iterator[None]:
    """Goes around the import that may be the first of torch, and says so plainly if it is not installed."""
    # Threads that spin while they wait are seven times slower beside a busy program, such as a recognizer.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in PACKAGES:
            raise
        raise NoivietError(f"models need {error.name}: pip install 'noiviet[model]'") from None
