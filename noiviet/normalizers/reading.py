"""All the ways to say something, with how likely each speaker is to choose each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import chain, islice, product
from typing import TypeAlias


class Speaker(IntEnum):
    """Drawn once a sentence, so that `nghìn` and `lẻ` are not mixed at random."""

    CAREFUL_NORTH = 0
    CASUAL_NORTH = 1
    CAREFUL_SOUTH = 2
    CASUAL_SOUTH = 3
    CONVERSATIONAL_NORTH = 4  # casual speakers who talk, where the others read aloud
    CONVERSATIONAL_SOUTH = 5


Weights: TypeAlias = tuple[float, ...]  # one for each speaker

EVERYONE: Weights = (1, 1, 1, 1, 1, 1)
SPEAKERS_WHO_ARE: dict[str, Weights] = {
    "north": (1, 1, 0, 0, 1, 0),
    "south": (0, 0, 1, 1, 0, 1),
    "careful": (1, 0, 1, 0, 0, 0),
    "casual": (0, 1, 0, 1, 1, 1),
    "reader": (1, 1, 1, 1, 0, 0),
    "conversational": (0, 0, 0, 0, 1, 1),
}
LATER_OPTION_WEIGHT = 0.3
MOST_WORDINGS = 2000  # listed for one speaker; a long number has millions
_ALMOST_ONE = 1 - 1e-12  # below any sum of shares, however it was rounded


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives, the commonest first. `shares[speaker]` gives each one's probability."""

    options: tuple["Reading", ...]
    shares: tuple[tuple[float, ...], ...]


# Fixed words, a choice, or parts that are said one after another.
Reading: TypeAlias = str | Choice | tuple["Reading", ...]
Option: TypeAlias = tuple[Reading, Weights]


@cache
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
    return Choice(tuple(map(compact, readings)), _shares(weights))


@cache
def _shares(weights: tuple[Weights, ...]) -> tuple[tuple[float, ...], ...]:
    return tuple(tuple(value / sum(column) for value in column) for column in zip(*weights, strict=True))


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
    wordings = (islice(_wordings(reading, speaker), MOST_WORDINGS) for speaker in Speaker)
    return list(dict.fromkeys(chain.from_iterable(wordings)))


def _wordings(reading: Reading, speaker: Speaker) -> Iterator[str]:
    if isinstance(reading, str):
        yield reading
    elif isinstance(reading, Choice):
        for option, share in zip(reading.options, reading.shares[speaker], strict=True):
            if share:
                yield from _wordings(option, speaker)
    else:
        for parts in product(*(islice(_wordings(part, speaker), MOST_WORDINGS) for part in reading)):
            yield " ".join(filter(None, parts))


def compact(reading: Reading) -> Reading:
    """The same readings with no needless nesting, and fixed words joined: quicker to sample."""
    if not isinstance(reading, tuple):
        return reading
    parts: list[Reading] = []
    pending = list(reversed(reading))
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending += reversed(part)
        elif isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] = f"{parts[-1]} {part}".strip()
        elif part:
            parts.append(part)
    return parts[0] if len(parts) == 1 else tuple(parts)


def sample(reading: Reading, speaker: int, dice: float) -> str:
    """The wording that `dice`, uniform in [0, 1), picks. What each choice leaves of it makes the next."""
    if isinstance(reading, str):
        return reading
    words = []
    pending: list[Reading] = [reading]
    while pending:
        part = pending.pop()
        while isinstance(part, Choice):
            position = 0
            for share in part.shares[speaker]:
                if dice < share:
                    dice = min(dice / share, _ALMOST_ONE)
                    break
                dice -= share
                position += 1
            part = part.options[position]
        if isinstance(part, tuple):
            pending += part
        elif part:
            words.append(part)
    return " ".join(reversed(words))
