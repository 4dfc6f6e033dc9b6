"""The tables of a report, as text in cells."""

import re
from collections import Counter
from dataclasses import dataclass

from noiviet.scoring.bootstrap import Interval
from noiviet.scoring.wer.comparison import Standing
from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.tallies import Tally

NO_WORD = "*"
MOST_KINDS = 20  # a list can have thousands of terms


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # columns of words, before those of figures


def summary(score: Score) -> Table:
    scores = {"numbers normalized": score, "numbers as written": score.basic} if score.basic else {"": score}
    counts = ("words", "errors", "substitutions", "deletions", "insertions")
    rows = [
        ["WER", *(f"{each.wer:.2%}" for each in scores.values())],
        ["95% interval", *(span(each.ci) for each in scores.values())],
        ["CER", *(f"{each.cer:.2%}" for each in scores.values())],
        *([name, *(f"{getattr(each, name):,}" for each in scores.values())] for name in counts),
    ]
    return Table([counted(len(score.ids), "sentence"), *scores], rows)


def by_kind(name: str, tally: Tally) -> Table:
    """`name` is "numbers" or "terms"."""
    counts = ("count", "wrong", "missing", "added")
    rows = [
        [kind, *(f"{getattr(each, count):,}" for count in counts), *_rate(each)]
        for kind, each in [("all", tally), *list(tally.by_kind.items())[:MOST_KINDS]]
    ]
    if (others := len(tally.by_kind) - MOST_KINDS) > 0:
        rows.append([f"({others:,} more)", *[""] * (len(counts) + 2)])
    return Table([name, *counts, "error rate", "95% interval"], rows)


def confusions(score: Score, most: int) -> Table:
    rows = [
        [one.reference or NO_WORD, one.hypothesis or NO_WORD, f"{one.count:,}"]
        for one in score.confusions(most)
    ]
    return Table(["reference", "hypothesis", "count"], rows, labels=2)


def mistakes(tally: Tally, most: int) -> Table:
    counts = Counter((one.reference or NO_WORD, one.hypothesis or NO_WORD) for one in tally.mistakes)
    rows = [[*sides, f"{count:,}"] for sides, count in counts.most_common(most)]
    return Table(["reference", "hypothesis", "count"], rows, labels=2)


def ranking(standings: list[Standing]) -> Table:
    rows = [[str(place), it.name, *_rates(it.score)] for place, it in enumerate(standings, 1)]
    return Table(["rank", "system", *_rate_headings(standings[0].score)], rows, labels=2)


def gaps(standings: list[Standing]) -> Table:
    rows = [
        [standing.name, better, measure, f"{gap.size:+.2%}", span(gap.ci, "+"), _yes(gap.is_significant)]
        for standing in standings
        for better, in_wer in standing.gaps.items()
        for measure, gap in {"WER": in_wer, **in_wer.tallies}.items()
    ]
    return Table(["system", "against", "in", "gap", "paired 95% interval", "significant"], rows, labels=3)


def by_group(field: str, standings: list[Standing]) -> Table:
    """Several systems are ranked within each group, and each has its gap in WER to that group's best."""
    is_ranking = len(standings) > 1
    header = [field, *["system"] * is_ranking, "words", *_rate_headings(standings[0].score)]
    rows = []
    for value in sorted(standings[0].groups[field], key=_in_natural_order):
        for part in sorted((it.groups[field][value] for it in standings), key=lambda it: len(it.gaps)):
            rows.append([value, *[part.name] * is_ranking, f"{part.score.words:,}", *_rates(part.score)])
            if gap := next(iter(part.gaps.values()), None):
                rows[-1] += [f"{gap.size:+.2%}", _yes(gap.is_significant)]
            elif is_ranking:
                rows[-1] += ["", ""]
    return Table([*header, *["gap", "significant"] * is_ranking], rows, labels=1 + is_ranking)


def crossed(table: dict[str, dict[str, float]]) -> Table:
    rows = [[name, *(f"{wer:.2%}" for wer in row.values())] for name, row in table.items()]
    return Table(["reference", *table["V"]], rows)


def span(interval: Interval, sign: str = "") -> str:
    return f"{interval.low:{sign}.2%} to {interval.high:{sign}.2%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def errors_in(name: str) -> str:
    return f"{name.removesuffix('s')} errors"


def _rate_headings(score: Score) -> list[str]:
    tallies = (heading for name in score.tallies for heading in (errors_in(name), "rate", "95% interval"))
    return ["WER", "95% interval", *tallies]


def _rates(score: Score) -> list[str]:
    cells = [f"{score.wer:.2%}", span(score.ci)]
    for tally in score.tallies.values():
        cells += [f"{tally.errors:,} in {tally.count:,}", *_rate(tally)]
    return cells


def _in_natural_order(value: str) -> str:
    """So that spk2 comes before spk10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.lower())


def _rate(tally: Tally) -> list[str]:
    """One added date, where the reference has none, is no share of anything."""
    return [f"{tally.error_rate:.2%}", span(tally.ci)] if tally.count else ["-", "-"]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
