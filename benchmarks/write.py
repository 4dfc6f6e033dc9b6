"""`write` against NeMo's Vietnamese ITN: wrong numbers, other words changed, and speed.

    python benchmarks/write.py release RELEASE [--nemo PYTHON] [--nemo-outputs FILE] [--limit 2000]
    python benchmarks/write.py cases FOLDER

PYTHON is an interpreter that has nemo_text_processing. NeMo is slow, so its outputs can be kept in FILE and
read back without `--nemo`. FOLDER holds NeMo's `spoken~written` test files.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click

from noiviet.model.evaluation.rows import Rows, read_rows
from noiviet.normalizers.writing import write
from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release
from noiviet.scoring.alignment import Operation, edits
from noiviet.scoring.itn.numbers import Verdict, judge_numbers
from noiviet.scoring.itn.values import values_in

# A fresh process, so that no cache is warm. One sentence first loads grammars and lexicons.
PROGRAM = """
import json, sys, time
{setup}
lines = json.load(sys.stdin)
convert("đội u hai mươi chạy năm ki lô mét ngày hai tháng chín")
start = time.process_time()
outputs = [convert(line) for line in lines]
print(json.dumps([time.process_time() - start, outputs]))
"""
OURS = "from noiviet.normalizers.writing import write_line as convert"
NEMO = """
from nemo_text_processing.inverse_text_normalization.inverse_normalize import InverseNormalizer
nemo = InverseNormalizer(lang="vi")
convert = lambda line: nemo.inverse_normalize(line, verbose=False)
"""
LONE_NUMBERS = {"một", "nhất", "hai", "nhì", "ba", "bốn", "tư", "năm", "sáu", "bảy", "tám", "chín", "mười"}


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("location")
@click.option("--nemo", "python")
@click.option("--nemo-outputs", type=Path)
@click.option("--split", default="test")
@click.option("--limit", type=int)
def release(
    location: str, python: str | None, nemo_outputs: Path | None, split: str, limit: int | None
) -> None:
    rows = read_rows(Release.open(location), split, None, limit)
    spoken = [pair.spoken for pair in rows.pairs]
    report("write", rows.pairs, *run(sys.executable, OURS, spoken))
    if python:
        seconds, outputs = run(python, NEMO, spoken)
        report("NeMo", rows.pairs, seconds, outputs)
        if nemo_outputs:
            keep(nemo_outputs, rows, outputs)
    elif nemo_outputs:
        kept = {
            row["spoken"]: row["output"] for row in map(json.loads, nemo_outputs.read_text().splitlines())
        }
        pairs = [pair for pair in rows.pairs if pair.spoken in kept]
        report("write, on the rows kept", pairs, None, write(pair.spoken for pair in pairs))
        report("NeMo, on the rows kept", pairs, None, [kept[pair.spoken] for pair in pairs])


@main.command()
@click.argument("folder", type=Path)
def cases(folder: Path) -> None:
    right = total = 0
    for file in sorted(folder.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            spoken, _, expected = line.partition("~")
            if spoken and spoken.split() != expected.split():
                output = write(spoken)
                total += 1
                if has_same_values(
                    expected, output, is_label=bool(re.search("telephone|electronic", file.name))
                ):
                    right += 1
                else:
                    print(f"{spoken} | expected {expected} | wrote {output}")
    print(f"{right} of {total} right ({right / total:.1%})")


def has_same_values(expected: str, output: str, *, is_label: bool) -> bool:
    if is_label:
        return re.sub("[ -]", "", expected) == re.sub("[ -]", "", output)
    wanted, found = values_in(expected.lower()), values_in(output.lower())
    return len(wanted) == len(found) and all(
        a.amounts & b.amounts for a, b in zip(wanted, found, strict=True)
    )


def run(python: str, setup: str, lines: list[str]) -> tuple[float, list[str]]:
    command = [python, "-c", PROGRAM.format(setup=setup)]
    done = subprocess.run(command, input=json.dumps(lines), stdout=subprocess.PIPE, text=True, check=True)
    seconds, outputs = json.loads(done.stdout.splitlines()[-1])
    return seconds, outputs


def keep(file: Path, rows: Rows, outputs: list[str]) -> None:
    with file.open("w", encoding="utf-8") as target:
        for row_id, pair, output in zip(rows.ids, rows.pairs, outputs, strict=True):
            print(
                json.dumps({"id": row_id, "spoken": pair.spoken, "output": output}, ensure_ascii=False),
                file=target,
            )


def report(name: str, pairs: list[Pair], seconds: float | None, outputs: list[str]) -> None:
    verdicts: Counter[Verdict] = Counter()
    changed = others = 0
    for pair, output in zip(pairs, outputs, strict=True):
        verdicts.update(number.verdict for number in judge_numbers(pair, output))
        words = other_words(pair)
        others += len(words)
        changed += len(words & changed_words(pair, output))
    numbers = verdicts.total()
    wrong = numbers - verdicts[Verdict.RIGHT]
    print(
        f"{name}: {len(pairs):,} sentences"
        + (f", {len(pairs) / seconds:,.0f} a CPU second" if seconds else "")
    )
    print(f"  numbers wrong: {wrong:,} of {numbers:,} ({wrong / numbers:.2%})")
    print(f"  of those, left in words: {verdicts[Verdict.UNWRITTEN]:,}")
    print(f"  other words changed: {changed:,} of {others:,} ({changed / others:.3%})")


def other_words(pair: Pair) -> set[int]:
    """The positions of the spoken words that the reference keeps."""
    spans = (span for span in pair.spans if span.kind is not Kind.PLAIN)
    rewritten = {word for span in spans for word in range(span.spoken_start, span.spoken_end)}
    return set(range(len(pair.tags))) - rewritten


def changed_words(pair: Pair, output: str) -> set[int]:
    """The spoken words that the output changes. A lone number up to ten may go either way."""
    spoken = pair.spoken.split()
    written = [word.rstrip(MARKS) for word in output.lower().split()]
    return {
        edit.reference
        for edit in edits(spoken, written)
        if edit.operation is not Operation.INSERTION
        and not (
            edit.operation is Operation.SUBSTITUTION
            and spoken[edit.reference] in LONE_NUMBERS
            and values_in(spoken[edit.reference])[0].digits == written[edit.hypothesis]
        )
    }


if __name__ == "__main__":
    main()
