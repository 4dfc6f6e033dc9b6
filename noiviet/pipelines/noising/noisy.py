"""`noisy`: adds transcripts of a release's test sentences to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.pipelines.noising import adding, rows
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.noisy import PAPER_WER, NoisySet
from noiviet.schemas.release import Release
from noiviet.tts_asr.recognizing import Recognizer
from noiviet.tts_asr.service import Service
from noiviet.tts_asr.simulating import HIGHEST_WER
from noiviet.tts_asr.transcripts import own_transcripts

if TYPE_CHECKING:
    from noiviet.pipelines.noising.running import Hearing

# The options that each source of transcripts has a use for. Any other is a mistake, and is not ignored.
_BEAM_JOB = {"recognizer", "cache", "workers", "beam_options"}
_OPTIONS = {
    "--simulate": {"simulate", "wer", "seed"},
    "--transcripts": {"transcripts"},
    "--audio": {"audio", *_BEAM_JOB},
    "synthesized speech": {"service", "export_audio", *_BEAM_JOB},
}


@dataclass(frozen=True, slots=True)
class AddedSet:
    name: str
    summary: NoisySet


@dataclass(frozen=True, slots=True)
class ExportedAudio:
    clips: int
    failures: dict[str, str]  # the reason, by id


def noisy(
    release: Place,
    *,
    name: str | None = None,
    limit: int | None = None,
    overwrite: bool = False,
    simulate: bool = False,
    wer: float | None = None,
    seed: int | None = None,
    transcripts: Place | None = None,
    audio: Place | None = None,
    recognizer: Recognizer | None = None,
    service: Service | None = None,
    cache: Place | None = None,
    export_audio: Place | None = None,
    workers: int | None = None,
    beam_options: Sequence[str] = (),
    progress: Progress | None = None,
) -> AddedSet:
    """Adds a noisy test set to a release. A run that fails leaves the release as it was.

    By default edge-tts speaks the test sentences, **which sends their text to Microsoft**, and ChunkFormer
    transcribes them. `simulate`, `transcripts` and `audio` send nothing.

    Args:
        release: Its folder, local or in `gs://`.
        name: The set's name; by default, after the recognizer.
        limit: Use only this many sentences: the first, which are a random draw.
        overwrite: Replace a set of that name.
        simulate: Make the errors up by rules, at `wer` (a fraction, 0.1421 by default) and from `seed`.
        transcripts: A file of your own transcripts, by id or in the rows' order.
        audio: A folder of your own recordings, each named after its row's id.
        recognizer: Another model than ChunkFormer's Vietnamese one.
        service: The limits on the use of the speech service.
        cache: Where clips and unfinished work are kept; by default `~/.cache/noiviet/speech`.
        export_audio: A folder for the speech as WAV files, with NeMo and lhotse manifests.
        workers: Local processes, each with its own copy of the model; by default one.
        beam_options: Beam's own, such as `["--runner=DataflowRunner", ...]`.
        progress: Told each stage's name and the share of it that is done.
    """
    _check_options(locals())
    opened = _open(release, limit)
    recognizer = recognizer or Recognizer()
    if name is None:
        name = "simulated" if simulate else _named_after(recognizer) if transcripts is None else "transcripts"
    adding.check_can_add(opened, name, overwrite)
    with locked(opened.location):  # a release that cannot be written is better found now than in ten hours
        pass

    if simulate:
        draft = rows.simulated(opened, limit, PAPER_WER if wer is None else wer, seed or 0)
        return AddedSet(name, adding.add(opened, name, draft, overwrite))
    if transcripts is not None:
        texts = own_transcripts(
            Location.of(transcripts), [u.id for u in rows.utterances(opened, None)], limit
        )
        draft = rows.transcribed(opened, limit, rows.Origin("supplied transcripts"), texts, {})
        return AddedSet(name, adding.add(opened, name, draft, overwrite))

    source = (service or Service()) if audio is None else Location.of(audio)
    hearing = _hearing()(
        opened.location, source, recognizer, cache, export_audio, workers, beam_options, progress
    )
    with hearing.of(rows.utterances(opened, limit)) as heard:
        synthesizer = source.description if isinstance(source, Service) else None
        origin = rows.Origin(recognizer.description, synthesizer, note=recognizer.terms)
        draft = rows.transcribed(opened, limit, origin, heard.texts, heard.failures)
        return AddedSet(name, adding.add(opened, name, draft, overwrite))


def export_speech(
    release: Place,
    folder: Place,
    *,
    limit: int | None = None,
    service: Service | None = None,
    cache: Place | None = None,
    workers: int | None = None,
    beam_options: Sequence[str] = (),
    progress: Progress | None = None,
) -> ExportedAudio:
    """Like `noisy(export_audio=folder)`, but with no recognizer and no new set. Sends text to Microsoft."""
    opened = _open(release, limit)
    hearing = _hearing()(
        opened.location, service or Service(), None, cache, folder, workers, beam_options, progress
    )
    with hearing.of(rows.utterances(opened, limit)) as heard:
        return ExportedAudio(len(heard.lengths), heard.failures)


def _check_options(arguments: dict[str, Any]) -> None:
    known = set().union(*_OPTIONS.values())
    given = {name for name in known if arguments[name] is not None and arguments[name] is not False}
    given -= set() if arguments["beam_options"] else {"beam_options"}
    source = next((flag for flag in _OPTIONS if flag.removeprefix("--") in given), "synthesized speech")
    if unused := sorted(given - _OPTIONS[source]):
        raise NoivietError(f"the {unused[0].replace('_', '-')} option does not apply to {source}")
    if not 0 <= (arguments["wer"] or 0) <= HIGHEST_WER:
        raise NoivietError(f"the WER must be from 0 to {HIGHEST_WER}, as in 0.1421 or 14.21%")


def _open(place: Place, limit: int | None) -> Release:
    if limit is not None and limit < 1:
        raise NoivietError(f"the limit must be at least 1, not {limit}")
    release = Release.open(place)
    if not release.manifest.rows("test"):
        raise NoivietError(f"{release.location} has no test rows")
    return release


def _named_after(recognizer: Recognizer) -> str:
    words = re.findall("[a-z0-9]+", recognizer.name.rpartition("/")[2].lower())
    return "chunkformer" if recognizer.is_chunkformer else "-".join(words)[:64] or "recognized"


def _hearing() -> "type[Hearing]":
    """Imports Beam and the speech extra, which a simulation does without."""
    try:
        from noiviet.pipelines.noising.running import Hearing
    except ModuleNotFoundError as error:
        raise NoivietError(f"real speech needs {error.name}: pip install 'noiviet[speech]'") from None
    return Hearing
