"""The public Vietnamese normalizers, timed on the same text as noiviet.

They can live in an environment of their own:

    python -m venv peers && peers/bin/pip install sea-g2p vietnormalizer
    python benchmarks/peers.py LINES.txt --peers-python peers/bin/python
"""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import click

SAMPLE_LINES = 10_000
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
run(lines[:100])
start = time.process_time()
run(lines)
print(len(lines) / (time.process_time() - start))
"""

peers_python = click.option(
    "--peers-python", default=sys.executable, help="An interpreter that has sea-g2p and vietnormalizer."
)


def peer_rates(sentences: list[str], python: str = sys.executable) -> dict[str, float]:
    """Each peer's sentences a CPU-second."""
    text = "\n".join(sentences).encode()
    return {
        name: float(
            subprocess.check_output([python, "-c", PROGRAM.format(setup=setup)], input=text).split()[-1]
        )
        for name, setup in PEERS.items()
    }


def first_lines(file: Path, count: int = SAMPLE_LINES) -> list[str]:
    with file.open(encoding="utf-8") as lines:
        return [line.strip() for line in islice(filter(str.strip, lines), count)]


def show(rates: dict[str, float]) -> None:
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} sentences a CPU-second")


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@peers_python
def main(file: Path, peers_python: str) -> None:
    show(peer_rates(first_lines(file), peers_python))


if __name__ == "__main__":
    main()
