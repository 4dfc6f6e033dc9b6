"""Counting a line's numbers, and those that are wrong, missing or added."""

from collections.abc import Collection, Sequence

from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.counting.pairing import Pairing, Side
from noiviet.scoring.wer.counting.spans import Place, Span, moved
from noiviet.scoring.wer.lattices.transcript import Normalizer, Transcript
from noiviet.scoring.wer.rates import Compared
from noiviet.scoring.wer.tallies import Fault, Mistake, Tally


class NumberCounter:
    def __init__(self, reader: Normalizer, lines: int) -> None:
        self.tally = Tally(lines)
        self._reader = reader
        units = reader.language.units
        self._senses = Memo(lambda word: frozenset((word, *units.named(word))))  # dollar is dollars

    def add(self, line: int, reference: Transcript, hypothesis: Transcript, pair: Compared) -> None:
        usual = reference.normalized.split() if reference.stretches else []
        numbers: Sequence[Place] = self._reader.numbers(reference, usual)
        self.tally.expected += [(line, str(kind)) for _, _, kind in numbers]
        if not pair.edits:
            return
        expected = moved(numbers, usual, pair.ours) if numbers and usual != pair.ours else numbers
        if not _touches_number(pair, expected):
            return
        heard = self._reader.numbers(hypothesis, pair.theirs)
        found = Pairing(Side(pair.ours, expected), Side(pair.theirs, heard), pair.edits, self._senses)
        said = dict(zip(expected, numbers, strict=True))
        for number in sorted(found.spoiled):
            instead = _text(pair.theirs, found.partners[number]) or self._word_for(number, found)
            fault = Fault.WRONG if instead else Fault.MISSING
            text = _text(usual, [said[number]])
            self.tally.mistakes.append(Mistake(line, number.kind, fault, text, instead))
        for number in sorted(found.strays):
            self.tally.mistakes.append(
                Mistake(line, number.kind, Fault.ADDED, "", _text(pair.theirs, [number]))
            )

    def _word_for(self, number: Span, found: Pairing) -> str:
        """Alone, a word such as `năm` is no figure, but in the place of one it is."""
        figures = found.ours.figures(range(number.start, number.end))
        words = (found.theirs.words[found.replaced[at]] for at in figures if at in found.replaced)
        return next(filter(self._reader.language.is_number.__getitem__, words), "")


def _touches_number(pair: Compared, numbers: Sequence[Place]) -> bool:
    near = {at for start, end, _ in numbers for at in range(start - 1, end + 1)}
    return any(
        here in near or (name != "delete" and pair.theirs[there][0].isdecimal())
        for name, here, there in pair.edits
    )


def _text(words: list[str], numbers: Collection[Place]) -> str:
    """From the first of these numbers to the last."""
    return " ".join(words[min(numbers)[0] : max(numbers)[1]]).replace("_", " ") if numbers else ""
