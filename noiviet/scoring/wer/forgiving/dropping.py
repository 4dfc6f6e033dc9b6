"""Taking fillers and event tags out of a line. It comes first, since people hesitate inside numbers too."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.wer.forgiving.bundled import Asides
from noiviet.scoring.wer.lattices.transcript import Normalizer

LONGEST_TAG = 5  # words; more is speech that a transcriber was unsure of
NEARBY = 3  # words on each side, which show whether a filler is part of a number

TAG = re.compile(
    r"(?P<any>\[[^\[\]]{1,80}\]|<[^<>\s][^<>]{0,80}>|\{[^{}]{1,80}\})"
    r"|\(+[^()]{1,40}\)+|\*+[^*\s][^*]{0,40}\*+|(?<!\S)%\w+"
)
_TIME_STAMP = re.compile(r"\d\d?(?::\d\d){1,2}(?:\.\d+)?")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_PAUSE_AFTER = re.compile(r"(?:,|…|\.\.+|[-–—]+)?\s*")
_PAUSE_BEFORE = " ,…-–—"


class Dropper:
    def __init__(self, reader: Normalizer, asides: Asides | None, ignored: Iterable[str] = ()) -> None:
        """`ignored` has a user's own words, phrases and tags."""
        self._reader = reader
        self._basic = Memo(reader.basic)
        self._drops_any_tag = asides is not None
        asides = asides or Asides([], [])
        self._events = frozenset(map(reader.basic, asides.events))
        self._tags = {entry.lower() for entry in ignored if TAG.fullmatch(entry)}
        phrases = [*asides.fillers, *(entry for entry in ignored if entry.lower() not in self._tags)]
        self._phrases = {tuple(reader.basic(phrase).split()) for phrase in phrases}
        self._lengths = sorted(set(map(len, self._phrases)), reverse=True)
        self._first_words = frozenset(phrase[0] for phrase in self._phrases)
        self._suspects = self._first_words | self._events

    def __call__(self, line: str) -> str:
        line = unicodedata.normalize("NFC", line)
        line = _without(line, (tag.span() for tag in TAG.finditer(line) if self._is_tag(tag)))
        if self._first_words.isdisjoint(self._reader.basic(line).split()):
            return line
        return _without(line, self._fillers(line))

    def may_part_number(self, line: str, words: list[str]) -> bool:
        """A quick test of whether anything to drop is beside a number. `words` are the line's, normalized."""
        if "[" in line or "<" in line:
            return True
        return not self._suspects.isdisjoint(words) and any(
            any(map(self._is_number, words[max(at - 1, 0) : at + 2]))
            for at, word in enumerate(words)
            if word in self._suspects
        )

    def _is_tag(self, tag: re.Match[str]) -> bool:
        if tag[0].lower() in self._tags or self._reader.basic(_TIME_STAMP.sub("", tag[0])) in self._events:
            return True
        if not (self._drops_any_tag and tag["any"]):
            return False
        words = self._reader.basic(tag[0]).split()
        return len(words) <= LONGEST_TAG and not any(map(self._is_number, words))

    def _fillers(self, line: str) -> Iterator[tuple[int, int]]:
        found = list(_WORD.finditer(line))
        words = list(map(self._basic.__getitem__, map(re.Match.group, found)))
        done = 0
        for start in [at for at, word in enumerate(words) if word in self._first_words]:
            phrases = (tuple(words[start : start + length]) for length in self._lengths)
            end = start + len(next(filter(self._phrases.__contains__, phrases), ()))
            if done <= start < end and not self._is_in_number(line, found, start, end):
                left, right = found[start].start(), found[end - 1].end()
                is_bracketed = line.endswith("(", 0, left) and line.startswith(")", right)
                yield left - is_bracketed, right + is_bracketed
                done = end

    def _is_in_number(self, line: str, words: list[re.Match[str]], start: int, end: int) -> bool:
        """The mm of `5 mm` is. So is the point of `three point five`, where a user ignores that word."""
        first, last = words[max(start - NEARBY, 0)].start(), words[min(end + NEARBY, len(words)) - 1].end()
        left, right = words[start].start(), words[end - 1].end()
        numbers, others = self._read(line[first:last])
        if not numbers:
            return False
        phrase = self._reader.basic(line[left:right]).split()
        written = self._reader.basic(line[first:last]).split()
        is_plain = all(others.count(word) >= written.count(word) for word in phrase)
        return not is_plain and numbers != self._read(f"{line[first:left]} {line[right:last]}")[0]

    def _read(self, text: str) -> tuple[list[list[str]], list[str]]:
        """The numbers of a text, and its other words."""
        transcript = self._reader.transcript(text)
        words = transcript.normalized.split()
        numbers = []
        for start, end, _ in reversed(self._reader.numbers(transcript, words)):
            numbers.append(words[start:end])
            del words[start:end]
        return numbers, words

    def _is_number(self, word: str) -> bool:
        return any(map(str.isdecimal, word)) or self._reader.language.is_number[word]


def _without(line: str, spans: Iterable[tuple[int, int]]) -> str:
    """The marks of each pause go too, so that `twenty, uh, five` is one number. Figures stay apart."""
    kept: list[str] = []
    done = 0
    for start, end in spans:
        pause = _PAUSE_AFTER.match(line, end)
        assert pause, "the pattern can be empty"
        before = line[done:start]
        kept.append(before.rstrip(_PAUSE_BEFORE if pause[0].strip() else " "))
        done = pause.end()
    if not kept:
        return line
    pieces = [piece for piece in (*kept, line[done:]) if piece]
    return "".join(
        piece + (", " if piece[-1].isdecimal() and after.lstrip("-")[:1].isdecimal() else " ")
        for piece, after in zip(pieces, [*pieces[1:], ""], strict=False)
    )
