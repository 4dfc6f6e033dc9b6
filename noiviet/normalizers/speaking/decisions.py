"""Remembers how a text was read, by the cues that the grammars asked about.

The grammars are pure, so the same answers to the same cues give the same reading. Each text therefore
grows a small decision tree, and the grammars run once for each way through it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking import grammars
from noiviet.normalizers.speaking.cues import Context, Cue, Neighbour
from noiviet.normalizers.speaking.grammars.rules import Outcome
from noiviet.normalizers.text.memo import Memo


@dataclass(slots=True)
class Decision:
    """A cue with a branch for each answer seen so far, or else an outcome once it is known."""

    outcome: Outcome = None
    is_known: bool = False
    cue: Cue | None = None
    yes: "Decision | None" = None
    no: "Decision | None" = None

    def branch(self, answer: bool) -> "Decision":
        if answer:
            self.yes = self.yes or Decision()
            return self.yes
        self.no = self.no or Decision()
        return self.no


class Decisions:
    """The trees of all texts, as they are read with one lexicon of the user's."""

    def __init__(self, own_readings: Mapping[str, Reading]) -> None:
        self._own_readings = own_readings
        self.trees: Memo[str, Decision] = Memo(lambda _: Decision())

    def own_reading(self, word: str) -> Reading | None:
        """An entry in lower case matches in any case."""
        return self._own_readings.get(word) or self._own_readings.get(word.lower())

    def decide(
        self, root: Decision, text: str, sentence: Sequence[Neighbour], start: int, stop: int
    ) -> Outcome:
        """How `text`, the words of the sentence from `start` up to `stop`, is read there."""
        node: Decision | None = root
        while node and (cue := node.cue):
            node = node.yes if cue(sentence, start, stop) else node.no
        if node and node.is_known:
            return node.outcome
        context = Context(sentence, start, stop, {}, self.own_reading)
        outcome = grammars.read(text, context)
        leaf = root
        for cue, answer in context.answers.items():
            leaf.cue = cue
            leaf = leaf.branch(answer)
        leaf.outcome, leaf.is_known = outcome, True
        return outcome
