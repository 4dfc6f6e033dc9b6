"""Keeping a command's output away from its inputs."""

from collections.abc import Iterator
from pathlib import Path


def is_among(output: Path, place: Path) -> bool:
    """Whether `output` is this file, or one in this folder, by whatever link or spelling."""
    return output.exists() and any(map(output.samefile, _files(place)))


def _files(place: Path) -> Iterator[Path]:
    if place.is_dir():
        for child in place.iterdir():
            yield from _files(child)
    elif place.exists():
        yield place
