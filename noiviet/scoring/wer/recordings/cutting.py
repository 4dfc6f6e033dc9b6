"""Cutting a track into lines that are the same for every system, so that their scores can be paired."""

from collections.abc import Iterator
from itertools import pairwise

from noiviet.scoring.wer.recordings.anchors import Anchors
from noiviet.scoring.wer.recordings.following import Cut, follow
from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.words import Word

LONGEST_LINE = 50  # words; a longer segment is cut, so that an interval has lines to draw from
SHORTEST_PART, LONGEST_PART = 12, 25
FEWEST_WORDS_A_SEGMENT = 2  # on average; with fewer, the rows are words and not utterances
PAUSE = 0.5  # seconds
REACH = 12  # words that a cut may move, and that are read on each side of it


def cuts_of(systems: list[Anchors], wanted: set[int], judge: Judge) -> list[list[Cut]]:
    """Every system's cut at each line's start, and at the track's end.

    A new speaker always starts a line. Any other cut, such as a `wanted` one, moves past a number or a phrase
    that it would part.
    """
    words, texts = systems[0].reference.words, systems[0].reference.texts
    turns = {at for at in range(1, len(words)) if _voice(words[at - 1]) != _voice(words[at])}
    chosen = {
        at + step for at, word in enumerate(words) if word.choice for step in range(1, word.choice.length)
    }
    places = sorted({*_line_starts(words, turns), *wanted, len(words)} - {0})
    cuts = [[Cut(0, 0)] * len(systems)]
    for place, following in pairwise(places):
        start = max(cuts[-1][0].ours, place - REACH)
        end = following if following in turns else len(words)
        for at in range(place, min(place + REACH, following)):
            is_turn, after = at in turns, texts[at : min(at + REACH, end)]
            if is_turn or (at not in chosen and judge.can_part(texts[start:at], after)):
                parts_number = is_turn and not judge.can_part(texts[start:at], after)
                found = [
                    follow(it, at, last, judge, parts_number=parts_number)
                    for it, last in zip(systems, cuts[-1], strict=True)
                ]
                if is_turn or all(cut.is_free for cut in found):
                    cuts.append(found)
                    break
    return [*cuts, [Cut(len(words), len(system.hypothesis.words)) for system in systems]]


def _voice(word: Word) -> tuple[str, str, str]:
    return word.segment.speaker, word.segment.channel, word.segment.label


def _line_starts(words: list[Word], turns: set[int]) -> Iterator[int]:
    starts = {at for at in range(1, len(words)) if _opens_segment(words[at - 1], words[at])}
    if FEWEST_WORDS_A_SEGMENT * len(starts) > len(words) and words[0].segment.start is not None:
        starts = set()
    for start, end in pairwise(sorted({0, *starts, *turns, len(words)})):
        yield start
        is_long = end - start > LONGEST_LINE
        while is_long and end - start > LONGEST_PART + SHORTEST_PART:
            possible = range(start + SHORTEST_PART, start + LONGEST_PART + 1)
            start = next((at for at in possible if _is_break(words[at - 1], words[at])), possible[-1])
            yield start


def _opens_segment(before: Word, word: Word) -> bool:
    """The lines of a cue share its times, and are one segment."""
    earlier, segment = before.segment, word.segment
    is_same_cue = segment.start is not None and (earlier.start, earlier.end) == (segment.start, segment.end)
    return earlier is not segment and not is_same_cue


def _is_break(before: Word, word: Word) -> bool:
    return before.text[-1] in ".?!…" or (word.segment.start or 0) - (before.segment.end or 0) > PAUSE
