"""Error counts of normalized lines, all taken from one alignment."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Levenshtein

from noiviet.scoring.alignment import steps
from noiviet.scoring.wer.records import AlignedLine, Compared, Confusion, CountedLine, in_columns
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.tallies import Tally

if TYPE_CHECKING:
    from noiviet.scoring.bootstrap import Interval


@dataclass(repr=False)
class Score:
    """The errors of one system. Every figure is kept by line, so a `subset` has them all.

    Where numbers were normalized, `numbers` counts them, and `basic` is the score with them as written.
    """

    ids: list[str]
    settings: ScoreSettings
    basic: "Score | None" = None
    numbers: Tally | None = None
    terms: Tally | None = None
    lines: list[CountedLine] = field(default_factory=list)
    line_groups: list[dict[str, str]] | None = None

    def add(self, reference: str, hypothesis: str, usual: str | None = None) -> Compared:
        """Count a normalized pair. `usual` is the reference's own form, if it has another reading here."""
        ours = theirs = self._split(reference)
        words, characters = (
            (len(ours), len(reference)) if usual is None else (len(self._split(usual)), len(usual))
        )
        if reference == hypothesis:
            self.lines.append(CountedLine(reference, hypothesis, words, characters))
            return Compared(ours, theirs, [])
        edits = steps(ours, theirs := self._split(hypothesis))
        # The hint changes no count. It keeps the search near the diagonal, which matters for an hour's talk.
        character_errors = Levenshtein.distance(reference, hypothesis, score_hint=4 * len(edits))
        wrong, heard = [], []
        for name, here, there in edits:
            wrong.append("" if name == "insert" else ours[here])
            heard.append("" if name == "delete" else theirs[there])
        counts = words, characters, character_errors, heard.count(""), wrong.count("")
        self.lines.append(CountedLine(reference, hypothesis, *counts, wrong, heard))
        return Compared(ours, theirs, edits)

    def extend(self, later: "Score") -> None:
        """Take in the counts of the lines that follow."""
        for name, value in self._parts():
            value.extend(getattr(later, name))

    def subset(self, lines: Iterable[int]) -> "Score":
        """The score of some lines, such as one speaker's, by their places in `ids`."""
        places = list(dict.fromkeys(lines))
        parts: dict[str, Any] = {
            name: [value[at] for at in places] if isinstance(value, list) else value.subset(places)
            for name, value in self._parts()
        }
        return Score(settings=self.settings, **parts)

    @cached_property
    def groups(self) -> dict[str, dict[str, "Score"]]:
        """The score of each group, by field and then by value, in the order of their first lines."""
        places: dict[str, dict[str, list[int]]] = {}
        for line, groups in enumerate(self.line_groups or ()):
            for name, value in groups.items():
                places.setdefault(name, {}).setdefault(value, []).append(line)
        return {name: {value: self.subset(at) for value, at in of.items()} for name, of in places.items()}

    @property
    def tallies(self) -> dict[str, Tally]:
        """Those of `numbers` and `terms` that were counted."""
        return {name: value for name, value in self._parts() if isinstance(value, Tally)}

    @property
    def line_words(self) -> list[int]:
        return list(self._each("words"))

    @property
    def line_errors(self) -> list[int]:
        return list(map(len, self._each("wrong")))

    @property
    def words(self) -> int:
        return sum(self.line_words)

    @property
    def errors(self) -> int:
        return sum(self.line_errors)

    @property
    def characters(self) -> int:
        return int(sum(self._each("characters")))

    @property
    def character_errors(self) -> int:
        return int(sum(self._each("character_errors")))

    @property
    def deletions(self) -> int:
        return int(sum(self._each("deletions")))

    @property
    def insertions(self) -> int:
        return int(sum(self._each("insertions")))

    @property
    def substitutions(self) -> int:
        return self.errors - self.deletions - self.insertions

    @property
    def wer(self) -> float:
        """Errors over reference words. With no reference words at all, the number of errors."""
        return self.errors / max(self.words, 1)

    @property
    def cer(self) -> float:
        return self.character_errors / max(self.characters, 1)

    @cached_property
    def ci(self) -> "Interval":
        """The 95% bootstrap interval of `wer`."""
        from noiviet.scoring.bootstrap import Interval, interval  # spares each worker NumPy

        return interval(self.line_errors, self.line_words) if self.words else Interval(self.wer, self.wer)

    def confusions(self, most: int | None = 10) -> list[Confusion]:
        """The commonest errors."""
        wrong, heard = (chain.from_iterable(self._each(side)) for side in ("wrong", "heard"))
        counts = Counter(zip(wrong, heard, strict=True))
        return [Confusion(*words, count) for words, count in counts.most_common(most)]

    def alignments(self) -> Iterator[AlignedLine]:
        for name, line in zip(self.ids, self.lines, strict=True):
            sides = in_columns(self._split(line.reference), self._split(line.hypothesis))
            yield AlignedLine(name, *sides, len(line.wrong))

    def as_dict(self) -> dict[str, Any]:
        counts = ("errors", "words", "substitutions", "deletions", "insertions")
        names = ("wer", *counts, "cer", "character_errors", "characters")
        figures = {name: getattr(self, name) for name in names}
        figures |= {"ci": [self.ci.low, self.ci.high], "sentences": len(self.ids)}
        return figures | {name: part.as_dict() for name, part in self._parts() if not isinstance(part, list)}

    @cached_property
    def _split(self) -> Callable[[str], list[str]]:
        return self.settings.split

    def _each(self, name: str) -> Iterator[Any]:
        return map(attrgetter(name), self.lines)

    def _parts(self) -> list[tuple[str, Any]]:
        """The fields that have something for each line."""
        names = (own.name for own in fields(self) if own.name != "settings")
        return [(name, value) for name in names if (value := getattr(self, name)) is not None]

    def __repr__(self) -> str:
        return f"Score(wer={self.wer:.4f}, errors={self.errors}, words={self.words})"
