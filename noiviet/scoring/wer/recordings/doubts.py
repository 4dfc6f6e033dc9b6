"""Words that are left out unless the other side has them in that place.

A dash or `Lan:` that opens a cue shows a speaker, unless it belongs to the sentence. A word in an ignored
stretch is not scored, unless only a drifting clock put it there.
"""

from noiviet.scoring.wer.recordings.anchors import Anchors, Side
from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.words import Word


def settled(reference: list[Word], hypotheses: list[list[Word]], judge: Judge) -> list[Anchors]:
    """Aligns each hypothesis with the reference, once their doubtful words are kept or dropped."""
    ours = Side(reference, judge)
    if _has_doubts(reference):
        said = {at for words in hypotheses for at in _confirmed(Side(words, judge), ours)}
        ours = Side(_kept(reference, said), judge)
    return [_aligned(ours, words, judge) for words in hypotheses]


def _aligned(ours: Side, words: list[Word], judge: Judge) -> Anchors:
    without = Anchors(ours, Side(_kept(words, set()), judge))
    if _has_doubts(words) and without.errors and (said := _confirmed(ours, Side(words, judge))):
        return min(without, Anchors(ours, Side(_kept(words, said), judge)), key=lambda it: it.errors)
    return without


def _confirmed(witness: Side, side: Side) -> set[int]:
    return {
        at
        for theirs, ours in Anchors(witness, side).sure_matches()
        for at in ours
        if side.words[at].is_doubtful and not _has_doubts(witness.words[theirs.start : theirs.stop])
    }


def _has_doubts(words: list[Word]) -> bool:
    return any(word.is_doubtful for word in words)


def _kept(words: list[Word], said: set[int]) -> list[Word]:
    return [
        word._replace(is_doubtful=False) if at in said else word
        for at, word in enumerate(words)
        if at in said or not word.is_doubtful
    ]
