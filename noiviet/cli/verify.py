"""`noiviet verify`."""

import time

import click

from noiviet.cli.progress import progress_bar


@click.command("verify")
@click.argument("release", metavar="DIR")
@click.option("--workers", type=int, metavar="W", help="Processes.  [default: by cores and size]")
def command(release: str, workers: int | None) -> None:
    """Check a release's files, its counts and every row.

    Prints each problem with its shard and its row, counted from 0, and then exits with status 1.
    """
    started = time.monotonic()
    from noiviet.pipelines.verifying.verify import DamagedReleaseError, verify

    try:
        with progress_bar() as progress:
            verified = verify(release, workers=workers, progress=progress)
    except DamagedReleaseError as damage:
        click.echo("\n".join(map(str, damage.problems)))
        raise
    noisy = "".join(f", {rows:,} in the noisy set {name}" for name, rows in verified.noisy.items())
    click.echo(
        f"{release} is sound: {verified.rows:,} rows, {verified.rejected:,} rejected{noisy}; "
        f"{verified.shards:,} shards checked in {time.monotonic() - started:,.1f} s"
    )
