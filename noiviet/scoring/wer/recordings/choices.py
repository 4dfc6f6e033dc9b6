"""Optional words and alternations. The hypothesis takes the reference's form, as it does for a synonym,
so the count of words is the same for every system.
"""

from collections.abc import Iterator
from itertools import product

from noiviet.scoring.alignment import columns
from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.words import Word

MOST_SHIFT = 4  # words, since a number can take more on one side than on the other


def with_choices(reference: list[Word], hypothesis: list[str], judge: Judge) -> list[str]:
    texts = [word.text for word in reference]
    for at, word in enumerate(reference):
        if not word.choice or not (errors := judge.errors(texts, hypothesis)):
            continue
        end = at + word.choice.length
        readings = [[*texts[:at], *form, *texts[end:]] for form in word.choice.others]
        fewest, best = min(((judge.errors(it, hypothesis), it) for it in readings), default=(errors, texts))
        if fewest < errors:
            rewritten = _rewritten(texts, best, range(at, end), hypothesis, judge)
            hypothesis = next((it for it in rewritten if judge.errors(texts, it) == fewest), hypothesis)
    return hypothesis


def _rewritten(
    texts: list[str], reading: list[str], choice: range, hypothesis: list[str], judge: Judge
) -> Iterator[list[str]]:
    """The hypothesis with the reference's own form in each likely place of the one in `reading`."""
    longer = len(reading) - len(texts)
    first, last = choice.start, choice.stop + longer
    for start, stop in _spans(reading, first, last, hypothesis):
        yield [*hypothesis[:start], *texts[first : last - longer], *hypothesis[stop:]]
    # 25 has no place for the `(uh)` of `twenty (uh) five`, so the whole number is taken, if it is right.
    while first and not judge.can_part(reading[:first], reading[first:]):
        first -= 1
    while last < len(reading) and not judge.can_part(reading[:last], reading[last:]):
        last += 1
    for start, stop in _spans(reading, first, last, hypothesis):
        if not judge.errors(reading[first:last], hypothesis[start:stop]):
            yield [*hypothesis[:start], *texts[first : last - longer], *hypothesis[stop:]]


def _spans(reading: list[str], start: int, end: int, hypothesis: list[str]) -> Iterator[tuple[int, int]]:
    """Where the hypothesis may have `reading[start:end]`, the likeliest first."""
    first = 0
    for ours, theirs in columns(*([word.lower() for word in side] for side in (reading, hypothesis))):
        if ours == start:
            break
        first += theirs is not None
    shifts = sorted(range(-MOST_SHIFT, MOST_SHIFT + 1), key=abs)
    for longer, later in product(shifts if end > start else [0], shifts):
        if 0 <= (left := first + later) <= (right := left + end - start + longer) <= len(hypothesis):
            yield left, right
