"""What became of each number of a reference, whatever the house style of the output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from noiviet.normalizers.text import number_words as known
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.alignment import columns
from noiviet.scoring.itn.values import Value, find, values_in


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG_DIGITS = "wrong_digits"
    UNWRITTEN = "unwritten"  # left in words, or dropped


@dataclass(frozen=True, slots=True)
class JudgedNumber:
    span: Span
    verdict: Verdict
    output: str  # the output's words at that place


def judge_numbers(pair: Pair, output: str) -> Iterator[JudgedNumber]:
    """A verdict on each span that writes a number. A lone number up to ten is right as a word too."""
    spans = [span for span in pair.spans if span.kind in SEMIOTIC_KINDS]
    if not spans:
        return
    reference, hypothesis = ([word.rstrip(MARKS) for word in text.split()] for text in (pair.written, output))
    places = _places([word.lower() for word in reference], [word.lower() for word in hypothesis])
    last_place, used = range(0), 0
    for span in spans:
        written = " ".join(reference[span.written_start : span.written_end])
        place = range(places[span.written_start].start, places[span.written_end - 1].stop)
        if place != last_place:
            last_place, used = place, 0
        text = " ".join(hypothesis[place.start : place.stop])
        # The span may stop short of the scale that the output folds into its figure: 1.400 tỷ.
        scales = _scales_after(reference, span, places)
        wanted = _as_spoken(f"{written} {scales}", pair.sides(span)[0].split(), span.kind)
        if all(value.is_word for value in wanted):
            continue
        found = values_in(text)
        if (end := find(wanted, found, used, span.kind)) or f" {written.lower()} " in f" {text.lower()} ":
            used = end or used
            yield JudgedNumber(span, Verdict.RIGHT, text)
        else:
            has_digits = not all(value.is_word for value in found[used:])
            yield JudgedNumber(span, Verdict.WRONG_DIGITS if has_digits else Verdict.UNWRITTEN, text)


def _as_spoken(written: str, spoken: list[str], kind: Kind) -> list[Value]:
    """A reference's values. Its spoken side tells whether `19.6` is a date, and `1.250` a decimal."""
    is_date = kind in (Kind.DATE, Kind.TIME) or (kind is Kind.RANGE and "tháng" in spoken)
    choose = max if known.DECIMAL_MARKS.isdisjoint(spoken) else min
    values = values_in(written, dots_divide=is_date)
    return [replace(value, amounts=frozenset({choose(value.amounts, key=abs)})) for value in values]


def _places(reference: Sequence[str], hypothesis: Sequence[str]) -> list[range]:
    """For each reference word, its twin in the output, or else all that stands between the nearest twins."""
    places: list[range] = []
    start = 0
    for source, target in columns(reference, hypothesis):
        if source is not None and target is not None and reference[source] == hypothesis[target]:
            places += [range(start, target)] * (source - len(places)) + [range(target, target + 1)]
            start = target + 1
    return places + [range(start, len(hypothesis))] * (len(reference) - len(places))


def _scales_after(reference: Sequence[str], span: Span, places: Sequence[range]) -> str:
    end = span.written_end
    while end < len(reference) and places[end] == places[end - 1] and reference[end] in known.SCALES:
        end += 1
    return " ".join(reference[span.written_end : end])
