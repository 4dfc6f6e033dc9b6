"""`noiviet noisy`."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from noiviet.cli.progress import progress_bar

if TYPE_CHECKING:
    from noiviet.pipelines.noising.noisy import AddedSet

AUDIO_ONLY_OPTIONS = {"limit", "service", "cache", "workers", "beam_options", "progress"}


def _fraction(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    try:
        return None if text is None else float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise click.BadParameter("give a fraction or a percentage, as in 0.1421 or 14.21%") from None


@click.command("noisy", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, required=True, type=click.UNPROCESSED, metavar="DIR [BEAM OPTION]...")
@click.option("--name", help="The set's name.  [default: after the recognizer]")
@click.option("--limit", type=int, metavar="N", help="Use only the first N test sentences, a random draw.")
@click.option("--overwrite", is_flag=True, help="Replace the set of that name.")
@click.option("--simulate", is_flag=True, help="Make the errors up, with no network or model.")
@click.option(
    "--profile",
    metavar="NAME|FILE",
    help="The recognizer to simulate: conformer, transducer, chunkformer or a file from `noiviet profile`.",
)
@click.option(
    "--wer",
    callback=_fraction,
    metavar="RATE",
    help="Of the simulation.  [default: that of --profile, or 14.21%]",
)
@click.option("--seed", type=int, help="Of the simulation.  [default: 0]")
@click.option(
    "--transcripts", metavar="FILE", help="Use your own transcripts: text, Kaldi, CSV, JSON Lines and more."
)
@click.option(
    "--audio", metavar="DIR", help="Transcribe your own recordings, named ID.wav (or flac, mp3, ogg)."
)
@click.option(
    "--model", help="A ChunkFormer or transformers model's name or folder.  [default: ChunkFormer's]"
)
@click.option(
    "--numbers",
    type=click.Choice(["prompt", "suppress"]),
    help="How Whisper is kept from writing digits.  [default: prompt]",
)
@click.option("--batch-size", type=int, metavar="N", help="Clips recognized at once.  [default: 16]")
@click.option("--connections", type=int, metavar="N", help="To the speech service, in all.  [default: 2]")
@click.option("--endpoint", metavar="URL", help="Another server that speaks edge-tts's protocol.")
@click.option(
    "--cache", metavar="DIR", help="For clips and unfinished work.  [default: ~/.cache/noiviet/speech]"
)
@click.option("--export-audio", metavar="DIR", help="Also write WAV files, with NeMo and lhotse manifests.")
@click.option(
    "--audio-only", is_flag=True, help="Stop after --export-audio: run no recognizer and add no set."
)
@click.option(
    "--workers", type=int, metavar="W", help="Local processes, each with its own model.  [default: 1]"
)
def command(arguments: tuple[str, ...], audio_only: bool, **options: Any) -> None:
    """Add a test set with a recognizer's errors to a release.

    THE TEXT OF THE TEST SENTENCES IS SENT TO MICROSOFT, whose Edge voices speak it, unless you pass
    --simulate, --transcripts or --audio. Beam's own options, such as --runner, pass through. A run that was
    stopped resumes when the same command is run again.
    """
    with progress_bar() as progress:
        from noiviet.pipelines.noising.noisy import noisy

        release, beam_options = _separate(arguments)
        options = _grouped(options | {"beam_options": beam_options or None, "progress": progress})
        summary = _export(release, **options) if audio_only else _summary(noisy(release, **options), release)
    click.echo(summary)


def _export(release: str, export_audio: str | None = None, **options: Any) -> str:
    from noiviet.pipelines.noising.noisy import export_speech

    if export_audio is None or options.keys() - AUDIO_ONLY_OPTIONS:
        raise click.UsageError("--audio-only needs --export-audio, and no option of a noisy set")
    exported = export_speech(release, export_audio, **options)
    failures = (f"\n  {row_id} failed: {reason}" for row_id, reason in exported.failures.items())
    return f"Exported {exported.clips:,} clips to {export_audio}{''.join(failures)}"


def _separate(arguments: tuple[str, ...]) -> tuple[str, list[str]]:
    """The release and Beam's options. Beam takes seconds to import, so only if there may be some."""
    beam_options: list[str] = []
    others = list(arguments)
    if any(argument.startswith("-") for argument in arguments):
        from noiviet.pipelines.runtime.options import separate

        beam_options, others = separate(arguments)
    if len(others) != 1:
        raise click.UsageError(f"give one release's folder, not {len(others)}")
    return others[0], beam_options


def _grouped(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, with those of each engine in its own record."""
    from noiviet.tts_asr.recognizing import Recognizer
    from noiviet.tts_asr.service import Service

    given = {name: value for name, value in options.items() if value is not None and value is not False}
    for name, record in (("recognizer", Recognizer), ("service", Service)):
        if fields := {field: given.pop(field) for field in record.__dataclass_fields__ if field in given}:
            given[name] = record(**fields)
    return given


def _summary(added: "AddedSet", release: str) -> str:
    noisy = added.summary
    made = "SIMULATED" if noisy.simulated else " into ".join(noisy.engines.values())
    lines = [
        f"Added the noisy set {added.name} to {release} ({made}): {noisy.rows:,} rows, WER {noisy.wer:.2%}"
    ]
    if noisy.failures:
        lines.append(f"{noisy.failed:,} sentences failed; manifest.json lists their ids")
        counts = Counter({reason: len(ids) for reason, ids in noisy.failures.items()})
        lines += [f"  {reason:<20}{count:>9,}" for reason, count in counts.most_common()]
    return "\n".join(lines)
