"""`speak` against the public normalizers: the command on a large file, its start, and single calls.

python benchmarks/speak.py SENTENCES.txt --peers-python peers/bin/python
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import click
from peers import WARM_UP_LINES, peer_rates, peers_python, show, spread_lines

import noiviet

COMMAND = [sys.executable, "-m", "noiviet", "speak"]


def command_rate(file: Path) -> float:
    """Lines a CPU-second, with starting, reading and writing."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    lines = subprocess.check_output([*COMMAND, file], stderr=subprocess.DEVNULL).count(b"\n")
    return lines / (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def start_seconds(line: str) -> float:
    start = time.perf_counter()
    subprocess.run(COMMAND, input=line.encode(), capture_output=True, check=True)
    return time.perf_counter() - start


def call_rate(lines: list[str]) -> float:
    """Each line is new to this process. Like a peer, it is not charged for starting."""
    for line in lines[:WARM_UP_LINES]:
        noiviet.speak(line)
    start = time.process_time()
    for line in lines[WARM_UP_LINES:]:
        noiviet.speak(line)
    return len(lines[WARM_UP_LINES:]) / (time.process_time() - start)


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@peers_python
def main(file: Path, peers_python: str) -> None:
    lines = spread_lines([file])
    rates = peer_rates(lines, peers_python)
    show(rates)
    for name, rate in (("one call a line", call_rate(lines)), ("the command", command_rate(file))):
        times = rate / max(rates.values())
        print(f"{name}: {rate:,.0f} lines a CPU-second, {times:.1f} times the faster peer")
    print(f"one line, start to finish: {median(map(start_seconds, lines[:9])):.2f} s, the median of nine")


if __name__ == "__main__":
    main()
