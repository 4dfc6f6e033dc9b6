"""Error counts of normalized lines, all taken from one alignment."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from noiviet.scoring.alignment import columns, steps
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.tallies import Tally

if TYPE_CHECKING:
    from noiviet.scoring.bootstrap import Interval


@dataclass(frozen=True, slots=True)
class Confusion:
    """A wrong word. `hypothesis` is empty for a deletion, and `reference` for an insertion."""

    reference: str
    hypothesis: str
    count: int


@dataclass(frozen=True, slots=True)
class AlignedLine:
    """The words of a pair in columns. A deleted or inserted word stands beside an empty one."""

    id: str
    reference: list[str]
    hypothesis: list[str]
    errors: int


class Compared(NamedTuple):
    """A pair's words as they were scored, and the edits between them."""

    ours: list[str]
    theirs: list[str]
    edits: list[tuple[str, int, int]]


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
    line_words: list[int] = field(default_factory=list)
    line_errors: list[int] = field(default_factory=list)
    line_characters: list[int] = field(default_factory=list)
    line_character_errors: list[int] = field(default_factory=list)
    _references: list[str] = field(default_factory=list)
    _hypotheses: list[str] = field(default_factory=list)
    _confused: list[tuple[tuple[str, str], ...]] = field(default_factory=list)  # each error's two words

    def add(self, reference: str, hypothesis: str, usual: str | None = None) -> Compared:
        """Count a normalized pair. `usual` is the reference's own form, if it has another reading here."""
        ours = self._split(reference)
        self.line_words.append(len(ours if usual is None else self._split(usual)))
        self.line_characters.append(len(reference if usual is None else usual))
        self._references.append(reference)
        self._hypotheses.append(hypothesis)
        theirs = ours if reference == hypothesis else self._split(hypothesis)
        edits = [] if theirs is ours else steps(ours, theirs)
        self.line_errors.append(len(edits))
        # The hint changes no count. It keeps the search near the diagonal, which matters for an hour's talk.
        self.line_character_errors.append(
            0 if theirs is ours else Levenshtein.distance(reference, hypothesis, score_hint=4 * len(edits))
        )
        confused = [
            ("" if name == "insert" else ours[here], "" if name == "delete" else theirs[there])
            for name, here, there in edits
        ]
        self._confused.append(tuple(confused))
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

    @property
    def tallies(self) -> dict[str, Tally]:
        """Those of `numbers` and `terms` that were counted."""
        return {name: value for name, value in self._parts() if isinstance(value, Tally)}

    @property
    def words(self) -> int:
        return sum(self.line_words)

    @property
    def errors(self) -> int:
        return sum(self.line_errors)

    @property
    def characters(self) -> int:
        return sum(self.line_characters)

    @property
    def character_errors(self) -> int:
        return sum(self.line_character_errors)

    @property
    def deletions(self) -> int:
        return list(map(itemgetter(1), chain.from_iterable(self._confused))).count("")

    @property
    def insertions(self) -> int:
        return list(map(itemgetter(0), chain.from_iterable(self._confused))).count("")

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
        counts = Counter(chain.from_iterable(self._confused))
        return [Confusion(*words, count) for words, count in counts.most_common(most)]

    def alignments(self) -> Iterator[AlignedLine]:
        for name, ours, theirs, errors in zip(
            self.ids, self._references, self._hypotheses, self.line_errors, strict=True
        ):
            yield AlignedLine(name, *in_columns(self._split(ours), self._split(theirs)), errors)

    def as_dict(self) -> dict[str, Any]:
        counts = ("errors", "words", "substitutions", "deletions", "insertions")
        names = ("wer", *counts, "cer", "character_errors", "characters")
        figures = {name: getattr(self, name) for name in names}
        figures |= {"ci": [self.ci.low, self.ci.high], "sentences": len(self.ids)}
        return figures | {name: part.as_dict() for name, part in self._parts() if not isinstance(part, list)}

    @cached_property
    def _split(self) -> Callable[[str], list[str]]:
        return self.settings.split

    def _parts(self) -> list[tuple[str, Any]]:
        """The fields that have something for each line."""
        names = (own.name for own in fields(self) if own.name != "settings")
        return [(name, value) for name in names if (value := getattr(self, name)) is not None]

    def __repr__(self) -> str:
        return f"Score(wer={self.wer:.4f}, errors={self.errors}, words={self.words})"


def in_columns(ours: list[str], theirs: list[str]) -> tuple[list[str], list[str]]:
    """Each side's words, with an empty one beside each that only the other side has."""
    paired = columns(ours, theirs)
    return (
        ["" if at is None else ours[at] for at, _ in paired],
        ["" if at is None else theirs[at] for _, at in paired],
    )
