"""A recognizer's errors as counts, and the files that hold them. The bundled ones are in this folder."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.texts import lines_of, parse_json
from noiviet.schemas.typed_json import load
from noiviet.tts_asr.transcripts import tidy

BUNDLED = {file.stem: file for file in sorted(Path(__file__).parent.glob("*.json"))}
DEFAULT = "conformer"
FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Burst:
    """Errors in a row: so many words were said, and so many others heard."""

    said: int
    heard: int
    count: int

    @property
    def errors(self) -> int:
        return max(self.said, self.heard)


@dataclass(frozen=True, slots=True)
class Fates:
    """What became of a word, or of a class of words."""

    said: int = 0
    substituted: int = 0
    deleted: int = 0

    @property
    def wrong(self) -> int:
        return self.substituted + self.deleted


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)  # hashed by identity, for the simulator's cache
class Profile:
    """It lists only words and pairs of words that occurred several times, and never a sentence."""

    format_version: int = FORMAT_VERSION
    name: str
    source: str  # what it was fitted on
    lines: int
    left_out: dict[str, int]  # further lines, by reason
    evenness: float  # the shape of the gamma distribution that makes some lines harder than others
    all_words: Fates
    number_words: Fates
    bursts: list[Burst]
    words: dict[str, Fates]
    confusions: dict[str, dict[str, int]]  # what a word was heard as
    rare_confusions: dict[str, int]  # the other substitutions, by their `Likeness`
    insertions: dict[str, int]
    rare_insertions: int

    @property
    def wer(self) -> float:
        return sum(burst.errors * burst.count for burst in self.bursts) / self.all_words.said

    def to_json(self) -> str:
        """One field a line."""
        fields = (f'"{name}": {json.dumps(it, ensure_ascii=False)}' for name, it in asdict(self).items())
        return "{\n" + ",\n".join(fields) + "\n}\n"

    @classmethod
    def open(cls, place: Place) -> Self:
        """A bundled profile by its name, or a file that `noiviet profile` wrote."""
        file = Location.of(BUNDLED.get(str(place), place))
        if not file.exists():
            raise NoivietError(f"{place} is neither a file nor a bundled profile ({', '.join(BUNDLED)})")
        text = "\n".join(lines_of(file, file.read_bytes()))
        try:
            profile: Self = load(cls, parse_json(text, file))
        except (NoivietError, TypeError):
            raise NoivietError(f"{file} is not a profile; `noiviet profile` makes one") from None
        if profile.format_version > FORMAT_VERSION:
            raise NoivietError(f"{file} needs a newer noiviet")
        if not _is_sound(profile):
            raise NoivietError(f"{file} has impossible counts or words; make it again with `noiviet profile`")
        return profile


@cache
def default_profile() -> Profile:
    return Profile.open(DEFAULT)


def _is_sound(profile: Profile) -> bool:
    tables = [profile.insertions, *profile.confusions.values()]
    fates = [profile.all_words, profile.number_words, *profile.words.values()]
    counts = [count for table in (*tables, profile.rare_confusions) for count in table.values()]
    return (
        0 < profile.evenness < float("inf")
        and min(profile.all_words.said, len(profile.bursts), *counts) > 0
        and profile.rare_insertions >= 0
        and all(
            min(burst.said, burst.heard) >= 0 < min(burst.errors, burst.count) for burst in profile.bursts
        )
        and all(min(it.substituted, it.deleted) >= 0 and it.wrong <= it.said for it in fates)
        and all(tidy(word).split() == [word] for word in set().union(*tables))
    )
