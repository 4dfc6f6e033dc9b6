"""Remembers how a text was read, by the cues that the grammars asked about.

The grammars are pure, so the same answers to the same cues give the same reading. Each text therefore
grows a small decision tree, and the grammars run once for each way through it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from noiviet.normalizers import grammars
from noiviet.normalizers.cues import Context, Cue, Neighbour
from noiviet.normalizers.grammars.rules import Outcome


@dataclass(slots=True)
class Decision:
    """A cue with a branch for each answer seen so far, or else an outcome once it is known."""

    outcome: Outcome = None
    is_known: bool = False
    cue: Cue | None = None
    branches: dict[bool, "Decision"] = field(default_factory=dict)


def decide(root: Decision, text: str, sentence: Sequence[Neighbour], start: int, stop: int) -> Outcome:
    """How `text`, the words of the sentence from `start` up to `stop`, is read there."""
    node: Decision | None = root
    while node and node.cue:
        node = node.branches.get(node.cue(sentence, start, stop))
    if node and node.is_known:
        return node.outcome

    context = Context(sentence, start, stop, answers={})
    outcome = grammars.read(text, context)
    leaf = root
    for cue, answer in context.answers.items():
        leaf.cue = cue
        leaf = leaf.branches.get(answer) or leaf.branches.setdefault(answer, Decision())
    leaf.outcome, leaf.is_known = outcome, True
    return outcome


@lru_cache(maxsize=1 << 17)
def tree(text: str) -> Decision:
    return Decision()
