"""The requests and the time of a `gs://` build, with and without a wait before each of an emulator's answers.

    python benchmarks/cloud.py INPUT... [--delay 40] [--workers 2] [--sizes 5000000 50000 50000] [--shrink 10]

The inputs are local files. The emulator runs in this process, and holds them and all the work in memory.
"""

import os
import subprocess
import sys
import time
from dataclasses import asdict

import click
from storage_server import serving

from noiviet.io.locations import Location
from noiviet.pipelines.building.job import Batching
from noiviet.schemas.manifest import SPLITS
from noiviet.schemas.release import Release

BUILD = """
from noiviet import build
from noiviet.pipelines.building.job import Batching
build("gs://bucket/in", "gs://bucket/out", **{settings!r})
"""
# Dollars a request, by Google's list prices for Standard storage in one region. Deleting is free.
PRICES = {"write": 5e-6, "copy": 5e-6, "list": 5e-6, "read": 4e-7, "stat": 4e-7, "delete": 0}


def measure(inputs: tuple[str, ...], settings: dict[str, object], milliseconds: int) -> float:
    with serving() as server:
        os.environ["STORAGE_EMULATOR_HOST"] = server.url
        for file in map(Location.of, inputs):
            file.copy_to(Location.of("gs://bucket/in") / file.name)
        server.requests.clear()
        server.delay = milliseconds / 1000
        started, before = time.monotonic(), os.times()
        subprocess.run([sys.executable, "-c", BUILD.format(settings=settings)], check=True)
        wall, after, requests = time.monotonic() - started, os.times(), server.requests.copy()
        sentences = Release.open("gs://bucket/out").manifest.counts.sentences
    emulator, build = (sum(after[at : at + 2]) - sum(before[at : at + 2]) for at in (0, 2))
    print(
        f"{milliseconds} ms: {wall:.1f} s; {build:.1f} CPU-s in the build and {emulator:.1f} in the emulator"
    )
    print(f"  {requests.total():,} requests for {sentences:,} sentences:", end=" ")
    print(", ".join(f"{count:,} {kind}" for kind, count in requests.most_common()), end="; ")
    print(f"${sum(PRICES[kind] * count for kind, count in requests.items()):.4f}")
    return wall


@click.command(help=__doc__)
@click.argument("inputs", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("--delay", default=40, help="Milliseconds added to every request.")
@click.option("--workers", default=2)
@click.option("--sizes", type=(int, int, int), help="Train, validation and test.")
@click.option("--shrink", default=1, help="Divide the steps' sizes, to see a large input's requests in less.")
def main(
    inputs: tuple[str, ...], delay: int, workers: int, sizes: tuple[int, ...] | None, shrink: int
) -> None:
    batching = Batching(**{name: size // shrink for name, size in asdict(Batching()).items()})
    settings = {"workers": workers, "batching": batching, **dict(zip(SPLITS, sizes or (), strict=False))}
    quick, slow = (measure(inputs, settings, milliseconds) for milliseconds in (0, delay))
    print(f"with {delay} ms it takes {slow / quick:.2f} times as long")


if __name__ == "__main__":
    main()
