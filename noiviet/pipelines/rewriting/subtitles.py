"""Subtitles, with only the text of their cues rewritten."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise

from noiviet.io.transcripts import File
from noiviet.io.transcripts.timed.markup import TAG, Token, escaped, tags_before_words, visible
from noiviet.io.transcripts.timed.subtitles import Cue, Line, read_cues
from noiviet.pipelines.rewriting.captions import Caption, unlike_a_number
from noiviet.pipelines.rewriting.passages import Passage, slots_of

BLANK = "<i></i>"  # shows nothing, where editors and libraries would drop a cue with no text at all
LONGEST_WORD = 1.0  # seconds

_PARTS = re.compile(f"({TAG.pattern})")
_IN_BOTH_FORMS = re.compile(r"<(/?[biu])(?:\.[^<>]*)?>", re.IGNORECASE)
_STAMP = re.compile(r"<(?:(\d+):)?(\d\d):(\d\d\.\d+)>")


class Subtitles:
    def __init__(self, file: File, form: str) -> None:
        self.lines, self.form = file.lines, form
        self.cues = read_cues(file, form)
        self.slots = {line: slots_of(line.segment) for cue in self.cues for line in cue.lines}
        said = ([line for line in cue.lines if not line.repeats] for cue in self.cues)
        self.passages = [[slot for line in lines for slot in self.slots[line]] for lines in said]
        for cue, passage in zip(self.cues, self.passages, strict=True):
            _time_by_stamps(cue, passage)

    def saved(self) -> str:
        lines, at = [], 0
        for cue in self.cues:
            if cue.lines:
                lines += [*self.lines[at : cue.rows.start], self._text(cue)]
                at = cue.rows.stop
        return "".join(f"{line}\n" for line in lines + self.lines[at:]).lstrip()

    def captions(self, form: str) -> list[Caption]:
        """The cues for the other form of subtitles, with only the tags that both have."""
        captions = []
        for cue in self.cues:
            parts = _PARTS.split(self._text(cue))
            parts[::2] = [escaped(visible(text, self.form), form) for text in parts[::2]]
            shared = map(_IN_BOTH_FORMS.fullmatch, parts[1::2])
            parts[1::2] = [f"<{tag[1].lower()}>" if tag else "" for tag in shared]
            captions.append(Caption(cue.start, cue.end, "".join(parts) or BLANK))
        return captions

    def _text(self, cue: Cue) -> str:
        by_row = groupby(cue.lines, lambda line: line.segment.line)
        text = _joined((_joined(map(self._line, lines), " ") for _, lines in by_row), "\n")
        return unlike_a_number(text) or BLANK

    def _line(self, line: Line) -> str:
        slots = iter(self.slots[line.repeats or line])
        tokens = (self._token(it, next(slots).text) if it.word else it.raw for it in line.run.tokens)
        opening, text = line.run.opening, _joined(tokens, " ")
        is_like_minus = TAG.sub("", opening).endswith(("-", "–", "—")) and TAG.sub("", text)[:1].isdecimal()
        return f"{opening} {text}" if is_like_minus else (opening + text).rstrip()

    def _token(self, token: Token, text: str) -> str:
        if text == token.word:
            return token.raw
        parts = _PARTS.split(token.raw)
        at = next(at for at in range(0, len(parts), 2) if parts[at])
        return "".join([*parts[1:at:2], escaped(text, self.form), *parts[at + 1 :: 2]])


def _time_by_stamps(cue: Cue, passage: Passage) -> None:
    """YouTube keeps a cue up through a silence, which only the stamps before its words reveal."""
    starts, now = [], cue.start
    for tags in tags_before_words(line.run for line in cue.lines if not line.repeats):
        for hours, minutes, seconds in _STAMP.findall(tags):
            stamp = round(3600 * int(hours or 0) + 60 * int(minutes) + float(seconds), 3)
            now = stamp if now <= stamp <= cue.end else now
        starts.append(now)
    if now == cue.start:
        return
    words_from = Counter(starts)
    ends = {
        start: min(following, round(start + LONGEST_WORD * words_from[start], 3))
        for start, following in pairwise([*words_from, cue.end])
    }
    for slot, start in zip(passage, starts, strict=True):
        slot.word = slot.word._replace(start=start, end=ends[start])


def _joined(parts: Iterable[str], gap: str) -> str:
    """A part that is only tags clings to its neighbour, so that it leaves no gap and no empty line."""
    joined, waiting = [], ""
    for part in parts:
        if TAG.sub("", part):
            joined.append(waiting + part)
            waiting = ""
        elif joined and not waiting and part.startswith("</"):
            joined[-1] += part
        else:
            waiting += part
    return gap.join(joined) + waiting
