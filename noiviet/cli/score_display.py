"""How `noiviet score` shows its results in a terminal."""

import shutil
from collections.abc import Iterator, Sequence

import click

from noiviet.scoring.bootstrap import Interval
from noiviet.scoring.wer.comparison import Standing
from noiviet.scoring.wer.rates import AlignedLine, Score

NO_WORD = "*"


def show(
    standings: list[Standing], table: dict[str, dict[str, float]] | None, confusions: int, align: bool
) -> None:
    for standing in standings:
        if len(standings) > 1:
            click.secho(f"== {standing.name}", bold=True)
        for line in standing.score.alignments() if align else ():
            if line.errors:
                click.echo("\n".join(_aligned(line)) + "\n")
        _show_score(standing.score)
        if commonest := standing.score.confusions(confusions):
            rows = [
                [wrong.reference or NO_WORD, wrong.hypothesis or NO_WORD, f"{wrong.count:,}"]
                for wrong in commonest
            ]
            _show_table(["reference", "hypothesis", "count"], rows, labels=2)
    if len(standings) > 1:
        _show_ranking(standings)
    if table:
        rows = [[name, *(f"{wer:.2%}" for wer in row.values())] for name, row in table.items()]
        _show_table(["reference", *table["V"]], rows)


def _show_score(score: Score) -> None:
    scores = {"numbers normalized": score, "numbers as written": score.basic} if score.basic else {"": score}
    counts = ("words", "errors", "substitutions", "deletions", "insertions")
    rows = [
        ["WER", *(f"{each.wer:.2%}" for each in scores.values())],
        ["95% interval", *(_span(each.ci, ".2%") for each in scores.values())],
        ["CER", *(f"{each.cer:.2%}" for each in scores.values())],
        *([name, *(f"{getattr(each, name):,}" for each in scores.values())] for name in counts),
    ]
    _show_table([f"{len(score.ids):,} sentence{'s' * (len(score.ids) != 1)}", *scores], rows)


def _show_ranking(standings: list[Standing]) -> None:
    rows = [
        [str(place), standing.name, f"{standing.score.wer:.2%}", _span(standing.score.ci, ".2%")]
        for place, standing in enumerate(standings, 1)
    ]
    _show_table(["rank", "system", "WER", "95% interval"], rows, labels=2)
    rows = [
        [
            standing.name,
            better,
            f"{gap.wer:+.2%}",
            _span(gap.ci, "+.2%"),
            "yes" if gap.is_significant else "no",
        ]
        for standing in standings
        for better, gap in standing.gaps.items()
    ]
    _show_table(["system", "against", "gap", "paired 95% interval", "significant"], rows, labels=2)


def _span(interval: Interval, style: str) -> str:
    return f"{interval.low:{style}} to {interval.high:{style}}"


def _show_table(header: list[str], rows: Sequence[list[str]], labels: int = 1) -> None:
    """Labels to the left and figures to the right. No cell is ever cut or wrapped."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        cells = (
            cell.ljust(width) if at < labels else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.secho("  ".join(cells).rstrip(), bold=row is header)
    click.echo()


def _aligned(line: AlignedLine) -> Iterator[str]:
    yield click.style(f"{line.id}: {line.errors} error{'s' * (line.errors != 1)}", bold=True)
    room = shutil.get_terminal_size().columns
    labels = ("REF ", "HYP ", "    ")
    rows, used = list(labels), len(labels[0])
    for ours, theirs in zip(line.reference, line.hypothesis, strict=True):
        width = max(len(ours), len(theirs))
        if used + width >= room:
            yield from map(str.rstrip, rows)
            rows, used = list(labels), len(labels[0])
        mark = "" if ours == theirs else "S" if ours and theirs else "D" if ours else "I"
        cells = (ours or NO_WORD * width, theirs or NO_WORD * width, mark)
        rows = [
            f"{row} {click.style(cell, fg='red') if mark else cell}{' ' * (width - len(cell))}"
            for row, cell in zip(rows, cells, strict=True)
        ]
        used += width + 1
    yield from map(str.rstrip, rows)
