"""Counting a user's terms in a line, and those that are wrong, missing or added."""

from collections.abc import Iterator

from noiviet.scoring.wer.counting.spans import moved
from noiviet.scoring.wer.records import Compared, Span, in_columns
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.tallies import Fault, Mistake, Tally

FARTHEST_SHIFT = 2  # words; among other errors, the alignment may put a right term beside its partner


class TermCounter:
    def __init__(self, settings: ScoreSettings, lines: int) -> None:
        self.tally = Tally(lines)
        self._split = settings.split
        self._terms: dict[tuple[str, ...], str] = {}
        for entry in settings.terms:
            if not (wordings := settings.wordings(term := entry.forms[0])):
                raise entry.refused(f"{term!r} has no letters or digits")
            for wording in wordings:
                self._terms.setdefault(tuple(self._split(wording)), term)
        self._lengths: dict[str, list[int]] = {}  # by first word, the longest first
        for first, length in sorted({(words[0], len(words)) for words in self._terms}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    def add(self, line: int, pair: Compared, usual: str | None = None) -> None:
        words = pair.ours if usual is None else self._split(usual)
        expected = self._found(words)
        self.tally.expected += [(line, term.kind) for term in expected]
        if pair.edits and ((heard := self._found(pair.theirs)) or expected):
            expected = expected if usual is None else moved(expected, words, pair.ours)
            self.tally.mistakes += _mistakes(line, pair, expected, heard)

    def _found(self, words: list[str]) -> list[Span]:
        """Where terms overlap, the first and longest is taken."""
        found: list[Span] = []
        for start in [at for at, word in enumerate(words) if word in self._lengths]:
            for length in () if found and start < found[-1].end else self._lengths[words[start]]:
                if start + length <= len(words) and (
                    term := self._terms.get((*words[start : start + length],))
                ):
                    found.append(Span(start, start + length, term))
                    break
        return found


def _mistakes(line: int, pair: Compared, expected: list[Span], heard: list[Span]) -> Iterator[Mistake]:
    ours, theirs = in_columns(pair.ours, pair.theirs)
    extra = {term.start: term for term in _changed(heard, theirs, ours)}
    for term in _changed(expected, ours, theirs):
        nearby = range(term.start - FARTHEST_SHIFT, term.end + FARTHEST_SHIFT)
        others = [extra[at] for at in nearby if at in extra]
        if same := next((other for other in others if other.kind == term.kind), None):
            del extra[same.start]
            continue
        start, end = _with_insertions(term, ours)
        for other in others:  # another term in its place is the same mistake
            if other.start < end and start < other.end:
                del extra[other.start]
        written = _text(theirs[start:end])
        fault = Fault.WRONG if written else Fault.MISSING
        yield Mistake(line, term.kind, fault, _text(ours[start:end]), written)
    for term in extra.values():
        yield Mistake(line, term.kind, Fault.ADDED, "", _text(theirs[term.start : term.end]))


def _changed(terms: list[Span], cells: list[str], others: list[str]) -> list[Span]:
    """The columns of each term that the other side does not have word for word."""
    places = [column for column, cell in enumerate(cells) if cell]
    spans = (Span(places[start], places[end - 1] + 1, kind) for start, end, kind in terms if start < end)
    return [span for span in spans if cells[span.start : span.end] != others[span.start : span.end]]


def _with_insertions(term: Span, cells: list[str]) -> tuple[int, int]:
    """One word is often misheard as several."""
    start, end, _ = term
    while start and not cells[start - 1]:
        start -= 1
    while end < len(cells) and not cells[end]:
        end += 1
    return start, end


def _text(cells: list[str]) -> str:
    return " ".join(filter(None, cells))
