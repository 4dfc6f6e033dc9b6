"""Error counts of normalized lines, all taken from one alignment."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Levenshtein

from noiviet.scoring.alignment import columns, steps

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


@dataclass(repr=False)
class Score:
    """The errors of one system. `basic` is its score without number normalization, where that was on."""

    ids: list[str]
    split: Callable[[str], list[str]] = str.split
    basic: "Score | None" = None
    characters: int = 0
    character_errors: int = 0
    line_words: list[int] = field(default_factory=list)
    line_errors: list[int] = field(default_factory=list)
    _references: list[str] = field(default_factory=list)
    _hypotheses: list[str] = field(default_factory=list)
    _wrong_words: list[str] = field(default_factory=list)  # one an error; empty for an insertion
    _heard_words: list[str] = field(default_factory=list)  # empty for a deletion

    def add(self, reference: str, hypothesis: str, usual: str | None = None) -> None:
        """Count a normalized pair. `usual` is the reference's own form, if it has another reading here."""
        ours = self.split(reference)
        self.line_words.append(len(ours if usual is None else self.split(usual)))
        self.characters += len(reference if usual is None else usual)
        self._references.append(reference)
        self._hypotheses.append(hypothesis)
        if reference == hypothesis:
            self.line_errors.append(0)
            return
        theirs = self.split(hypothesis)
        edits = steps(ours, theirs)
        self.line_errors.append(len(edits))
        # The hint changes no count. It keeps the search near the diagonal, which matters for an hour's talk.
        self.character_errors += Levenshtein.distance(reference, hypothesis, score_hint=4 * len(edits))
        for name, here, there in edits:
            self._wrong_words.append("" if name == "insert" else ours[here])
            self._heard_words.append("" if name == "delete" else theirs[there])

    def extend(self, later: "Score") -> None:
        """Take in the counts of the lines that follow."""
        for name in (own.name for own in fields(self) if own.name not in ("split", "basic")):
            setattr(self, name, getattr(self, name) + getattr(later, name))
        if self.basic and later.basic:
            self.basic.extend(later.basic)

    @property
    def words(self) -> int:
        return sum(self.line_words)

    @property
    def errors(self) -> int:
        return len(self._wrong_words)

    @property
    def deletions(self) -> int:
        return self._heard_words.count("")

    @property
    def insertions(self) -> int:
        return self._wrong_words.count("")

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

    def confusions(self, most: int = 10) -> list[Confusion]:
        """The commonest errors."""
        counts = Counter(zip(self._wrong_words, self._heard_words, strict=True))
        return [Confusion(*words, count) for words, count in counts.most_common(most)]

    def alignments(self) -> Iterator[AlignedLine]:
        for name, *texts, errors in zip(
            self.ids, self._references, self._hypotheses, self.line_errors, strict=True
        ):
            ours, theirs = map(self.split, texts)
            paired = columns(ours, theirs)
            yield AlignedLine(
                name,
                ["" if at is None else ours[at] for at, _ in paired],
                ["" if at is None else theirs[at] for _, at in paired],
                errors,
            )

    def as_dict(self) -> dict[str, Any]:
        counts = ("errors", "words", "substitutions", "deletions", "insertions")
        names = ("wer", *counts, "cer", "character_errors", "characters")
        figures = {name: getattr(self, name) for name in names}
        figures |= {"ci": [self.ci.low, self.ci.high], "sentences": len(self.ids)}
        return figures | {"basic": self.basic.as_dict()} if self.basic else figures

    def __repr__(self) -> str:
        return f"Score(wer={self.wer:.4f}, errors={self.errors}, words={self.words})"
