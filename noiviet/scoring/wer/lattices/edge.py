"""One way to read a stretch of text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

Slot: TypeAlias = tuple[str, ...]  # the tokens that can fill one place; "" leaves it empty
Wording: TypeAlias = tuple[Slot, ...]

ORDINAL = "º"


@dataclass(slots=True)
class Edge:
    end: int
    slots: Wording
    is_written: bool = False  # as digits or symbols, not spelled out
    # A loose reading counts only across the two scripts: `ein` and `eine` each match 1, but not each other.
    is_loose: bool = False
    # These two never match each other: `two hundred fifty` may be `200, 50`, but is not `200 50`.
    is_cut: Callable[[], bool] = bool  # the start of a longer number; costly to tell, and rarely asked
    is_unparted: bool = False  # digits with only a space before the next


@dataclass(slots=True)
class Number:
    end: int
    digits: str  # a value, as `text/figures.py` writes it
    is_usual: bool = True  # whether the normalized form may take this reading
    is_ordinal: bool = False
    is_loose: bool = False
    is_written: bool = False
    is_denominator: bool = False

    def token(self, decimal_mark: str) -> str:
        if "," not in self.digits:
            return self.digits + ORDINAL if self.is_ordinal else self.digits
        whole, _, fraction = self.digits.partition(",")
        return f"{whole.lstrip('0') or '0'}{decimal_mark}{fraction.rstrip('0')}".rstrip(decimal_mark)


def only(*tokens: str) -> Wording:
    """Slots that leave no choice."""
    return tuple([(token,) for token in tokens])
