"""What a slot draws with, and what it gives."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.text import lexicon
from noiviet.schemas.kinds import MARKS, Kind

listed = partial(lexicon.lists, "slot_values")


class Bounds(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Figure:
    """A written word that a slot made. With no kind, it is read as it would be in news.

    With one, it is still read as in news where that gives the kind. Elsewhere it is read as it would be in
    `setting`, so the words of a template cannot turn a date into a fraction.
    """

    text: str
    kind: Kind | None = None
    setting: str = "{}"
    takes_unit: bool = False  # into its own span, as 2,5 kg does
    reading: Reading = ""  # for what is never said so in news


Value: TypeAlias = list[str | Figure]  # end to end, with no space added


@dataclass(slots=True)
class Scene:
    """The dice of one row, and what its slots agree on."""

    dice: Random
    before: str = ""  # the text before the slot that is being drawn, in lower case
    after: str = ""  # the text after it that is outside braces
    given_name: str = ""
    drug: str = ""
    height: int = 0  # in centimetres

    @property
    def last_word(self) -> str:
        return self.before.rstrip().rpartition(" ")[2]

    @property
    def next_word(self) -> str:
        return self.after.lstrip().partition(" ")[0].rstrip(MARKS)

    @property
    def is_guess(self) -> bool:
        return self.last_word in listed()["hedges"]

    def mentions(self, name: str) -> bool:
        return any(cue in self.before or cue in self.after for cue in listed()[name])

    def pick(self, name: str) -> str:
        return self.dice.choice(listed()[name])

    def chance(self, share: float) -> bool:
        return self.dice.random() < share

    def shaped(self, shape: str) -> str:
        """With any digit for each `#`, one that is not zero for each `%`, and a capital for each `?`."""
        return "".join([self.dice.choice(_FILLS[it]) if it in _FILLS else it for it in shape])


_FILLS = {"#": "0123456789", "%": "123456789", "?": "ABCDEFGHKLMNPQRSTUVX"}
