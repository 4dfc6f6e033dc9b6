"""Time, memory and disk of `build` and `verify` over all their processes, against the peers.

    python benchmarks/build.py FILES... [--workers 2 --workers 1] [--sizes 5000000 50000 50000] [--verify]

The files are plain text. The peers get lines that are spread over all of them, before and after each build.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import psutil
from peers import lines_of, peer_rates, peers_python, show, spread_lines, text_files

from noiviet.schemas.manifest import SPLITS
from noiviet.schemas.release import Release

SAMPLING_SECONDS = 0.25


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    memory: int  # the highest sum of all the processes' resident sets
    disk: int
    status: int

    def __str__(self) -> str:
        failure = f", and FAILED with status {self.status}" if self.status else ""
        return f"{self.wall:.1f} s, {self.cpu:.1f} CPU-s, {self.memory / 1e6:,.0f} MB of memory{failure}"


def measure(arguments: list[str], folder: Path) -> Usage:
    started, before = time.monotonic(), os.times()
    process = psutil.Popen([sys.executable, "-m", "noiviet", *arguments], stdout=subprocess.DEVNULL)
    memory = disk = samples = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess, FileNotFoundError):
            family = [process, *process.children(recursive=True)]
            memory = max(memory, sum(member.memory_info().rss for member in family))
            if (samples := samples + 1) % 4 == 0:
                disk = max(disk, _disk_use(folder))
        time.sleep(SAMPLING_SECONDS)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Usage(time.monotonic() - started, cpu, memory, disk, process.returncode)


def _disk_use(folder: Path) -> int:
    """Hard links count once."""
    return sum({status.st_ino: status.st_size for status in map(Path.stat, folder.rglob("*"))}.values())


@click.command(help=__doc__)
@text_files
@click.option("--workers", multiple=True, default=[2], help="Repeat to compare.")
@click.option("--sizes", type=(int, int, int), help="Train, validation and test.")
@click.option("--verify", is_flag=True, help="Time verify too.")
@peers_python
def main(
    files: list[Path], workers: list[int], sizes: tuple[int, ...] | None, verify: bool, peers_python: str
) -> None:
    options = [f"--{split}={size}" for split, size in zip(SPLITS, sizes, strict=True)] if sizes else []
    sample, lines = spread_lines(files), sum(1 for _ in lines_of(files))
    show(after := peer_rates(sample, peers_python))
    for count in workers:
        with tempfile.TemporaryDirectory() as out:
            arguments = ["build", *map(str, files), "--out", out, f"--workers={count}", *options]
            usage = measure(arguments, Path(out))
            before, after = after, peer_rates(sample, peers_python)
            show(after)
            counts = Release.open(out).manifest.counts
            peer = max((before[name] + after[name]) / 2 for name in after) * counts.sentences / lines
            rate = counts.written / usage.cpu
            print(
                f"build with {count}: {counts.written:,} rows from {counts.sentences:,} sentences in {usage}"
            )
            print(f"  {rate:,.0f} rows a CPU-second, {rate / peer:.1f} times the faster peer")
            kept = _disk_use(Path(out))
            print(f"  {usage.disk / 1e6:,.0f} MB of disk at most, {kept / 1e6:,.0f} MB at the end")
            if verify and count == workers[0]:
                print(f"verify with {count}: {measure(['verify', out, f'--workers={count}'], Path(out))}")


if __name__ == "__main__":
    main()
