"""The few ways to write some words as one span. The network's choice is always one of them, or none."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from noiviet.model.choosing.names import NAME_KINDS, NameTable
from noiviet.model.labels import form_of
from noiviet.normalizers.style import Style, styled
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.syllables import is_syllable
from noiviet.normalizers.writing.phrases import Match
from noiviet.normalizers.writing.spans import span_writings
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind

LATER_WRITING = 0.1  # the weight of each of the rules' writings, beside the one before it
BY_SOUND = 0.05  # of a mention that only sounds like the words, beside one that was said so
FEWEST_SOUNDS = 4  # letters of a name that is matched by sound; shorter ones sound like too many words


class Candidate(NamedTuple):
    text: str  # in the default style
    form: int
    weight: float  # before the context is heard


class Writing(NamedTuple):
    """A candidate in its place, once the context is heard."""

    match: Match
    chance: float
    mentions: float  # of a name, in the training text


@dataclass
class Candidates:
    names: NameTable
    style: Style  # in which the network knows their forms

    def __post_init__(self) -> None:
        self.of = lru_cache(1 << 15)(self._of)
        self.usual_case = lru_cache(1 << 14)(self._usual_case)

    def _of(self, words: tuple[str, ...], kind: Kind) -> list[Candidate]:
        spoken = " ".join(words)
        weights = {text: LATER_WRITING**rank for rank, text in enumerate(span_writings(spoken, kind))}
        if kind in NAME_KINDS:
            for text, mentions in self._mentions(words, by_sound=kind not in SEMIOTIC_KINDS).items():
                weights[text] = weights.get(text, 0) + mentions
        return [Candidate(it, form_of(styled(it, kind, self.style, spoken)), weights[it]) for it in weights]

    def _mentions(self, words: tuple[str, ...], by_sound: bool) -> dict[str, float]:
        spoken, mentions = " ".join(words), dict[str, float]()
        by_sound = by_sound and len(words) > 1 and not known.EVERY.issuperset(words)
        for name, count in self.names.sounding_like(words):
            is_near = by_sound and name.written.isalpha() and len(name.written) >= FEWEST_SOUNDS
            if weight := 1 if name.spoken == spoken else BY_SOUND * is_near:
                mentions[name.written] = mentions.get(name.written, 0) + weight * count
        return mentions

    def _usual_case(self, word: str) -> str | None:
        """Of a name that the recognizer spelled itself: `vpbank` is VPBank."""
        found = () if is_syllable(word) else self.names.sounding_like([word])
        cases = Counter({name.written: n for name, n in found if name.spoken == word == name.written.lower()})
        return max(cases, key=cases.__getitem__, default=None)
