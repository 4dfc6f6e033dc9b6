"""Changes to a line, as matches that count its characters, and the words that they fall on."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from noiviet.normalizers.writing.phrases import Match


def as_edits(matches: Iterable[Match], words: Sequence[str], offset: int) -> Iterator[Match]:
    """Matches of words, which stand at `offset` in their line."""
    starts = _starts(words, offset)
    return (it._replace(start=starts[it.start], end=starts[it.end] - 1) for it in matches)


def edited(line: str, edits: Iterable[Match]) -> str:
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += line[done : edit.start], edit.text
        done = edit.end
    return "".join([*parts, line[done:]])


def with_edits(pieces: Sequence[Match], edits: Sequence[Match]) -> list[Match]:
    """The pieces' texts make up the line. Those that one edit touches become one piece."""
    texts = [piece.text for piece in pieces]
    line, starts = " ".join(texts), _starts(texts, 0)
    changed: list[Match] = []
    done = 0
    for first, end, within in _by_piece(edits, starts):
        start = starts[first]
        moved = [edit._replace(start=edit.start - start, end=edit.end - start) for edit in within]
        text = edited(line[start : starts[end] - 1], moved)
        changed += *pieces[done:first], Match(pieces[first].start, pieces[end - 1].end, text, within[0].kind)
        done = end
    return [*changed, *pieces[done:]]


def _by_piece(edits: Sequence[Match], starts: Sequence[int]) -> list[tuple[int, int, list[Match]]]:
    """The range of pieces that each edit touches. Two may share a piece: `hai mươi;ba mươi`."""
    groups: list[tuple[int, int, list[Match]]] = []
    for edit in edits:
        first, within = bisect_right(starts, edit.start) - 1, list[Match]()
        if groups and first < groups[-1][1]:
            first, _, within = groups.pop()
        within.append(edit)
        groups.append((first, bisect_left(starts, edit.end), within))
    return groups


def _starts(texts: Sequence[str], offset: int) -> list[int]:
    return list(accumulate([len(text) + 1 for text in texts], initial=offset))
