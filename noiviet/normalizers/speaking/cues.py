"""What the words around a token say about how to read it.

A cue is written as in `lexicons/cues.tsv`: `after: ngày, hôm nay; before: <unit>`. Its phrases are made
of lower-case words and shapes, and it holds when any of them is found in its place.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol, TypeAlias

from noiviet.normalizers.reading import Reading
from noiviet.normalizers.speaking.refusals import MOST_WORDS
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.text.characters import LOWER, UPPER
from noiviet.normalizers.text.dates import MODERN_YEAR, MONTH
from noiviet.normalizers.text.shapes import Shapes
from noiviet.normalizers.text.syllables import is_syllable

EDGE = "<edge>"  # a pause, or either end of the sentence
NEAR = 7  # words

_OF_WORDS = {
    "<name>": f"[{UPPER}][{LOWER}]|i[A-Z][a-z]",
    "<lower>": f"[{LOWER}]",
    "<vowel>": "[à-ãè-êìíò-õùúýăĩũơưạ-ỹ]",
    "<initial>": "[A-ZĐ]$",
    "<initials>": r"[A-ZĐ](?:\.[A-ZĐ])+$",
    "<letter>": "[a-zđ]$",
    "<ward>": r"[PQ]\.?\d\d?$",
    "<capitals>": f"[{UPPER}]{{2}}",
    "<shouted>": f"(?=.*[^A-ZĐƯ])[{UPPER}]{{2,}}$",
}
_OF_NUMBERS = {
    "<number>": r"[-+$]?\d",
    "<year>": f"{MODERN_YEAR}$",
    "<clock>": r"\d\d?(?:[hg](?:\d\d?)?|:\d\d)$",
    "<date>": rf"(?:[0-2]?\d|3[01])[-/.]{MONTH}(?:[-/.]\d{{4}})?$",
    "<area-code>": r"(?:0\d{1,3}|\+?84(?:[-.]\d\d?)?)$",
    "<fraction>": "1/[2-5]$|2/[3-5]$|3/[45]$|4/5$",
    "<phone>": r"0\d|1[89]00|\+84",
    "<share>": r"\d\d?/(?:1[3-9]|[3-9]\d|2[0-35-9])$",
    "<set>": "[67]/[0-6]$|[0-5]/[67]$",
    "<pair>": r"\d\d?-\d\d?$",
    "<english>": r"[-+$]?(?:\d+(?:,\d{3})+\.\d|\d+,\d{3},\d{3}|\d+\.\d\d?%)",
    "<decimal-point>": r"[-+$]?\d+\.\d\d?$",
    "<vietnamese>": r"[-+]?(?:\d+(?:\.\d{3})+(?![\d.])|\d+,\d\d?(?![\d,]))",
}
_WORD_SHAPES, _NUMBER_SHAPES = Shapes(_OF_WORDS), Shapes(_OF_NUMBERS)


class Neighbour(Protocol):
    @property
    def features(self) -> tuple[str, ...]: ...
    @property
    def pauses(self) -> bool: ...


# Whether a cue holds for the words of a sentence from `start` up to `stop`.
Cue: TypeAlias = Callable[[Sequence[Neighbour], int, int], bool]
_Trie: TypeAlias = dict[str, "_Trie"]  # an empty branch ends a phrase


@dataclass(slots=True)
class Context:
    """The sentence around the words being read. It notes each question, so that the answers can be reused."""

    sentence: Sequence[Neighbour]
    start: int
    stop: int
    answers: dict[Cue, bool]
    own_reading: Callable[[str], Reading | None]  # from the user's lexicon

    def has(self, name: str) -> bool:
        """Whether a cue holds: one named in `cues.tsv`, or one written out."""
        cue = _cue(name)
        if cue not in self.answers:
            self.answers[cue] = cue(self.sentence, self.start, self.stop)
        return self.answers[cue]

    def has_any(self, *names: str) -> bool:
        return any(map(self.has, names))


def features(word: str) -> tuple[str, ...]:
    """All that a phrase can match a word by."""
    found = (_WORD_SHAPES if word[0].isalpha() else _NUMBER_SHAPES).of(word)
    head = word.partition("/")[0]  # `đồng/kg` counts as `đồng`
    if head in lexicon.units() and (len(head) > 2 or not head.isupper()):
        found += ("<unit>",)
    elif word.isalpha() and not word.isupper():
        if not is_syllable(word.lower()):
            found += ("<foreign>",)
        elif word.istitle():
            found += ("<vietnamese-name>",)
    return (head.lower() if head.isalpha() else word.lower(), *found)


@cache
def _cue(name: str) -> Cue:
    phrases: dict[str, list[list[str]]] = {}
    for part in name.split("; ") if ": " in name else lexicon.lists("cues", separator="; ")[name]:
        place, listed = part.split(": ")
        phrases.setdefault(place, []).extend(phrase.split() for phrase in listed.split(", "))
    return _any_of([_PLACES[place](listed) for place, listed in phrases.items()])


def _any_of(cues: list[Cue]) -> Cue:
    def holds(sentence: Sequence[Neighbour], start: int, stop: int) -> bool:
        for cue in cues:  # noqa: SIM110, since a generator would take as long as the cues
            if cue(sentence, start, stop):
                return True
        return False

    return holds if len(cues) > 1 else cues[0]


def _trie(phrases: list[list[str]], step: int) -> _Trie:
    root: _Trie = {}
    for phrase in sorted(phrases, key=len, reverse=True):  # a shorter phrase makes a longer one needless
        *path, last = phrase[::step]
        branch = root
        for word in path:
            branch = branch.setdefault(word, {})
        branch[last] = {}
    return root


def _matches(trie: _Trie, sentence: Sequence[Neighbour], at: int, step: int) -> bool:
    if not 0 <= at < len(sentence):
        return EDGE in trie
    for feature in sentence[at].features:
        branch = trie.get(feature)
        if branch is None:
            continue
        is_cut_short = step > 0 and sentence[at].pauses
        if not branch or (not is_cut_short and _matches(branch, sentence, at + step, step)):
            return True
    return False


def _after(phrases: list[list[str]], *, minds_pauses: bool) -> Cue:
    trie = _trie(phrases, -1)
    is_unlisted, at_edge = frozenset(trie).isdisjoint, EDGE in trie

    def holds(sentence: Sequence[Neighbour], start: int, _: int) -> bool:
        word = sentence[start - 1]
        if not start or (minds_pauses and word.pauses):
            return at_edge
        return not is_unlisted(word.features) and _matches(trie, sentence, start - 1, -1)

    return holds


def _before(phrases: list[list[str]], *, minds_pauses: bool) -> Cue:
    trie = _trie(phrases, 1)
    is_unlisted, at_edge = frozenset(trie).isdisjoint, EDGE in trie

    def holds(sentence: Sequence[Neighbour], _: int, stop: int) -> bool:
        if stop >= len(sentence) or (minds_pauses and sentence[stop - 1].pauses):
            return at_edge
        return not is_unlisted(sentence[stop].features) and _matches(trie, sentence, stop, 1)

    return holds


def _within(phrases: list[list[str]], *, step: int, before: int, after: int) -> Cue:
    """A phrase among the other words, with its first word (or last, for a `step` of -1) within reach."""
    trie = _trie(phrases, step)
    is_unlisted = frozenset(trie).isdisjoint

    def holds(sentence: Sequence[Neighbour], start: int, stop: int) -> bool:
        first = max(start - before, 0)
        for at, word in enumerate(sentence[first : stop + after], first):
            if (
                not is_unlisted(word.features)
                and not start <= at < stop
                and _matches(trie, sentence, at, step)
            ):
                return True
        return False

    return holds


_PLACES: dict[str, Callable[[list[list[str]]], Cue]] = {
    "after": partial(_after, minds_pauses=True),
    "past": partial(_after, minds_pauses=False),
    "before": partial(_before, minds_pauses=True),
    "ahead": partial(_before, minds_pauses=False),
    "near": partial(_within, step=-1, before=NEAR, after=0),
    "anywhere": partial(_within, step=1, before=MOST_WORDS, after=MOST_WORDS),  # not all of run-on text
}
