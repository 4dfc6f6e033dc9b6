"""The public Vietnamese normalizers, timed on the same text as noiviet.

They can live in an environment of their own:

    python -m venv peers && peers/bin/pip install sea-g2p vietnormalizer
    python benchmarks/peers.py LINES.txt --peers-python peers/bin/python
"""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

SAMPLE_LINES, WARM_UP_LINES = 10_000, 100
# Each gets its fastest interface, and is charged neither for starting nor for reading and writing.
PEERS = {
    "sea-g2p": "from sea_g2p import Normalizer; run = Normalizer('vi').normalize_batch",
    "vietnormalizer": (
        "from vietnormalizer import VietnameseNormalizer; one = VietnameseNormalizer().normalize\n"
        "run = lambda lines: [one(line) for line in lines]"
    ),
}
PROGRAM = """
import sys, time
{setup}
lines = sys.stdin.buffer.read().decode().split("\\n")
run(lines[:{warm_up}])
start = time.process_time()
run(lines)
print(len(lines) / (time.process_time() - start))
"""

text_files = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
peers_python = click.option(
    "--peers-python", default=sys.executable, help="An interpreter that has sea-g2p and vietnormalizer."
)


def peer_rates(lines: list[str], python: str = sys.executable) -> dict[str, float]:
    """Each peer's lines a CPU-second."""
    text = "\n".join(lines).encode()
    programs = {name: PROGRAM.format(setup=setup, warm_up=WARM_UP_LINES) for name, setup in PEERS.items()}
    return {
        name: float(subprocess.check_output([python, "-c", program], input=text).split()[-1])
        for name, program in programs.items()
    }


def lines_of(files: Sequence[Path]) -> Iterator[bytes]:
    for file in files:
        with file.open("rb") as lines:
            yield from filter(bytes.strip, lines)


def spread_lines(files: Sequence[Path], count: int = SAMPLE_LINES) -> list[str]:
    """Evenly spaced from the first file to the last, since a peer's speed varies twofold with the text."""
    step = max(sum(1 for _ in lines_of(files)) // count, 1)
    return [line.decode("utf-8-sig").strip() for line in islice(lines_of(files), 0, None, step)]


def show(rates: dict[str, float]) -> None:
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} lines a CPU-second")


@click.command(help=__doc__)
@text_files
@peers_python
def main(files: list[Path], peers_python: str) -> None:
    show(peer_rates(spread_lines(files), peers_python))


if __name__ == "__main__":
    main()
