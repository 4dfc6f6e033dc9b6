"""`noiviet merge`."""

import time
from typing import TYPE_CHECKING, Any

import click

from noiviet.cli.progress import progress_bar

if TYPE_CHECKING:
    from noiviet.schemas.release import Release


@click.command("merge")
@click.argument("releases", nargs=-1, required=True, metavar="RELEASE...")
@click.option("--out", required=True, metavar="DIR", help="The new release's folder, local or gs://.")
@click.option("--mix-styles", is_flag=True, help="Merge releases that are written in different styles.")
@click.option("--overwrite", is_flag=True, help="Replace the release in DIR, or write beside other files.")
def command(releases: tuple[str, ...], **settings: Any) -> None:
    """Make one release of several, with no sentence in two splits.

    What any RELEASE holds out stays held out, and its copies leave the training split.
    """
    started = time.monotonic()
    with progress_bar() as progress:
        from noiviet.pipelines.merging.merge import merge

        release = merge(releases, **settings, progress=progress)
    click.echo(_summary(release, time.monotonic() - started))


def _summary(release: "Release", seconds: float) -> str:
    manifest, counts = release.manifest, release.manifest.counts
    lines = {split: manifest.rows(split) for split in manifest.splits}
    lines |= {"generated, of these": manifest.settings.generate} if counts.generated else {}
    lines |= {"pairs, of these": sum(counts.imported.values())} if counts.imported else {}
    lines |= {f"held-out {what}": count for what, count in counts.held_out.items()}
    lines |= {"duplicate": counts.duplicate, "over group limit": counts.over_group_limit}
    lines |= {"rejected": counts.refused}
    table = [f"  {name:<24}{count:>13,} {count / counts.sentences:>7.1%}" for name, count in lines.items()]
    heading = f"Merged {counts.sentences:,} rows into {release.location} in {seconds:,.1f} s"
    return "\n".join([heading, *table])
