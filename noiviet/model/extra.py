"""Importing the `model` extra."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from noiviet.errors import NoivietError

PACKAGES = ("torch", "safetensors", "huggingface_hub", "onnx", "onnxscript")


@contextmanager
def needs_model_extra() -> Iterator[None]:
    """Goes around the import that may be the first of torch, and says so plainly if it is not installed."""
    # OpenMP's idle threads spin a hundred times as long by default, which beside a busy program, such as a
    # recognizer, makes torch several times slower. Not spinning at all is slower on an idle machine.
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in PACKAGES:
            raise
        raise NoivietError(f"models need {error.name}: pip install '.[model]'") from None
