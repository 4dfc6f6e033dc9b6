"""How `noiviet score` shows its results in a terminal."""

import shutil
from collections.abc import Iterator

import click

from noiviet.scoring.wer.comparison import Standing
from noiviet.scoring.wer.records import AlignedLine
from noiviet.scoring.wer.reporting import tables
from noiviet.scoring.wer.reporting.remarks import remarks
from noiviet.scoring.wer.reporting.tables import NO_WORD, Table


def show(
    standings: list[Standing], table: dict[str, dict[str, float]] | None, confusions: int, align: bool
) -> None:
    for standing in standings:
        if len(standings) > 1:
            click.secho(f"== {standing.name}", bold=True)
        for line in standing.score.alignments() if align else ():
            if line.errors:
                click.echo("\n".join(_aligned(line)) + "\n")
        _show_table(tables.summary(standing.score))
        for name, tally in standing.score.tallies.items():
            _show_table(tables.by_kind(name, tally))
        _show_table(tables.confusions(standing.score, confusions))
    if len(standings) > 1:
        _show_table(tables.ranking(standings))
        _show_table(tables.gaps(standings))
    for field in standings[0].groups:
        _show_table(tables.by_group(field, standings))
    if table:
        _show_table(tables.crossed(table))
    for remark in remarks(standings):
        click.secho(remark, fg="yellow")


def _show_table(table: Table) -> None:
    """Labels to the left and figures to the right. No cell is ever cut or wrapped."""
    if not table.rows:
        return
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    for row in (table.header, *table.rows):
        cells = (
            cell.ljust(width) if at < table.labels else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.secho("  ".join(cells).rstrip(), bold=row is table.header)
    click.echo()


def _aligned(line: AlignedLine) -> Iterator[str]:
    yield click.style(f"{line.id}: {tables.counted(line.errors, 'error')}", bold=True)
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
