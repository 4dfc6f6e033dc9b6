"""A template's line, cut into its text, its choices and its slots."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeAlias

from noiviet.errors import NoivietError
from noiviet.normalizers.templates.slots import SLOTS, BoundedSlot
from noiviet.normalizers.templates.values import Bounds, Scene, Value

LONGEST_TEMPLATE = 2000  # characters

_BRACES = re.compile(r"\{([^{}]*)\}")
_BOUND = r" ?(\d+(?:\.\d\d?)?) ?"
_BOUNDS = re.compile(f"{_BOUND}[-–]{_BOUND}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Options:
    """`{anh|chị}`. Those with one key take the same option throughout a row."""

    texts: tuple[str, ...]
    key: str


Slot: TypeAlias = Callable[[Scene], Value]
Segment: TypeAlias = str | Options | Slot


@lru_cache(maxsize=1 << 14)
def parse(template: str) -> tuple[Segment, ...]:
    if len(template) > LONGEST_TEMPLATE:
        raise NoivietError(f"it has over {LONGEST_TEMPLATE:,} characters: put one template on each line")
    pieces = _BRACES.split(template)
    if re.search("[{}]", "".join(pieces[::2])):
        raise NoivietError("its braces do not pair up, or one pair is inside another")
    return tuple(_braced(piece) if at % 2 else piece for at, piece in enumerate(pieces) if piece or at % 2)


def fixed_text(template: str) -> str:
    """What is outside the braces."""
    return _BRACES.sub(" ", template)


def _braced(text: str) -> Options | Slot:
    if "|" in text:
        return Options(tuple(text.split("|")), text.lower())
    name, colon, bounds = map(str.strip, text.partition(":"))
    slot = SLOTS.get(name)
    if not slot:
        advice = "".join(f"; did you mean {{{it}}}?" for it in get_close_matches(name.lower(), SLOTS, 1))
        raise NoivietError(f"{{{text}}} is not a slot{advice}")
    if isinstance(slot, BoundedSlot):
        within = _bounds(name, slot, bounds) if colon else slot.default
        return lambda scene: slot.draw(scene, within)
    if colon:
        raise NoivietError(f"{{{name}}} takes no bounds")
    return slot


def _bounds(name: str, slot: BoundedSlot, text: str) -> Bounds:
    match = _BOUNDS.fullmatch(text)
    low, high = map(float, match.groups()) if match else (0, 0)
    if not match or (slot.is_whole and "." in text):
        numbers = "whole numbers" if slot.is_whole else "numbers with at most two decimals"
        problem = f"must be two {numbers}, as in {{{name}:{slot.default.low}-{slot.default.high}}}"
    elif low > high:
        problem = "must have the smaller first"
    elif low < slot.widest.low or high > slot.widest.high:
        problem = f"must lie within {slot.widest.low}-{slot.widest.high}"
    elif round(high - low, 2) < slot.least_width:
        problem = f"must be at least {slot.least_width} apart"
    else:
        return Bounds(low, high)
    raise NoivietError(f"the bounds of {{{name}:{text}}} {problem}")
