"""An exported model's start-up and memory, and how often it writes what torch does with its weights.

python benchmarks/exported.py RELEASE [MODEL] [--rows N]
"""

import argparse
import resource
import subprocess
import sys
import time
from statistics import median

from noiviet.schemas.release import Release

STARTS = 5
# In a process of its own, so that this one's libraries are not counted.
HUNDRED_STREAMS = """
import sys
from noiviet.model import load
engine = load(sys.argv[1]).engine()
streams = [engine.open() for _ in range(100)]
for number, line in enumerate(sys.stdin):
    streams[number % 100].feed(line)
    if number % 100 == 99:
        while engine.step():
            [stream.read() for stream in streams]
"""


def seconds_for_a_line(model):
    started = time.perf_counter()
    command = [sys.executable, "-m", "noiviet", "write", "--model", model]
    subprocess.run(command, input="giá tăng ba phần trăm", encoding="utf-8", capture_output=True, check=True)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    parser.add_argument("model", nargs="?", default="builtin")
    parser.add_argument("--rows", type=int, default=2000)
    options = parser.parse_args()
    lines = [pair.spoken for pair in Release.open(options.release).pairs("test", options.rows)]

    seconds = median(seconds_for_a_line(options.model) for _ in range(STARTS))
    print(f"`noiviet write` takes {seconds:.2f} s for one line")
    command = [sys.executable, "-c", HUNDRED_STREAMS, options.model]
    subprocess.run(command, input="\n".join(lines), encoding="utf-8", check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"100 streams take at most {peak / 1e6:.0f} MB")

    from noiviet.model import load
    from noiviet.model.exporting import open_with_torch

    ours, theirs = (model.write(lines) for model in (load(options.model), open_with_torch(options.model)))
    print(
        f"ONNX Runtime and torch agree on {sum(map(str.__eq__, ours, theirs)):,} of {len(lines):,} sentences"
    )


if __name__ == "__main__":
    main()
