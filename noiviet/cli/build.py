"""`noiviet build`."""

import time
from typing import TYPE_CHECKING, Any

import click

from noiviet.cli.progress import progress_bar

if TYPE_CHECKING:
    from noiviet.schemas.release import Release

ROWS = click.IntRange(min=0)
WORD_FILE = click.Path(exists=True, dir_okay=False)


class Interrupted(click.ClickException):
    exit_code = 130


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[INPUT]... [BEAM OPTION]...")
@click.option("--out", required=True, metavar="DIR", help="The release's folder, local or gs://.")
@click.option("--train", type=ROWS, metavar="N", help="Exact rows. Give all three sizes, or none to use all.")
@click.option("--validation", type=ROWS, metavar="N", help="Exact rows.")
@click.option("--test", type=ROWS, metavar="N", help="Exact rows.")
@click.option(
    "--generate", type=int, metavar="N", help="Add N rows made from templates, on top of the sizes."
)
@click.option(
    "--templates", metavar="FILE", help="Your own templates, one a line.  [default: the bundled ones]"
)
@click.option(
    "--pairs",
    multiple=True,
    metavar="FILE",
    help="Add your own spoken and written pairs, as TSV, CSV or JSON Lines; repeat for more.",
)
@click.option(
    "--style",
    metavar="FILE",
    help="A TOML file of how numbers and abbreviations look, or as-written to keep each sentence's own "
    "writing.  [default: the style of `write`]",
)
@click.option("--seed", default=0, help="Decides the splits, the wordings and the stand-ins.")
@click.option("--workers", type=int, metavar="W", help="Local processes.  [default: by cores and input size]")
@click.option(
    "--text-field",
    "text_fields",
    multiple=True,
    metavar="NAME",
    help="A field of JSON Lines or Parquet that holds text; repeat for more.  [default: title, sapo, "
    "description, body, content, text, sentence]",
)
@click.option("--encoding", default="utf-8", help="Of text and JSON Lines files.")
@click.option("--lexicon", type=WORD_FILE, help="Your own readings, as lines of word<TAB>reading.")
@click.option("--vocabulary", type=WORD_FILE, help="Your recognizer's words, which are not respelled.")
@click.option("--keep-personal-data", is_flag=True, help="Keep real phone numbers, plates and the like.")
@click.option("--keep-near-duplicates", is_flag=True, help="Keep rows that nearly repeat held-out ones.")
@click.option("--as-is", is_flag=True, help="Build even from text that seems wrapped, labelled or garbled.")
@click.option("--overwrite", is_flag=True, help="Replace the release in DIR, or build beside other files.")
@click.option("--scratch", metavar="DIR", help="Keep work files here.  [default: inside --out]")
def command(arguments: tuple[str, ...], **settings: Any) -> None:
    """Turn news into a release of aligned spoken and written pairs.

    INPUT is a file, a folder or a pattern, local or gs://: text, JSON Lines or Parquet, compressed or
    not. With none, and no --generate or --pairs, the bundled sample is used. Beam's own options, such
    as --runner, pass through. A build that was stopped resumes when the same command is run again.
    """
    started = time.monotonic()
    if settings["style"] is None:
        del settings["style"]
    with progress_bar() as progress:
        from noiviet.pipelines.building.build import RESUME, build
        from noiviet.pipelines.runtime.options import separate

        beam_options, inputs = separate(arguments)
        try:
            release = build(inputs, **settings, beam_options=beam_options, progress=progress)
        except KeyboardInterrupt:
            raise Interrupted(f"interrupted; {RESUME}") from None
    click.echo(_summary(release, time.monotonic() - started))


def _summary(release: "Release", seconds: float) -> str:
    manifest, counts = release.manifest, release.manifest.counts
    lines = {split: manifest.rows(split) for split in manifest.splits}
    lines |= {"generated, of these": manifest.settings.generate} if counts.generated else {}
    lines |= {"pairs, of these": sum(counts.imported.values())} if counts.imported else {}
    lines |= {what.replace("sentence", "in another split"): count for what, count in counts.held_out.items()}
    lines |= {"duplicate": counts.duplicate, "over group limit": counts.over_group_limit}
    lines |= {"unselected": counts.unselected, "rejected": counts.refused}
    lines |= {f"  {reason}": count for reason, count in counts.rejected.items()}
    table = [f"  {name:<20}{count:>13,} {count / counts.sentences:>7.1%}" for name, count in lines.items()]
    heading = f"Built {release.location} from {counts.sentences:,} sentences in {seconds:,.1f} s"
    return "\n".join([heading, *table])
