"""Counting a line's numbers, and those that are wrong, missing or added."""

import re
from collections.abc import Collection

from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.counting.pairing import Pairing, Side
from noiviet.scoring.wer.counting.spans import moved
from noiviet.scoring.wer.lattices.transcript import Normalizer, Transcript
from noiviet.scoring.wer.records import Compared, Span
from noiviet.scoring.wer.tallies import Fault, Mistake, Tally

REACH = 2  # words from a figure to the far end of its sign, unit or month

_DIGIT = re.compile(r"\d")


class NumberCounter:
    def __init__(self, reader: Normalizer, lines: int) -> None:
        self.tally = Tally(lines)
        self._reader = reader
        units = reader.language.units
        # As a unit, dollar is dollars.
        self._senses: Memo[str, frozenset[str]] = Memo(lambda word: frozenset((word, *units.named(word))))

    def add(self, line: int, reference: Transcript, hypothesis: Transcript, pair: Compared) -> None:
        usual = reference.normalized.split()
        numbers = self._reader.numbers(reference, usual) if _DIGIT.search(reference.normalized) else []
        if numbers:
            self.tally.expected += [(line, number.kind) for number in numbers]
        if not pair.edits or not (numbers or _DIGIT.search(hypothesis.normalized)):
            return
        expected = moved(numbers, usual, pair.ours) if numbers and usual != pair.ours else numbers
        broken = self._broken(hypothesis, pair)
        if expected is numbers and not broken and not _is_near_figures(pair):
            return
        heard = self._reader.numbers(hypothesis, pair.theirs) + broken
        found = Pairing(Side(pair.ours, expected), Side(pair.theirs, heard), pair.edits, self._senses)
        said = dict(zip(expected, numbers, strict=True)) if found.spoiled else {}
        for number in sorted(found.spoiled):
            instead = _text(pair.theirs, found.partners[number]) or self._word_for(number, found)
            fault = Fault.WRONG if instead else Fault.MISSING
            text = _text(usual, [said[number]])
            self.tally.mistakes.append(Mistake(line, number.kind, fault, text, instead))
        for number in sorted(found.strays):
            self.tally.mistakes.append(
                Mistake(line, number.kind, Fault.ADDED, "", _text(pair.theirs, [number]))
            )

    def _broken(self, hypothesis: Transcript, pair: Compared) -> list[Span]:
        """The hypothesis's numbers that were scored in pieces, as 23 is in `2 mươi 3` against `2-3`."""
        wrong = [
            pair.ours[here] if name == "delete" else pair.theirs[there] for name, here, there in pair.edits
        ]
        if not any(map(self._reader.language.begins_number.__getitem__, wrong)):
            return []
        usual = hypothesis.normalized.split()
        if usual == pair.theirs:
            return []
        numbers = self._reader.numbers(hypothesis, usual)
        errors = {there for _, _, there in pair.edits}
        return [
            read
            for number, read in zip(numbers, moved(numbers, usual, pair.theirs), strict=True)
            if not errors.isdisjoint(range(read.start, read.end))
            and _text(usual, [number]) != _text(pair.theirs, [read])
        ]

    def _word_for(self, number: Span, found: Pairing) -> str:
        """Alone, a word such as `năm` is no figure, but in the place of one it is."""
        figures = found.ours.figures(range(number.start, number.end))
        words = (found.theirs.words[found.replaced[at]] for at in figures if at in found.replaced)
        return next(filter(self._reader.language.is_number.__getitem__, words), "")


def _is_near_figures(pair: Compared) -> bool:
    """Whether an error is close enough to a figure to be in its number. In most lines none is."""
    for _, here, there in pair.edits:
        nearby = pair.ours[max(here - REACH, 0) : here + REACH + 1] + pair.theirs[there : there + 1]
        if _DIGIT.search("".join(nearby)):
            return True
    return False


def _text(words: list[str], numbers: Collection[Span]) -> str:
    """From the first of these numbers to the last."""
    return " ".join(words[min(numbers).start : max(numbers).end]).replace("_", " ") if numbers else ""
