"""Words as recognizers give them: strings, or records with times and a confidence."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, TypeAlias

from noiviet.errors import NoivietError
from noiviet.schemas.items import HeardWord

Spoken: TypeAlias = str | Iterable[str | HeardWord | Mapping[str, Any]]

# Vosk, Whisper and WhisperX each have their own names.
TEXT_FIELDS, CONFIDENCE_FIELDS = ("word", "text"), ("confidence", "conf", "probability", "score")


def heard_words(spoken: Spoken, split: Callable[[str], list[str]]) -> list[tuple[str, HeardWord | None]]:
    """Each word, with its record if it came in one. All are checked before any is used."""
    if isinstance(spoken, str):
        return [(word, None) for word in split(spoken)]
    is_one = isinstance(spoken, HeardWord | Mapping | bytes) or not isinstance(spoken, Iterable)
    words: list[tuple[str, HeardWord | None]] = []
    for given in [spoken] if is_one else spoken:
        if isinstance(given, str):
            words += [(word, None) for word in split(given)]
        else:
            record = _record(given)
            words += [(part.text, part) for part in _parts(record, split(record.text))]
    return words


def _record(given: object) -> HeardWord:
    text = _field(given, *TEXT_FIELDS)
    if not isinstance(text, str):
        raise NoivietError(f"{given!r:.60} is no word: give a string, or a record with a `word` or a `text`")
    start, end, confidence = (_number(given, *names) for names in (["start"], ["end"], CONFIDENCE_FIELDS))
    if start is not None and end is not None and end < start:
        raise NoivietError(f"the word {text!r:.60} ends at {end}, before its start at {start}")
    return HeardWord(text, start, end, confidence)


def _field(given: object, *names: str) -> Any:
    for name in names:
        value = given.get(name) if isinstance(given, Mapping) else getattr(given, name, None)
        if value is not None:
            return value
    return None


def _number(given: object, *names: str) -> float | None:
    value = _field(given, *names)
    if value is not None and not (isinstance(value, float | Real) and math.isfinite(value)):
        raise NoivietError(f"a word's {names[0]} must be a number, not {value!r:.60}")
    return None if value is None else float(value)


def _parts(record: HeardWord, words: list[str]) -> Iterator[HeardWord]:
    """The syllables of one record share its time evenly."""
    start, end = record.start, record.end
    if start is None or end is None or len(words) < 2:
        return (record._replace(text=word) for word in words)
    times = [*(start + (end - start) * at / len(words) for at in range(len(words))), end]
    return (HeardWord(word, times[at], times[at + 1], record.confidence) for at, word in enumerate(words))
