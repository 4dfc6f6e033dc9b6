"""`score` against jiwer, and how often a release's numeric spans score zero.

    python benchmarks/score.py speed RELEASE [--pairs 50000]
    python benchmarks/score.py spans RELEASE [--split test] [--show 20]

`speed` needs jiwer and whisper-normalizer. Every run is a fresh process, so no cache is warm.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from noiviet.schemas.kinds import SEMIOTIC_KINDS
from noiviet.schemas.release import Release
from noiviet.scoring import score

WRONG_WORDS = 0.1
# Each program prints its counts and the CPU time of the scoring alone, without imports and reading.
PROGRAM = """
import json, sys, time
{imports}
reference, hypothesis = (open(path, encoding="utf-8").read().splitlines() for path in sys.argv[1:])
start = time.process_time()
{scoring}
print(json.dumps([time.process_time() - start, found.substitutions, found.deletions, found.insertions]))
"""
JIWER = "import jiwer"
WHISPER = (
    "import jiwer; from whisper_normalizer.basic import BasicTextNormalizer; clean = BasicTextNormalizer()"
)
NOIVIET = "from noiviet.scoring import score"
RACES = {
    "none": (
        (JIWER, "found = jiwer.process_words(reference, hypothesis)"),
        (NOIVIET, "found = score(reference, hypothesis, normalize='none'); found.as_dict()"),
    ),
    "numbers": (
        (WHISPER, "found = jiwer.process_words([*map(clean, reference)], [*map(clean, hypothesis)])"),
        (NOIVIET, "found = score(reference, hypothesis); found.as_dict()"),
    ),
}


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("release")
@click.option("--pairs", "count", default=50_000)
@click.option("--repeats", default=3)
def speed(release: str, count: int, repeats: int) -> None:
    """Time both tools on written references, against hypotheses with a tenth of their words wrong."""
    pairs = list(Release.open(release).pairs("train", limit=count))
    with tempfile.TemporaryDirectory() as folder:
        reference = _saved(Path(folder, "reference.txt"), [pair.written for pair in pairs])
        for level, side in (("none", "written"), ("numbers", "written"), ("numbers", "spoken")):
            hypothesis = _saved(
                Path(folder, "hypothesis.txt"), _with_errors([getattr(pair, side) for pair in pairs])
            )
            files = [str(reference), str(hypothesis)]
            peer, ours = (
                min(
                    _run("-c", PROGRAM.format(imports=imports, scoring=scoring), *files)
                    for _ in range(repeats)
                )
                for imports, scoring in RACES[level]
            )
            command = min(
                _run("-m", "noiviet", "score", *files, "--normalize", level, "--json")[0]
                for _ in range(repeats)
            )
            print(f"{len(pairs):,} pairs, --normalize {level}, {side} hypotheses, in CPU seconds")
            print(
                f"  function {ours[1][0]:.2f}, jiwer {peer[1][0]:.2f}: {ours[1][0] / peer[1][0]:.2f} of its time"
            )
            print(
                f"  command {command:.2f}, jiwer's process {peer[0]:.2f}: {command / peer[0]:.2f} of its time"
            )
            print(f"  substitutions, deletions, insertions {ours[1][1:]}, jiwer {peer[1][1:]}")


@main.command()
@click.argument("release")
@click.option("--split", default="test")
@click.option("--limit", default=100_000, help="Sentences to read.")
@click.option("--show", default=20, help="Failures to list.")
def spans(release: str, split: str, limit: int, show: int) -> None:
    """Score each span that has digits: its written side against its spoken side."""
    found = [
        (span.kind, *sides)
        for pair in Release.open(release).pairs(split, limit=limit)
        for span in pair.spans
        if span.kind in SEMIOTIC_KINDS and any(map(str.isdecimal, (sides := pair.sides(span))[1]))
    ]
    kinds, spoken, written = zip(*found, strict=True)
    failures = [
        span for span, errors in zip(found, score(written, spoken).line_errors, strict=True) if errors
    ]
    failed = Counter(kind for kind, _, _ in failures)
    for kind, total in Counter(kinds).most_common():
        print(f"{kind:12}{total:8,}{1 - failed[kind] / total:9.2%}")
    print(f"{'all':12}{len(found):8,}{1 - len(failures) / len(found):9.2%}")
    for failure in random.Random(0).sample(failures, min(show, len(failures))):
        print(*failure, sep="\t")


def _with_errors(lines: list[str]) -> list[str]:
    draw = random.Random(0)
    words = " ".join(lines[:2000]).split()

    def heard(word: str) -> list[str]:
        if draw.random() > WRONG_WORDS:
            return [word]
        other = draw.choice(words)
        return draw.choice([[other], [other], [], [word, other]])

    return [" ".join(said for word in line.split() for said in heard(word)) for line in lines]


def _saved(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _run(*arguments: str) -> tuple[float, list[float]]:
    """A Python process's CPU time, and the JSON that it prints."""
    before = os.times()
    output = subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE).stdout
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), json.loads(output)


if __name__ == "__main__":
    main()
