"""The places where two whole tracks agree, from one alignment of their normalized words."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from noiviet.scoring.wer.recordings.judge import Judge
from noiviet.scoring.wer.recordings.words import Word

SURE_RUN = 3  # equal words in a row, which seldom come by chance


class Side:
    def __init__(self, words: list[Word], judge: Judge) -> None:
        self.words, self.texts = words, [word.text for word in words]
        self.tokens: list[str] = []
        self.starts: dict[int, int] = {}  # the word at each token that begins one, or begins a number
        for at, unit in judge.units(self.texts):
            self.starts[len(self.tokens)] = at
            self.tokens += unit.split()
        self.starts[len(self.tokens)] = len(words)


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
        self.ours, self.theirs = [0], [0]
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
        for step in range(size + 1):
            if here + step in ours and there + step in theirs:
                yield ours[here + step], theirs[there + step]
