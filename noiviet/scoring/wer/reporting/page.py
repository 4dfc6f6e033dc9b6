"""One self-contained page for a score or a ranking. It has no script, and fetches nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from noiviet.scoring.wer.comparison import Standing, standings_of
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.reporting import tables
from noiviet.scoring.wer.reporting.remarks import remarks
from noiviet.scoring.wer.reporting.worst_lines import worst_lines


def html_report(
    results: Score | list[Standing],
    *,
    table: dict[str, dict[str, float]] | None = None,
    confusions: int = 10,
) -> str:
    """The page for what `score` or `rank` gave. `table` is what `cross` gave."""
    standings = standings_of({"the hypothesis": results}) if isinstance(results, Score) else results
    environment = Environment(
        loader=PackageLoader("noiviet.scoring.wer.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.jinja").render(
        standings=standings,
        crossed=table,
        most=confusions,
        remarks=list(remarks(standings)),
        tables=tables,
        worst_lines=worst_lines,
    )
