"""The aligned lines of a page: the worst, and no more than a browser shows with ease."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, takewhile

from noiviet.scoring.wer.rates import Score
from noiviet.scoring.wer.records import AlignedLine
from noiviet.scoring.wer.tallies import Mistake

MOST_LINES = 1_000  # of a system, and as many again with mistakes in numbers or terms
MOST_ERRORS = 20_000  # in those lines; each is a few elements
CONTEXT = 15  # right words that are kept on each side of an error


@dataclass(frozen=True, slots=True)
class Piece:
    """One wrong word, or a run of right ones, which may lack its middle."""

    reference: str
    hypothesis: str
    left_out: int = 0


@dataclass(frozen=True, slots=True)
class ShownLine:
    id: str
    errors: int
    words: int
    pieces: list[Piece]
    mistakes: list[tuple[str, Mistake]]  # with "numbers" or "terms"


def worst_lines(score: Score) -> list[ShownLine]:
    mistakes = defaultdict(list)
    for name, tally in score.tallies.items():
        for mistake in tally.mistakes:
            mistakes[mistake.line].append((name, mistake))
    errors, words = score.line_errors, score.line_words
    wrong = sorted(
        (line for line, count in enumerate(errors) if count),
        key=lambda line: (-errors[line], -len(mistakes.get(line, ())), words[line]),
    )
    chosen = {*_within_budget(wrong, errors), *_within_budget([at for at in wrong if at in mistakes], errors)}
    lines = [line for line in wrong if line in chosen]
    return [
        ShownLine(aligned.id, aligned.errors, words[line], list(_pieces(aligned)), mistakes[line])
        for line, aligned in zip(lines, score.subset(lines).alignments(), strict=True)
    ]


def _within_budget(lines: list[int], errors: list[int]) -> list[int]:
    before = accumulate((errors[line] for line in lines), initial=0)
    return lines[: min(sum(1 for _ in takewhile(lambda total: total < MOST_ERRORS, before)), MOST_LINES)]


def _pieces(line: AlignedLine) -> Iterator[Piece]:
    columns = zip(line.reference, line.hypothesis, strict=True)
    for is_right, run in groupby(columns, key=lambda column: column[0] == column[1]):
        if not is_right:
            yield from (Piece(*column) for column in run)
            continue
        words = [word for word, _ in run]
        if len(words) > 3 * CONTEXT:
            first, last = " ".join(words[:CONTEXT]), " ".join(words[-CONTEXT:])
            yield from (Piece(first, first, len(words) - 2 * CONTEXT), Piece(last, last))
        else:
            yield Piece(text := " ".join(words), text)
