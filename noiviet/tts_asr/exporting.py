"""The synthesized speech as WAV files, with manifests for NeMo and lhotse."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.tts_asr.audio import SAMPLE_RATE, Samples, as_wav
from noiviet.tts_asr.voices import Utterance

MARKER = ".noiviet-audio"


@dataclass(frozen=True, slots=True)
class Export:
    folder: Location

    def claim(self) -> None:
        """Recordings of the user's own would have the same names as these."""
        if self.folder.files() and not (self.folder / MARKER).exists():
            raise NoivietError(f"{self.folder} has other files in it: export the audio to an empty folder")
        (self.folder / MARKER).write_text("noiviet may replace the files in this folder.\n")

    def wav(self, row_id: str) -> Location:
        return self.folder / f"{row_id}.wav"

    def add(self, row_id: str, samples: Samples) -> None:
        self.wav(row_id).write_bytes(as_wav(samples))

    def write_manifests(self, utterances: Sequence[Utterance], lengths: Mapping[str, int]) -> None:
        """`lengths` has the number of samples of each clip that was added."""
        added = [utterance for utterance in utterances if utterance.id in lengths]
        self._write("nemo.jsonl", (self._for_nemo(u, lengths[u.id]) for u in added))
        self._write("lhotse_cuts.jsonl", (self._for_lhotse(u, lengths[u.id]) for u in added))

    def _write(self, name: str, records: Iterable[dict[str, Any]]) -> None:
        lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        (self.folder / name).write_text("".join(lines))

    def _for_nemo(self, utterance: Utterance, length: int) -> dict[str, Any]:
        path = str(self.wav(utterance.id))
        return {
            "id": utterance.id,
            "audio_filepath": path,
            "duration": length / SAMPLE_RATE,
            "text": utterance.text,
        }

    def _for_lhotse(self, utterance: Utterance, length: int) -> dict[str, Any]:
        whole = {"id": utterance.id, "duration": length / SAMPLE_RATE}
        stretch = whole | {"start": 0, "channel": 0}
        kind = "file" if self.folder.is_local else "url"
        source = {"type": kind, "channels": [0], "source": str(self.wav(utterance.id))}
        said = {"text": utterance.text, "language": "Vietnamese", "speaker": utterance.voice.name}
        return stretch | {
            "type": "MonoCut",
            "recording": whole | {"sources": [source], "sampling_rate": SAMPLE_RATE, "num_samples": length},
            "supervisions": [stretch | said | {"recording_id": utterance.id}],
        }
