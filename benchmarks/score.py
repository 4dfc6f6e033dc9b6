"""`score` against jiwer, and how often a release's numeric spans and NeMo's cases score zero.

    python benchmarks/score.py speed RELEASE [--pairs 50000] [--words 20000]
    python benchmarks/score.py spans RELEASE [--split test] [--show 20]
    python benchmarks/score.py cases NEMO_TESTS [--show 20]

`speed` needs jiwer and whisper-normalizer. Every run is a fresh process, so no cache is warm.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

import click

from noiviet.schemas.kinds import SEMIOTIC_KINDS
from noiviet.schemas.release import Release
from noiviet.scoring import score

WRONG_WORDS = 0.1
# Each program prints the seconds that its scoring took, without imports and reading, and its counts.
PROGRAM = """
import json, sys, time
{imports}
reference, hypothesis = (open(path, encoding="utf-8").read().splitlines() for path in sys.argv[1:])
start = time.perf_counter()
{scoring}
print(json.dumps([time.perf_counter() - start, found.substitutions, found.deletions, found.insertions]))
"""
PEERS = {
    "none": PROGRAM.format(
        imports="import jiwer", scoring="found = jiwer.process_words(reference, hypothesis)"
    ),
    "numbers": PROGRAM.format(
        imports="import jiwer, whisper_normalizer.basic as basic; clean = basic.BasicTextNormalizer()",
        scoring="found = jiwer.process_words([*map(clean, reference)], [*map(clean, hypothesis)])",
    ),
}


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    cpu_seconds: float
    printed: Any = field(compare=False)


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("release")
@click.option("--pairs", "count", default=50_000)
@click.option("--words", default=20_000, help="Of the one long line.")
@click.option("--repeats", default=3)
def speed(release: str, count: int, words: int, repeats: int) -> None:
    """Time both tools on written references, against hypotheses with a tenth of their words wrong."""
    pairs = list(Release.open(release).pairs("train", limit=count))
    in_line = bisect(list(accumulate(len(pair.written.split()) for pair in pairs)), words) + 1
    with tempfile.TemporaryDirectory() as folder:
        for level, side in (("none", "written"), ("numbers", "written"), ("numbers", "spoken")):
            sides = [pair.written for pair in pairs], _with_errors([getattr(pair, side) for pair in pairs])
            shapes = {f"{len(pairs):,} pairs": sides}
            if level == "numbers":
                shapes[f"one line of {words:,} words"] = [[" ".join(lines[:in_line])] for lines in sides]
            for shape, texts in shapes.items():
                files = [str(_saved(Path(folder, f"{at}.txt"), lines)) for at, lines in enumerate(texts)]
                print(f"{shape}, --normalize {level}, {side} hypotheses")
                _race(level, files, repeats)


def _race(level: str, files: list[str], repeats: int) -> None:
    program = PROGRAM.format(
        imports="from noiviet.scoring import score",
        scoring=f"found = score(reference, hypothesis, normalize={level!r}); found.as_dict()",
    )
    command = ["-m", "noiviet", "score", *files, "--normalize", level, "--json"]
    entrants = (["-c", PEERS[level], *files], ["-c", program, *files], command, [*command, "--workers", "1"])
    rounds = [[_run(*arguments) for arguments in entrants] for _ in range(repeats)]
    peer, function, whole, alone = map(min, zip(*rounds, strict=True))
    for name, ours, theirs in (
        ("function", function.printed[0], peer.printed[0]),
        ("command", whole.seconds, peer.seconds),
        ("command on one core, CPU time", alone.cpu_seconds, peer.cpu_seconds),
    ):
        print(f"  {name}: {ours:.2f} s, jiwer {theirs:.2f} s, ratio {ours / theirs:.2f}")
    print(f"  substitutions, deletions, insertions: {function.printed[1:]}, jiwer {peer.printed[1:]}")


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


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--show", default=20, help="Failures to list for each language.")
def cases(folder: Path, show: int) -> None:
    """Score NeMo's inverse normalization cases that have digits, as they are and with each digit changed.

    FOLDER is tests/nemo_text_processing in NVIDIA's NeMo-text-processing.
    """
    totals = Counter[str]()
    for lang in ("en", "de", "fr", "es"):
        files = sorted(folder.glob(f"{lang}/data_inverse_text_normalization/*.txt"))
        rows = (line.split("~") for file in files for line in file.read_text(encoding="utf-8").splitlines())
        if not (pairs := [(row[1], row[0]) for row in rows if len(row) == 2 and re.search("[0-9]", row[1])]):
            continue
        changed = [(other, spoken) for written, spoken in pairs for other in _with_a_digit_changed(written)]
        missed, free = _scoring(pairs, lang, is_wrong=True), _scoring(changed, lang, is_wrong=False)
        counts = Counter(cases=len(pairs), missed=len(missed), changed=len(changed), free=len(free))
        totals += counts
        _print_cases(lang, counts)
        for name, failures in (("costs", missed), ("free", free)):
            for failure in failures[:show]:
                print("", name, *failure, sep="\t")
    if not totals:
        raise click.ClickException(f"{folder} has no en/data_inverse_text_normalization, or the like")
    _print_cases("all", totals)


def _with_a_digit_changed(written: str) -> list[str]:
    return [
        f"{written[: digit.start()]}{(int(digit[0]) + 1) % 10}{written[digit.end() :]}"
        for digit in re.finditer("[0-9]", written)
    ]


def _scoring(pairs: list[tuple[str, str]], lang: str, *, is_wrong: bool) -> list[tuple[str, str]]:
    errors = score(*zip(*pairs, strict=True), lang=lang).line_errors
    return [pair for pair, count in zip(pairs, errors, strict=True) if bool(count) == is_wrong]


def _print_cases(name: str, counts: Counter[str]) -> None:
    right = counts["cases"] - counts["missed"]
    print(
        f"{name}: {right} of {counts['cases']} score zero ({right / counts['cases']:.1%});",
        f"{counts['free']} of {counts['changed']} changed digits are free",
    )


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


def _run(*arguments: str) -> Run:
    before = os.times()
    output = subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE).stdout
    after = os.times()
    return Run(after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4]), json.loads(output))


if __name__ == "__main__":
    main()
