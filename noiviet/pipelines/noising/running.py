"""Running the speech job, locally or wherever Beam's options say."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.pipelines.noising.speech_job import (
    RESULT,
    UTTERANCES,
    Recognition,
    SpeechJob,
    Utterances,
    recordings,
)
from noiviet.pipelines.runtime.checkpoints import Checkpoints, fingerprint
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Progress
from noiviet.tts_asr.exporting import Export
from noiviet.tts_asr.recognizing import Recognizer
from noiviet.tts_asr.service import Service
from noiviet.tts_asr.synthesizing import Synthesizer
from noiviet.tts_asr.voices import Utterance


def job_for(
    release: Location,
    source: Service | Location,
    recognizer: Recognizer | None,
    cache: Place | None,
    export: Place | None,
) -> SpeechJob:
    """`source` speaks the sentences, or is a folder of the user's recordings."""
    home = Location.of(cache or default_cache())
    job = SpeechJob(
        work=Checkpoints(home / "jobs" / fingerprint(release, recognizer)),
        source=Synthesizer(source, home / "clips") if isinstance(source, Service) else source,
        recognizer=recognizer,
        export=Export(Location.of(export)) if export else None,
    )
    if any(folder.is_within(release) for folder in job.written_folders()):
        raise NoivietError(f"the cache and exported audio must be outside the release, {release}")
    return job


@contextmanager
def finished(
    job: SpeechJob,
    utterances: list[Utterance],
    workers: int | None,
    beam_options: Sequence[str],
    progress: Progress | None,
) -> Iterator[Recognition]:
    """Runs the job. Its checkpoints go only when the caller has done with the result, and its clips stay."""
    runner = Runner(beam_options, progress)
    runner.check_reachable(*job.written_folders())
    if isinstance(job.source, Location):
        runner.check_reachable(job.source)
        _check_recordings(job.source, utterances)
    workers = workers or runner.asked_workers or 1
    # Two jobs that spoke into one cache would speak sentences twice, on twice the connections.
    clips = locked(job.source.cache) if isinstance(job.source, Synthesizer) else nullcontext()
    with clips, runner.holding(job.work.folder):
        if job.export:
            job.export.claim()
        job.work.forget(RESULT)
        job.work.save(UTTERANCES, Utterances(utterances))
        with runner.started(workers if workers > 1 else 0):
            runner.run([UTTERANCES], job.stages())
        result = job.work.require(RESULT, Recognition)
        if job.export:
            job.export.write_manifests(utterances, result.lengths)
        yield result
    job.work.discard()


def _check_recordings(folder: Location, utterances: list[Utterance]) -> None:
    if not folder.is_folder():
        raise NoivietError(f"{folder} is not a folder")
    if not recordings(folder, utterances):
        raise NoivietError(f"{folder} has no audio named after a test row, as in {utterances[0].id}.wav")


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "noiviet", "speech")
