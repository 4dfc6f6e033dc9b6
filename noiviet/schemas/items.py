"""A recognizer's words with their times, and written text that knows which words it came from."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from noiviet.schemas.kinds import Kind


class HeardWord(NamedTuple):
    text: str
    start: float | None = None  # seconds
    end: float | None = None
    confidence: float | None = None


class Item(NamedTuple):
    """What is written for the input's words from `start` up to `end`: one word, or a whole span."""

    text: str  # empty for words that are left out
    kind: Kind
    start: int
    end: int
    start_time: float | None = None
    end_time: float | None = None
    confidence: float | None = None  # the lowest of its words'

    def as_json(self) -> dict[str, Any]:
        known = {name: value for name, value in zip(self._fields, self, strict=True) if value is not None}
        return known | {"kind": self.kind.value}


@dataclass(frozen=True, slots=True)
class Written:
    """One utterance. Its items tile the input's words."""

    words: list[Item]

    @property
    def text(self) -> str:
        return " ".join([item.text for item in self.words if item.text])

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, "words": [item.as_json() for item in self.words]}
