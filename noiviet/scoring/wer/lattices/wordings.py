"""The words in which a symbol's names are heard."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from noiviet.scoring.wer.lattices.edge import Wording

SHORTEST_PART = 3  # letters


class Wordings:
    def __init__(self, parts: Iterable[str]) -> None:
        """`parts` are the words that a compound may be heard apart as: kilo watt hours, quadrat meter."""
        self._parts = {part for part in parts if len(part) >= SHORTEST_PART}

    def of(self, names: Iterable[str]) -> list[Wording]:
        """Names of one length share their slots, which keeps inflections few."""
        groups = defaultdict(list)
        for name in dict.fromkeys(names):
            for spaced in product(*map(self._spacings, re.findall(r"\w+", name) or [name])):
                words = [word for parts in spaced for word in parts]
                groups[len(words)].append(words)
        return [
            tuple(tuple(dict.fromkeys(slot)) for slot in zip(*group, strict=True))
            for group in groups.values()
        ]

    def _spacings(self, word: str) -> Iterator[list[str]]:
        yield [word]
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            if word[:cut] in self._parts:
                yield from ([word[:cut], *rest] for rest in self._spacings(word[cut:]))
