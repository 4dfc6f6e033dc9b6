"""A language's own lists. `lists/common.toml` explains the fields."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.scoring.wer.lattices.phrases import forms_of

FOLDER = Path(__file__).parent / "lists"


@dataclass(frozen=True, slots=True)
class Asides:
    """What is dropped from a line."""

    fillers: list[str]
    events: list[str]


@dataclass(frozen=True, slots=True)
class Spellings:
    """What can be written in several ways."""

    groups: list[list[str]] = field(default_factory=list)
    patterns: list[tuple[str, str]] = field(default_factory=list)
    endings: dict[str, list[str]] = field(default_factory=dict)


@cache
def asides(lang: str) -> Asides:
    def words(name: str) -> list[str]:
        return [word for data in _files(lang) for word in forms_of(data.get(name, ""))]

    return Asides(words("fillers"), words("events"))


def spellings(lang: str) -> Spellings:
    found = Spellings(_abbreviations() if lang == "vi" else [])
    for data in _files(lang):
        found.groups.extend(map(forms_of, data.get("variants", [])))
        found.groups.extend(
            [short, form] for short, forms in data["short"].items() for form in forms_of(forms)
        )
        found.patterns.extend(data.get("spellings", []))
        found.endings.update({ending: forms_of(forms) for ending, forms in data.get("endings", {}).items()})
    return found


def _abbreviations() -> list[list[str]]:
    """Not those that spell a word: `an` for `an ninh` is more often a lost word than AN."""
    return [
        [entry.written, form]
        for entry in lexicon.abbreviations()
        if entry.how == "expand" and not is_syllable(entry.written.lower())
        for form in entry.words.split("|")
    ]


@cache
def _files(lang: str) -> list[dict[str, Any]]:
    return [tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8")) for name in ("common", lang)]
