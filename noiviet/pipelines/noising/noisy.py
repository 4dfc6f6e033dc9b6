"""`noisy`: adds transcripts of a release's test sentences to it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from noiviet.errors import NoivietError, check_counts
from noiviet.io.locations import Location, Place
from noiviet.pipelines.noising import adding, rows
from noiviet.pipelines.release.replacing import held
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.noisy import NoisySet
from noiviet.schemas.release import Release
from noiviet.tts_asr.profiles import Profile, default_profile
from noiviet.tts_asr.recognizing import Recognizer
from noiviet.tts_asr.service import Service
from noiviet.tts_asr.simulating import HIGHEST_WER, rate
from noiviet.tts_asr.transcripts import own_transcripts

# The options that each source of transcripts has a use for. Any other is a mistake, and is not ignored.
_BEAM_JOB = {"recognizer", "cache", "workers", "beam_options"}
_OPTIONS = {
    "--simulate": {"simulate", "profile", "wer", "seed"},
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
    profile: Profile | Place | None = None,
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
        simulate: Draw the errors from a recognizer's profile, by `seed`.
        profile: A bundled profile's name, or your own profile or its file.
        wer: The simulation's rate, as a fraction; by default that of `profile` if given, and else 0.1421.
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
    _open(release, limit, workers)
    # A release that cannot be written is better found now than in ten hours.
    with held(Location.of(release)) as opened:
        recognizer = recognizer or Recognizer()
        if name is None:
            name = "simulated" if simulate else "transcripts" if transcripts else _named_after(recognizer)
        adding.check_can_add(opened, name, overwrite)

    with ExitStack() as until_added:
        if simulate:
            given = profile if profile is None or isinstance(profile, Profile) else Profile.open(profile)
            pending = rows.simulated(opened, limit, given or default_profile(), rate(wer, given), seed or 0)
        elif transcripts is not None:
            ids = [utterance.id for utterance in rows.utterances(opened, None)]
            texts = own_transcripts(Location.of(transcripts), ids, limit)
            pending = rows.transcribed(opened, limit, rows.Origin("supplied transcripts"), texts, {})
        else:
            with _needs_speech_extra():
                from noiviet.pipelines.noising import running
            source = (service or Service()) if audio is None else Location.of(audio)
            job = running.job_for(opened.location, source, recognizer, cache, export_audio)
            run = running.finished(job, rows.utterances(opened, limit), workers, beam_options, progress)
            heard = until_added.enter_context(run)
            synthesizer = source.description if isinstance(source, Service) else None
            origin = rows.Origin(recognizer.description, synthesizer, note=recognizer.terms)
            pending = rows.transcribed(opened, limit, origin, heard.texts, heard.failures)
        return AddedSet(name, adding.add(opened, name, pending, overwrite))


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
    utterances = rows.utterances(_open(release, limit, workers), limit)
    with _needs_speech_extra():
        from noiviet.pipelines.noising import running
    job = running.job_for(Location.of(release), service or Service(), None, cache, folder)
    with running.finished(job, utterances, workers, beam_options, progress) as heard:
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


def _open(place: Place, limit: int | None, workers: int | None) -> Release:
    check_counts(limit=limit, workers=workers)
    release = Release.open(place)
    if not release.manifest.rows("test"):
        raise NoivietError(f"{release.location} has no test rows")
    return release


def _named_after(recognizer: Recognizer) -> str:
    words = re.findall("[a-z0-9]+", recognizer.name.rpartition("/")[2].lower())
    return "chunkformer" if recognizer.is_chunkformer else "-".join(words)[:64] or "recognized"


@contextmanager
def _needs_speech_extra() -> Iterator[None]:
    """Goes around the import of the speech job, and with it of Beam, which a simulation does without."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise NoivietError(f"real speech needs {error.name}: pip install '.[speech]'") from None
