"""How many of a reference's numbers, or of a user's terms, a system gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from noiviet.scoring.bootstrap import Interval

DRAWS_A_KIND = 1_000  # a tenth of the usual, as there are many kinds


class Fault(StrEnum):
    WRONG = "wrong"
    MISSING = "missing"
    ADDED = "added"


class Mistake(NamedTuple):
    line: int  # its place among the score's `ids`
    kind: str  # of number, or the term as it is listed
    fault: Fault
    reference: str
    hypothesis: str


@dataclass(repr=False)
class Tally:
    """Only the lines that have something to count take any room."""

    lines: int
    is_one_kind: bool = False
    expected: list[tuple[int, str]] = field(
        default_factory=list
    )  # the line and kind of each in the reference
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.expected)

    @property
    def errors(self) -> int:
        return len(self.mistakes)

    @property
    def wrong(self) -> int:
        return self._faults(Fault.WRONG)

    @property
    def missing(self) -> int:
        return self._faults(Fault.MISSING)

    @property
    def added(self) -> int:
        return self._faults(Fault.ADDED)

    @property
    def error_rate(self) -> float:
        """Errors over the reference's count or, as with WER, the errors themselves if that is zero."""
        return self.errors / max(self.count, 1)

    @property
    def accuracy(self) -> float:
        """The share of the reference's that are right."""
        return 1 - (self.wrong + self.missing) / max(self.count, 1)

    @cached_property
    def ci(self) -> "Interval":
        """The 95% bootstrap interval of `error_rate`."""
        return self.interval_above(Tally(self.lines))

    @cached_property
    def by_kind(self) -> dict[str, "Tally"]:
        """Those with the most errors come first, and then the commonest."""
        kinds: dict[str, Tally] = defaultdict(lambda: Tally(self.lines, is_one_kind=True))
        for item in self.expected:
            kinds[item[1]].expected.append(item)
        for mistake in self.mistakes:
            kinds[mistake.kind].mistakes.append(mistake)
        return dict(sorted(kinds.items(), key=lambda kind: (-kind[1].errors, -kind[1].count, kind[0])))

    def interval_above(self, other: "Tally") -> "Interval":
        """The paired interval of this error rate minus another system's."""
        from noiviet.scoring.bootstrap import DRAWS, Interval, sparse_interval  # spares each worker NumPy

        if not self.count:
            return Interval(self.errors - other.errors, self.errors - other.errors)
        errors = Counter(mistake.line for mistake in self.mistakes)
        errors.subtract(mistake.line for mistake in other.mistakes)
        counts = Counter(line for line, _ in self.expected)
        return sparse_interval(errors, counts, self.lines, draws=DRAWS_A_KIND if self.is_one_kind else DRAWS)

    def extend(self, later: "Tally") -> None:
        self._take(later, dict(enumerate(range(self.lines, self.lines + later.lines))))
        self.lines += later.lines

    def subset(self, lines: Iterable[int]) -> "Tally":
        places = {line: place for place, line in enumerate(lines)}
        part = Tally(len(places))
        part._take(self, places)
        return part

    def as_dict(self) -> dict[str, Any]:
        return self._figures() | {"by_kind": {kind: each._figures() for kind, each in self.by_kind.items()}}

    def _figures(self) -> dict[str, Any]:
        names = ("count", "errors", "wrong", "missing", "added", "error_rate", "accuracy")
        return {name: getattr(self, name) for name in names} | {"ci": [self.ci.low, self.ci.high]}

    def _faults(self, fault: Fault) -> int:
        return sum(mistake.fault is fault for mistake in self.mistakes)

    def _take(self, other: "Tally", places: Mapping[int, int]) -> None:
        self.expected += [(places[line], kind) for line, kind in other.expected if line in places]
        self.mistakes += [one._replace(line=places[one.line]) for one in other.mistakes if one.line in places]

    def __repr__(self) -> str:
        return f"Tally(count={self.count}, wrong={self.wrong}, missing={self.missing}, added={self.added})"
