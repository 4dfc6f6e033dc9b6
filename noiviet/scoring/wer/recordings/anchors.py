"""The places where two whole tracks agree, from one alignment of their normalized words."""

import sys
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.words import Word

SURE_RUN = 3  # equal words in a row, which seldom come by chance

_INSIDE = -1  # a word or a number


class Side:
    def __init__(self, words: list[Word], judge: Judge) -> None:
        self.words, self.texts = words, [word.text for word in words]
        self.tokens: list[str] = []
        self.starts = array("i")  # the word that begins at each token
        for at, unit in judge.units(self.texts):
            for place, token in enumerate(unit.split()):
                self.starts.append(_INSIDE if place else at)
                self.tokens.append(sys.intern(token))
        self.starts.append(len(words))


class Anchors:
    """`ours[i]` and `theirs[i]` are places between words, with a right word before or after them."""

    def __init__(self, reference: Side, hypothesis: Side) -> None:
        self.reference, self.hypothesis = reference, hypothesis
        # The library is quickest with small numbers. The hint keeps its search near the diagonal.
        common = Counter(reference.tokens + hypothesis.tokens).most_common()
        codes = {token: code for code, (token, _) in enumerate(common)}
        left, right = ([codes[token] for token in side.tokens] for side in (reference, hypothesis))
        edits = Levenshtein.editops(left, right, score_hint=len(left) // 8)
        self.errors, self._runs = len(edits), edits.as_matching_blocks()
        self.ours, self.theirs = array("i", [0]), array("i", [0])
        for run in self._runs:
            for here, there in self._places(run.a, run.b, run.size):
                self.ours.append(here)
                self.theirs.append(there)

    def sure_matches(self) -> Iterator[tuple[range, range]]:
        """Each side's words, for every word or number in a long run of right ones."""
        for run in self._runs:
            if run.size >= min(SURE_RUN, len(self.reference.tokens)):
                for (here, there), (our_end, their_end) in pairwise(self._places(run.a, run.b, run.size)):
                    yield range(here, our_end), range(there, their_end)

    def _places(self, here: int, there: int, size: int) -> Iterator[tuple[int, int]]:
        ours, theirs = self.reference.starts, self.hypothesis.starts
        places = zip(ours[here : here + size + 1], theirs[there : there + size + 1], strict=True)
        return (place for place in places if _INSIDE not in place)
