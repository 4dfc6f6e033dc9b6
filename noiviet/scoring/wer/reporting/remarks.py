"""What a reader of WER alone would miss."""

from collections.abc import Iterator

from noiviet.scoring.wer.comparison import FEWEST_SENTENCES, Standing
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.reporting.tables import errors_in

NOTABLE_SHARE = 0.05  # of a system's errors
LONG_LINE = 500  # words


def remarks(standings: list[Standing]) -> Iterator[str]:
    for name in standings[0].score.tallies:
        best = min(standings, key=lambda standing: standing.score.errors)
        most_exact = min(standings, key=lambda standing: standing.score.tallies[name].errors)
        more, fewer = (standing.score.tallies[name].errors for standing in (best, most_exact))
        if fewer < more:
            gap = most_exact.gaps.get(best.name) or best.gaps[most_exact.name]
            weight = "is significant" if gap.tallies[name].is_significant else "may be chance"
            yield (
                f"{best.name} has the lowest WER, but {most_exact.name} has fewer {errors_in(name)}: "
                f"{fewer:,} against {more:,}. That gap {weight}."
            )
    first = standings[0].score
    if len(first.ids) < FEWEST_SENTENCES and max(first.line_words, default=0) > LONG_LINE:
        yield "These lines are too few for an interval to mean much; --resegment cuts them into shorter ones."
    for standing in standings:
        if (fillers := _filler_errors(standing.score)) > NOTABLE_SHARE * standing.score.errors:
            yield (
                f"{standing.name} has fillers or tags in {fillers:,} of its {standing.score.errors:,} word "
                "errors, which --normalize full forgives."
            )


def _filler_errors(score: Score) -> int:
    if score.settings.normalize != "numbers":
        return 0
    from noiviet.scoring.wer.forgiving.bundled import asides

    words = {*asides(score.settings.lang).fillers, *asides(score.settings.lang).events}
    return sum(one.count for one in score.confusions(None) if one.reference + one.hypothesis in words)
