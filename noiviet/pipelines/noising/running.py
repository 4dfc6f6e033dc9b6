"""Running the speech job, locally or wherever Beam's options say."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from noiviet.errors import JobError, NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.locking import locked
from noiviet.pipelines.noising.speech_job import RESULT, SCRIPT, Heard, Script, SpeechJob, recordings
from noiviet.pipelines.runtime.checkpoints import Checkpoints, fingerprint
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Progress
from noiviet.tts_asr.exporting import Export
from noiviet.tts_asr.recognizing import Recognizer
from noiviet.tts_asr.service import Service
from noiviet.tts_asr.synthesizing import Synthesizer
from noiviet.tts_asr.voices import Utterance


@dataclass(frozen=True, slots=True)
class Hearing:
    release: Location
    source: Service | Location  # or a folder of the user's recordings
    recognizer: Recognizer | None
    cache: Place | None
    export: Place | None
    workers: int | None
    beam_options: Sequence[str]
    progress: Progress | None

    @contextmanager
    def of(self, utterances: list[Utterance]) -> Iterator[Heard]:
        """What was heard. Recognition's checkpoints go only when the caller has done with it; clips stay."""
        job = self._job()
        with Runner(self.beam_options, self.progress) as runner:
            self._check(job, utterances, runner)
            # Two jobs that spoke into one cache would speak sentences twice, on twice the connections.
            clips = locked(job.source.cache) if isinstance(job.source, Synthesizer) else nullcontext()
            with clips, locked(job.work.folder):
                if job.export:
                    job.export.claim()
                job.work.forget(RESULT)
                job.work.save(SCRIPT, Script(utterances))
                runner.run([SCRIPT], job.stages(), self.workers or runner.asked_workers or 1)
                heard = job.work.load(RESULT, Heard)
                if heard is None:
                    raise JobError(f"the job left no result in {job.work.folder}: can its workers reach it?")
                if job.export:
                    job.export.write_manifests(utterances, heard.lengths)
                yield heard
        job.work.discard()

    def _job(self) -> SpeechJob:
        cache = Location.of(self.cache or default_cache())
        work = Checkpoints(cache / "jobs" / fingerprint(self.release, self.recognizer))
        source = (
            Synthesizer(self.source, cache / "clips") if isinstance(self.source, Service) else self.source
        )
        return SpeechJob(
            work, source, self.recognizer, Export(Location.of(self.export)) if self.export else None
        )

    def _check(self, job: SpeechJob, utterances: list[Utterance], runner: Runner) -> None:
        written_to = [job.work.folder, *([job.export.folder] if job.export else [])]
        if any(_resolved(folder).is_relative_to(_resolved(self.release)) for folder in written_to):
            raise NoivietError(f"the cache and exported audio must be outside the release, {self.release}")
        runner.check_reachable(*written_to)
        if isinstance(job.source, Location):
            runner.check_reachable(job.source)
            if not job.source.is_folder():
                raise NoivietError(f"{job.source} is not a folder")
            if recordings(job.source).keys().isdisjoint(utterance.id for utterance in utterances):
                raise NoivietError(
                    f"{job.source} has no audio named after a test row, as in {utterances[0].id}.wav"
                )


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "noiviet", "speech")


def _resolved(folder: Location) -> Path:
    return Path(folder.address).resolve()
