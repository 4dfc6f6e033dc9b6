"""The stages from test sentences to transcripts, as plain functions. Finished work stays in the cache."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id, is_clip
from noiviet.io.locations import Location
from noiviet.pipelines.runtime.checkpoints import Checkpoints, fingerprint
from noiviet.pipelines.runtime.stages import Each, Gather, Stage
from noiviet.tts_asr import audio
from noiviet.tts_asr.exporting import Export
from noiviet.tts_asr.recognizing import Recognizer
from noiviet.tts_asr.synthesizing import Synthesizer
from noiviet.tts_asr.transcripts import tidy
from noiviet.tts_asr.voices import Utterance
from noiviet.workers.worker import report

UTTERANCES, RESULT = "utterances", "result"


@dataclass(frozen=True, slots=True)
class Utterances:
    all: list[Utterance]


@dataclass(frozen=True, slots=True)
class Clip:
    id: str
    file: Location
    version: int  # differs once the file has been replaced


@dataclass(frozen=True, slots=True)
class Recognition:
    """What became of some sentences, by id."""

    texts: dict[str, str] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    lengths: dict[str, int] = field(default_factory=dict)  # of the audio, in samples


@dataclass(frozen=True, slots=True)
class SpeechJob:
    work: Checkpoints  # where the driver leaves the utterances, and finds the result
    source: Synthesizer | Location  # or a folder of the user's recordings
    recognizer: Recognizer | None
    export: Export | None

    def written_folders(self) -> list[Location]:
        return [self.work.folder, *([self.export.folder] if self.export else [])]

    def stages(self) -> list[Stage]:
        """The first takes any one value."""
        speaks = isinstance(self.source, Synthesizer)
        return [
            Each("loading the recognizer", partial(load_transcriber, self)),
            Gather("speaking" if speaks else "finding audio", partial(plan_chunks, self)),
            Each("recognizing" if self.recognizer else "exporting", partial(recognize, self)),
            Gather("collecting", partial(collect, self)),
        ]


def load_transcriber(job: SpeechJob, _: object) -> None:
    """First, so that a wrong model is found before hours of synthesis."""
    if job.recognizer:
        job.recognizer.load()


def plan_chunks(job: SpeechJob, _: object) -> list[list[Clip] | Recognition]:
    """Gives the sentences that have no audio, then chunks of clips.

    One call does all the synthesis, so on any runner its limit on connections is the whole job's.
    """
    utterances = job.work.require(UTTERANCES, Utterances).all
    if isinstance(job.source, Synthesizer):
        failures = job.source.speak(utterances, report)
        clips = {u.id: Clip(u.id, job.source.clip(u), 0) for u in utterances if u.id not in failures}
    else:
        clips = recordings(job.source, utterances)
        failures = {u.id: "no_recording" for u in utterances if u.id not in clips}
    # Cut before the failures are taken out, so that a sentence that succeeds next time changes one chunk.
    size = (job.recognizer or Recognizer()).checkpoint_clips
    cuts = (utterances[at : at + size] for at in range(0, len(utterances), size))
    chunks = ([clips[u.id] for u in cut if u.id in clips] for cut in cuts)
    return [Recognition(failures=failures), *filter(None, chunks)]


def recordings(folder: Location, utterances: list[Utterance]) -> dict[str, Clip]:
    """The audio files under a folder that are named after these utterances, by id."""
    ids = {utterance.id for utterance in utterances}
    clips: dict[str, Clip] = {}
    for file, info in folder.listing().items():
        if is_clip(file.name) and (name := clip_id(file.name)) in ids:
            if name in clips:
                raise NoivietError(f"{clips[name].file} and {file} are named after the same row: keep one")
            clips[name] = Clip(name, file, info.changed_ns + info.size)
    return clips


def recognize(job: SpeechJob, chunk: list[Clip] | Recognition) -> Recognition:
    if isinstance(chunk, Recognition):
        return chunk
    if job.export:  # each time, since the user may have moved the files away
        for clip in chunk:
            job.export.add(clip.id, audio.decode(clip.file.read_bytes()))
    name = fingerprint(chunk, job.recognizer, job.recognizer and job.recognizer.stamps())
    return job.work.once(name, Recognition, partial(_transcribe, job.recognizer, chunk))


def collect(job: SpeechJob, parts: Sequence[Recognition]) -> None:
    whole = Recognition()
    for part in parts:
        whole.texts.update(part.texts)
        whole.failures.update(part.failures)
        whole.lengths.update(part.lengths)
    job.work.save(RESULT, whole)


def _transcribe(recognizer: Recognizer | None, chunk: list[Clip]) -> Recognition:
    heard, sounds = Recognition(), {}
    for clip in chunk:
        try:
            sounds[clip.id] = audio.decode(clip.file.read_bytes())
            heard.lengths[clip.id] = len(sounds[clip.id])
        except audio.BadAudioError as error:
            heard.failures[clip.id] = str(error)
    if recognizer:
        ids = sorted(sounds, key=heard.lengths.__getitem__)  # so that a batch's clips end together
        for at in range(0, len(ids), recognizer.batch_size):
            batch = ids[at : at + recognizer.batch_size]
            texts = recognizer.load()([sounds[row_id] for row_id in batch])
            heard.texts.update(zip(batch, map(tidy, texts), strict=True))
            report((at + len(batch)) / len(ids))
    return heard
