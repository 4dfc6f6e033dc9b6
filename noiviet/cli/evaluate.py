"""`noiviet evaluate`: how well a system writes the spoken side of a release, or of a user's pairs."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from noiviet.cli.streaming import given, streaming_options
from noiviet.machine import collect_less_often
from noiviet.normalizers.style import Style

if TYPE_CHECKING:
    from noiviet.model.evaluation.evaluate import Evaluation
    from noiviet.scoring.bootstrap import Interval


@click.command("evaluate")
@click.argument("release", metavar="DIR|PAIRS")
@click.option("--model", help="A model's folder; `builtin`; `rules`; or `copy`, which changes nothing.")
@click.option(
    "--outputs", type=click.Path(exists=True, dir_okay=False), help="Score another system's file instead."
)
@click.option("--split", default="test", help="The split to score.")
@click.option("--noisy", metavar="NAME", help="Take the input from this noisy set.")
@click.option("--limit", type=click.IntRange(min=1), help="Score only the first rows.")
@click.option(
    "--save", type=click.Path(dir_okay=False), help="Write inputs, references and outputs as JSON Lines."
)
@click.option("--style", metavar="FILE", help="Write in this style.  [default: the release's]")
@click.option(
    "--spans",
    type=click.Choice(["auto", "styled", "as-written"]),
    help="For pairs: find the spans of a release in the style, or of one as written.  [default: auto]",
)
@streaming_options
@click.option("--streams", type=click.IntRange(min=1), help="Rows that stream at once; 100 by default.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with rates as fractions.")
def command(as_json: bool, style: str | None, **options: Any) -> None:
    """Score a spoken-to-written system on a release, or on your own pairs.

    PAIRS is a TSV, CSV or JSON Lines file with `spoken` and `written`.

    Gives WER, I-WER and NI-WER, and figures by span kind and for numbers.
    """
    from noiviet.model.evaluation.evaluate import evaluate

    collect_less_often()
    result = evaluate(style=Style.load(style) if style else None, **given(options))
    if as_json:
        click.echo(json.dumps(asdict(result), ensure_ascii=False, indent=2))
    else:
        _show(result)


def _show(result: "Evaluation") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    def table(*headings: str) -> Table:
        return Table(
            headings[0], *(Column(name, justify="right") for name in headings[1:]), box=None, pad_edge=False
        )

    rates = table("% (95% interval)", "WER", "I-WER", "NI-WER")
    for name, view in (("with PnC", result.with_pnc), ("without PnC", result.without_pnc)):
        rates.add_row(
            name, _rate(view.wer, view.ci), _rate(view.i_wer, view.i_ci), _rate(view.ni_wer, view.ni_ci)
        )
    kinds = table("% of spans right", "spans", "with PnC", "without PnC")
    for kind, strict in result.with_pnc.kinds.items():
        lenient = result.without_pnc.kinds.get(kind)
        shown = f"{100 * lenient.accuracy:.1f}" if lenient else "-"
        kinds.add_row(kind, f"{strict.spans:,}", f"{100 * strict.accuracy:.1f}", shown)

    numbers = result.numbers
    click.echo(f"{result.system} on {result.sentences:,} sentences of {result.data}\n")
    Console(width=110).print(rates, "", kinds, "")
    wrong, unwritten = _rate(numbers.wrong_digits, numbers.wrong_digits_ci), 100 * numbers.unwritten
    click.echo(f"Of {numbers.spans:,} numbers, % with wrong digits: {wrong}; left unwritten: {unwritten:.2f}")
    click.echo(f"Of {numbers.figures:,} figures written, % that nobody said: {100 * numbers.unspoken:.2f}")
    if pairs := result.pairs:
        click.echo(f"Spans: {pairs.spans}, found by alignment")
        if count := len(pairs.mismatched):
            click.echo(
                f"Pairs whose sides do not say the same, which are scored too: {count:,},"
                f" such as {', '.join(pairs.mismatched[:3])}"
            )
    if live := result.streaming:
        tagger = "" if live.tagger_f1 is None else f"Tagger F1 {100 * live.tagger_f1:.2f}. "
        click.echo(
            f"{tagger}Latency a chunk with {live.streams} streams: mean {live.latency_mean_ms:.1f} ms,"
            f" p95 {live.latency_p95_ms:.1f} ms. Lag: {live.lag_words:.2f} words"
        )
        if live.run_ons is not None:
            click.echo(f"% of decoder calls that ran on to their limit: {100 * live.run_ons:.2f}")


def _rate(rate: float, interval: "Interval") -> str:
    return f"{100 * rate:.2f} ({100 * interval.low:.2f}-{100 * interval.high:.2f})"
