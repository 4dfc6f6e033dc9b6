"""`noiviet score`: error rates that do not depend on how numbers are written."""

import atexit
import gc
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from noiviet.errors import NoivietError
from noiviet.io.outputs import is_among
from noiviet.io.transcripts import FORMS, Fields, File, has_fields
from noiviet.io.transcripts.timed import TIMED_FORMS, form_with_times
from noiviet.scoring.wer.settings import LEVELS

if TYPE_CHECKING:
    from noiviet.scoring.wer.comparison import Standing

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("score")
@click.argument("ref", type=FILE)
@click.argument("hyp", type=FILE, nargs=-1)
@click.option(
    "--lang", type=click.Choice(["vi", "pl", "en", "de", "fr", "es"], case_sensitive=False), default="vi"
)
@click.option(
    "--normalize",
    type=click.Choice(LEVELS),
    default="numbers",
    help="basic ignores case and punctuation; numbers also ignores how numbers are written; full also "
    "forgives fillers, tags, contractions, spacing, spelling variants and abbreviations.",
)
@click.option("--terms", type=FILE, help="Words and phrases, one a line, to count as numbers are counted.")
@click.option("--ignore", type=FILE, help="Words, phrases and tags to drop from both sides, one a line.")
@click.option("--synonyms", type=FILE, help="Forms that match: a group a line, parted by | or tabs.")
@click.option(
    "--rank-by",
    type=click.Choice(["wer", "numbers", "terms"]),
    default="wer",
    help="What orders several HYP files.",
)
@click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="Also give the results for each speaker, or by any other field.",
)
@click.option("--resegment", is_flag=True, help="The files are running text whose lines are cut differently.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice([*FORMS, *TIMED_FORMS]),
    default="auto",
    help="The files' form, where auto cannot tell. text is a sentence a line.",
)
@click.option("--ref-field", default="text", help="The reference's field or column.")
@click.option("--hyp-field", help="The hypothesis's field.  [default: pred_text, else text]")
@click.option("--id-field", help="The field to pair by.  [default: id or audio_filepath, else order]")
@click.option("--verbatim", type=FILE, help="REF with its numbers spelled out: adds the V and D table.")
@click.option("--digits", type=FILE, help="REF with its numbers in digits: adds the V and D table.")
@click.option(
    "--confusions", type=click.IntRange(min=0), default=10, help="How many of the commonest errors to list."
)
@click.option("--align", is_flag=True, help="Show each line that has errors, word against word.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also save the results as one web page."
)
@click.option("--workers", type=click.IntRange(min=1), help="Processes.  [default: up to 8, for large sets]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    ref: Path,
    hyp: tuple[Path, ...],
    lang: str,
    normalize: str,
    terms: Path | None,
    ignore: Path | None,
    synonyms: Path | None,
    rank_by: str,
    by: tuple[str, ...],
    resegment: bool,
    file_format: str,
    ref_field: str,
    hyp_field: str | None,
    id_field: str | None,
    verbatim: Path | None,
    digits: Path | None,
    confusions: int,
    align: bool,
    html: Path | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Score transcripts, however they write their numbers.

    Digits against words cost nothing, and a wrong number always costs. Several HYP files are ranked. With
    none, REF is a manifest or a table that holds both sides.
    """
    from noiviet.scoring import Layout, cross, rank
    from noiviet.scoring.wer.scorer import collector_paused

    if verbatim and digits:
        raise NoivietError("give --verbatim or --digits, not both; REF is the other kind")
    if not hyp and not _holds_both_sides(ref, [ref_field, hyp_field or ""]):
        raise NoivietError(f"give a HYP file to score against {ref}")
    if html:
        _prepare_for_page(html, [ref, *hyp, terms, ignore, synonyms, verbatim, digits])
    layout = Layout(file_format if hyp else "auto", ref_field, hyp_field, id_field, resegment)
    systems = {str(path): path for path in hyp or [ref]}
    click.get_current_context().with_resource(collector_paused())
    atexit.register(gc.freeze)  # freeing the caches at exit would take a tenth of the run
    standings = rank(
        ref,
        systems,
        by=rank_by,
        lang=lang,
        normalize=normalize,
        terms=terms,
        ignore=ignore,
        synonyms=synonyms,
        group_by=by,
        layout=layout,
        workers=workers,
    )
    table = None
    if verbatim or digits:
        table = cross(verbatim or ref, digits or ref, systems, lang=lang, layout=layout, workers=workers)
    if html:
        from noiviet.scoring import html_report

        page = html_report(standings, table=table, confusions=confusions)
        html.write_text(page, encoding="utf-8", errors="backslashreplace")
    if as_json:
        results = {standing.name: _as_json(standing, confusions, align) for standing in standings}
        report = {"lang": lang, "normalize": normalize} | results[next(iter(systems))]
        report |= {"systems": list(results.values())} if len(results) > 1 else {}
        click.echo(json.dumps(report | ({"table": table} if table else {}), ensure_ascii=False))
    else:
        from noiviet.cli.score_display import show

        show(standings, table, confusions, align)


def _holds_both_sides(path: Path, fields: list[str]) -> bool:
    file = File(str(path), path.read_bytes(), Fields(fields))
    return not form_with_times(file) and has_fields(file)


def _prepare_for_page(html: Path, inputs: list[Path | None]) -> None:
    html.parent.mkdir(parents=True, exist_ok=True)
    for path in filter(None, inputs):
        if is_among(html, path):
            raise NoivietError(f"--html would overwrite {path}; choose another file")


def _as_json(standing: "Standing", confusions: int, align: bool) -> dict[str, Any]:
    result = standing.as_dict()
    result["confusions"] = list(map(asdict, standing.score.confusions(confusions)))
    if align:
        result["alignments"] = list(map(asdict, standing.score.alignments()))
        for name, tally in standing.score.tallies.items():
            ids = standing.score.ids
            result[name]["mistakes"] = [{"id": ids[one.line], **one._asdict()} for one in tally.mistakes]
    return result
