"""Who says each sentence, and how fast."""

import hashlib
from dataclasses import dataclass
from typing import Self

VOICES = ("vi-VN-HoaiMyNeural", "vi-VN-NamMinhNeural")
RATES = (-20, -10, 0, 10, 20)


@dataclass(frozen=True, slots=True)
class Voice:
    name: str
    rate: int  # percent faster than the voice's own pace

    @classmethod
    def of(cls, row_id: str) -> Self:
        """From the id alone, so that a sentence sounds the same in every release."""
        rest, name = divmod(int.from_bytes(hashlib.sha256(row_id.encode()).digest()), len(VOICES))
        return cls(VOICES[name], RATES[rest % len(RATES)])


@dataclass(frozen=True, slots=True)
class Utterance:
    id: str
    text: str

    @property
    def voice(self) -> Voice:
        return Voice.of(self.id)
