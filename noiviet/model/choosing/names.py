"""The names, abbreviations and codes that training had, by how they were said."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from noiviet.model.choosing.sounds import sound_of
from noiviet.schemas.kinds import Kind

NAME_KINDS = frozenset({Kind.FOREIGN, Kind.ABBREVIATION, Kind.CODE, Kind.ELECTRONIC})


class Name(NamedTuple):
    spoken: str
    written: str


@dataclass(frozen=True, slots=True)
class NameTable:
    """Sorted lines of sound, spoken, written and count. They are searched as stored, so it opens at once."""

    lines: Sequence[str] = ()

    @classmethod
    def of(cls, counts: Mapping[Name, int]) -> Self:
        fields = ((sound_of(name.spoken.split()), *name, str(count)) for name, count in counts.items())
        return cls(sorted(map("\t".join, fields)))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(data.decode().splitlines())

    def to_bytes(self) -> bytes:
        return "\n".join(self.lines).encode()

    def counts(self) -> Counter[Name]:
        return Counter(dict(map(_entry, self.lines)))

    def sounding_like(self, words: Sequence[str]) -> Iterator[tuple[Name, int]]:
        key = sound_of(words)
        return map(
            _entry, self.lines[bisect_left(self.lines, f"{key}\t") : bisect_left(self.lines, f"{key}\n")]
        )


def _entry(line: str) -> tuple[Name, int]:
    _, spoken, written, count = line.split("\t")
    return Name(spoken, written), int(count)
