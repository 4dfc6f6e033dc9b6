"""All the ways to say something, with how likely each speaker is to choose each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from typing import TypeAlias


class Speaker(IntEnum):
    """Drawn once a sentence, so that `nghìn` and `lẻ` are not mixed at random."""

    CAREFUL_NORTH = 0
    CASUAL_NORTH = 1
    CAREFUL_SOUTH = 2
    CASUAL_SOUTH = 3


Weights: TypeAlias = tuple[float, ...]  # one for each speaker

EVERYONE: Weights = (1, 1, 1, 1)
SPEAKERS_WHO_ARE: dict[str, Weights] = {
    "north": (1, 1, 0, 0),
    "south": (0, 0, 1, 1),
    "careful": (1, 0, 1, 0),
    "casual": (0, 1, 0, 1),
}
LATER_OPTION_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives, the commonest first. `shares[speaker]` gives each one's probability."""

    options: tuple["Reading", ...]
    shares: tuple[tuple[float, ...], ...]


# Fixed words, a choice, or parts that are said one after another.
Reading: TypeAlias = str | Choice | tuple["Reading", ...]
Option: TypeAlias = tuple[Reading, Weights]


def weight(value: float, *traits: str) -> Weights:
    """`value` for the speakers who have all the traits, and nothing for the others."""
    weights = tuple(value * share for share in EVERYONE)
    for trait in traits:
        weights = tuple(a * b for a, b in zip(weights, SPEAKERS_WHO_ARE[trait], strict=True))
    return weights


def either(*options: Option) -> Reading:
    """A choice among weighted options, the commonest first."""
    if len(options) == 1:
        return options[0][0]
    readings, weights = zip(*options, strict=True)
    shares = tuple(tuple([w / sum(column) for w in column]) for column in zip(*weights, strict=True))
    return Choice(readings, shares)


def parse(notation: str) -> Reading:
    """Read the lexicons' notation: `ki lô mét|cây số:casual:2|ka em:0.05`.

    The first option weighs 1 and later ones 0.3, unless a number says otherwise.
    """
    if "|" not in notation:
        return notation
    options = []
    for position, option in enumerate(notation.split("|")):
        words, *notes = option.split(":")
        numbers = [float(note) for note in notes if note not in SPEAKERS_WHO_ARE]
        value = numbers[0] if numbers else LATER_OPTION_WEIGHT if position else 1
        options.append((words, weight(value, *(note for note in notes if note in SPEAKERS_WHO_ARE))))
    return either(*options)


def commonest(reading: Reading) -> str:
    if isinstance(reading, str):
        return reading
    if isinstance(reading, Choice):
        return commonest(reading.options[0])
    return " ".join(filter(None, map(commonest, reading)))


def every_reading(reading: Reading) -> list[str]:
    """Each distinct wording that some one speaker can produce, the commonest first."""
    return list(dict.fromkeys(words for speaker in Speaker for words in _wordings(reading, speaker)))


def _wordings(reading: Reading, speaker: Speaker) -> Iterator[str]:
    if isinstance(reading, str):
        yield reading
    elif isinstance(reading, Choice):
        for option, share in zip(reading.options, reading.shares[speaker], strict=True):
            if share:
                yield from _wordings(option, speaker)
    else:
        for parts in product(*(_wordings(part, speaker) for part in reading)):
            yield " ".join(filter(None, parts))


def sample(reading: Reading, speaker: int, dice: float) -> str:
    """The wording that `dice`, uniform in [0, 1), picks. What each choice leaves of it makes the next."""
    words = []
    pending = [reading]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            words.append(part)
        elif isinstance(part, tuple):
            pending += part
        else:
            for option, share in zip(part.options, part.shares[speaker], strict=False):  # noqa: B007
                if dice < share:
                    dice /= share
                    break
                dice -= share
            pending.append(option)
    return " ".join(filter(None, reversed(words)))
