"""Templates with their choices made and their slots drawn, as cleaned text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from noiviet.normalizers.sentences import privacy
from noiviet.normalizers.sentences.splitting import Cut
from noiviet.normalizers.sentences.traits import SHORTENED, traits_of
from noiviet.normalizers.templates.parsing import Options, Slot, parse
from noiviet.normalizers.templates.values import Figure, Scene, Value
from noiviet.normalizers.text import columns
from noiviet.schemas.kinds import MARKS

# Where a figure goes. Cleaning must take it for a number, and the search for personal data must not.
_WHILE_CLEANING, _GAP = "73950816420593", "\ue000"
# `{money} đồng`, when the slot has brought its own.
_REPEATED_UNIT = re.compile(rf"({_WHILE_CLEANING}(?: triệu| tỷ)?( đồng| độ| kg))\2\b")
_TRIES = 10  # for a value that the row does not have yet


@dataclass(frozen=True, slots=True)
class Draft:
    text: str  # with a mark for each figure
    figures: list[Figure]


@dataclass(frozen=True, slots=True)
class Filled:
    text: str
    figures: dict[int, Figure]  # by the number of their word


def draft(template: str, dice: Random, option: int | None = None) -> Draft:
    """With `option`, each choice takes that one, and not a random one."""
    scene, text = Scene(dice), ""
    figures: list[Figure] = []
    chosen: dict[str, int] = {}
    drawn: list[Value] = []
    segments = parse(template)
    for position, segment in enumerate(segments):
        if isinstance(segment, str):
            text += segment
        elif isinstance(segment, Options):
            at = chosen.setdefault(segment.key, dice.getrandbits(16) if option is None else option)
            text += segment.texts[at % len(segment.texts)]
        else:
            scene.before = text.lower()
            scene.after = " ".join([it for it in segments[position:] if isinstance(it, str)]).lower()
            drawn.append(value := _new_value(segment, scene, drawn))
            figures += [part for part in value if isinstance(part, Figure)]
            text += "".join([part if isinstance(part, str) else _WHILE_CLEANING for part in value])
    return Draft(_REPEATED_UNIT.sub(r"\1", text), figures)


def _new_value(slot: Slot, scene: Scene, drawn: list[Value]) -> Value:
    """Nobody flies from Huế to Huế."""
    for _ in range(_TRIES):
        if (value := slot(scene)) not in drawn:
            break
    return value


def fill(drafts: Sequence[Draft], *, seed: int, stand_ins: bool) -> list[Filled]:
    """Cleans the text as that of any input is, but keeps a draft's sentences together."""
    cut = Cut(columns.strings([it.text for it in drafts]))
    sentences, edges = cut.text().to_pylist(), cut.firsts.tolist()
    texts = [
        " ".join(sentences[start:stop]).replace(_WHILE_CLEANING, _GAP) for start, stop in pairwise(edges)
    ]
    for at in privacy.suspects(columns.strings(texts)) if stand_ins else ():
        texts[at] = privacy.with_stand_ins(texts[at], seed)
    return [_with_figures(_with_capitals(text), it.figures) for text, it in zip(texts, drafts, strict=True)]


def ends_sentence(word: str) -> bool:
    return word[-1] in "?!" or (word[-1] == "." and not traits_of(word[:-1]) & SHORTENED)


def _with_capitals(text: str) -> list[str]:
    """The words. `iPhone` and an address stay as they are."""
    words = text.split()
    for at, word in enumerate(words):
        if (not at or (words[at - 1][-1] in ".?!" and ends_sentence(words[at - 1]))) and word.islower():
            words[at] = word.capitalize() if word.rstrip(MARKS).isalpha() else word
    return words


def _with_figures(words: list[str], figures: list[Figure]) -> Filled:
    """A figure with more against it, as in `{number}kg`, is left to the grammars."""
    known, pending = {}, iter(figures)
    for at, word in enumerate(words):
        if _GAP not in word:
            continue
        if word.rstrip(MARKS) != _GAP:
            words[at] = re.sub(_GAP, lambda _: next(pending).text, word)
            continue
        figure = next(pending)
        words[at] = figure.text + word[1:]
        known[at] = figure
    return Filled(" ".join(words), known)
