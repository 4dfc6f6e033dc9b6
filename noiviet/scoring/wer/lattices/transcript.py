"""Lines as normalized words. Most words need one look-up; only stretches with numbers are parsed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from noiviet.normalizers.text.characters import place_tones, plain_forms
from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.lattices.graph import Graph, Literal
from noiviet.scoring.wer.lattices.language import Language, language
from noiviet.scoring.wer.lattices.lattice import Lattice
from noiviet.scoring.wer.lattices.mentions import MentionFinder
from noiviet.scoring.wer.lattices.numbers import LINE_START
from noiviet.scoring.wer.lattices.stretches import STRETCH, Roles
from noiviet.scoring.wer.records import Span

MOST_GRAPHS = 1 << 12  # each takes a few kilobytes

_TYPED_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "+/-": "±", "+-": "±"}
_TYPED_SIGNS |= {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥"}
_TYPED_SIGN = re.compile("|".join(map(re.escape, _TYPED_SIGNS)))
_CLOCK = re.compile(r"\d:\d\d")


class CuedStretch(NamedTuple):
    cue: str  # the word before it, if that can change its reading
    text: str  # as written


@dataclass(slots=True)
class Transcript:
    """A line in pieces: each is a chunk between spaces, or a whole stretch with numbers."""

    pieces: list[str]  # normalized; each holds any number of words
    stretches: dict[int, CuedStretch]  # the pieces that have numbers
    normalized: str
    basic: str  # with its numbers as they were written


class Normalizer:
    def __init__(self, language: Language) -> None:
        self.language = language
        marks = r"[^\W_]|[\u0300-\u036f]"
        joiner = "'" if language.apostrophe_joins else "(?!)"
        word = re.compile(rf"[^\W_](?:{marks})*(?:{joiner}(?:{marks})+)*")
        roles = Roles(language)
        self._mentions = MentionFinder(language)
        self._folded = Memo(self._fold)
        self._basic: Memo[str, str] = Memo(
            lambda chunk: language.respell(" ".join(word.findall(self._folded[chunk].lower())))
        )
        self._roles: Memo[str, str] = Memo(lambda chunk: roles.of(self._folded[chunk]))
        self._graph = lru_cache(maxsize=MOST_GRAPHS)(self._read)
        self._literal: Memo[str, Graph] = Memo(lambda piece: Graph(Literal(piece)), limit=MOST_GRAPHS)
        self._normalized: Memo[CuedStretch, str] = Memo(lambda stretch: " ".join(self._graph(stretch).usual))

    def basic(self, line: str) -> str:
        """Lower-case words without punctuation, in one Unicode form and with tone marks in one place."""
        return joined(map(self._basic.__getitem__, line.split()))

    def transcript(self, line: str) -> Transcript:
        return self.transcripts([line])[line]

    def transcripts(self, lines: Iterable[str]) -> dict[str, Transcript]:
        """Of each distinct line. All are cut into pieces before any stretch is read, which is quicker."""
        found = {line: self._in_pieces(line) for line in dict.fromkeys(lines)}
        for transcript in found.values():
            if transcript.stretches:
                for at, stretch in transcript.stretches.items():
                    transcript.pieces[at] = self._normalized[stretch]
                transcript.normalized = joined(transcript.pieces)
        return found

    def _in_pieces(self, line: str) -> Transcript:
        """With the pieces of its stretches still empty."""
        chunks = line.split()
        plain = list(map(self._basic.__getitem__, chunks))
        pieces: list[str] = []
        stretches: dict[int, CuedStretch] = {}
        done = 0
        for found in STRETCH.finditer("".join(map(self._roles.__getitem__, chunks))):
            start, end = found.span()
            before = plain[start - 1] if start else LINE_START
            pieces += plain[done:start]
            cue = before if before in self.language.cues else ""
            stretches[len(pieces)] = CuedStretch(cue, " ".join(chunks[start:end]))
            pieces.append("")
            done = end
        pieces += plain[done:]
        basic = joined(plain)
        return Transcript(pieces, stretches, basic, basic)

    def numbers(self, transcript: Transcript, words: Sequence[str]) -> list[Span]:
        """The numbers among `words`, which are any one reading of the transcript."""
        if not transcript.stretches:
            return []
        has_clock = any(_CLOCK.search(stretch.text) for stretch in transcript.stretches.values())
        return self._mentions.among(words, has_clock=has_clock)

    def may_say_number(self, transcript: Transcript, pieces: range) -> bool:
        """Whether these pieces hold a number, or a word that the reading of one can have."""
        if not transcript.stretches.keys().isdisjoint(pieces):
            return True
        words = " ".join(transcript.pieces[pieces.start : pieces.stop]).split()
        return not self.language.sayable.isdisjoint(words)

    def graphs(self, transcript: Transcript, pieces: range) -> tuple[Graph, ...]:
        """Every reading of each of these pieces."""
        stretches = transcript.stretches
        return tuple(
            self._graph(stretches[at]) if at in stretches else self._literal[transcript.pieces[at]]
            for at in pieces
        )

    def _read(self, stretch: CuedStretch) -> Graph:
        text = joined(map(self._folded.__getitem__, stretch.text.split()))
        return Graph(Lattice(text, self.language, stretch.cue))

    def _fold(self, chunk: str) -> str:
        chunk = _TYPED_SIGN.sub(lambda typed: _TYPED_SIGNS[typed[0]], chunk)
        if chunk.isascii():
            return chunk.replace("`", "'")
        return place_tones(plain_forms(chunk)) if self.language.code == "vi" else plain_forms(chunk)


def joined(pieces: Iterable[str]) -> str:
    return " ".join(filter(None, pieces))


@cache
def normalizer(code: str) -> Normalizer:
    return Normalizer(language(code))
