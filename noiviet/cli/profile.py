"""`noiviet profile`."""

import click


@click.command("profile")
@click.argument("pairs", metavar="PAIRS")
@click.option("--out", required=True, metavar="FILE", help="The profile to write, such as mine.json.")
@click.option("--source", metavar="TEXT", help="What cards say it was fitted on.  [default: the file's name]")
def command(pairs: str, out: str, source: str | None) -> None:
    """Fit the noise simulator to your recognizer.

    PAIRS has a reference and a hypothesis in each row, as TSV, CSV or JSON Lines. Give the profile to
    `noiviet noisy --simulate --profile FILE`.
    """
    from noiviet.tts_asr.fitting import profile

    fitted = profile(pairs, out, source=source)
    words = fitted.all_words.said
    click.echo(f"Fitted {out} on {fitted.lines:,} lines: {words:,} words, WER {fitted.wer:.2%}")
    for flaw, count in fitted.left_out.items():
        click.echo(f"Lines left out for having {flaw}: {count:,}")
