"""SRT and WebVTT. Players pass over a cue that they cannot read; here it is an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from noiviet.io.transcripts.files import File
from noiviet.io.transcripts.timed.markup import Run, runs_of, tags_before_words, visible
from noiviet.io.transcripts.timed.segments import Segment

_ARROW = "-->"
_WHOLE_END = re.compile(rf"{_ARROW}\s*[\d:]+\.\d{{1,3}}(?:\s|$)")
_CLOCK = re.compile(r"\d:\d")
_HIGHLIGHT = re.compile(r"<(?:[bu]|font[^<>]*)>[^<>\s]+</")  # of one word
# YouTube's greys, such as c.colorCCCCCC, show how sure its recognizer is, and are no speakers.
_COLOUR = re.compile(
    r"<font[^<>]*\bcolor\W+(\w+)|<c\.(white|lime|cyan|red|yellow|magenta|blue)\b|</(?:font|c)>", re.IGNORECASE
)


@dataclass(slots=True, eq=False)
class Line:
    run: Run
    segment: Segment
    repeats: "Line | None" = None  # the line of an earlier cue that it shows again


@dataclass(frozen=True, slots=True)
class Cue:
    start: float
    end: float
    rows: range  # of its text, among the file's lines
    lines: list[Line]  # one with two voices counts twice


def read_cues(file: File, form: str) -> list[Cue]:
    cues, speaker = [], ""
    for start, end, rows in _parsed(file, form):
        lines = []
        for row in rows:
            for run in runs_of(file.lines[row], form):
                speaker = run.speaker or ("" if run.has_dash else speaker)
                text, heading = " ".join(run.words), visible(run.opening, form).strip()
                segment = Segment(
                    row + 1, text, start, end, speaker=speaker, opens_turn=run.has_dash, heading=heading
                )
                lines.append(Line(run, segment))
        cues.append(Cue(start, end, rows, lines))
    shown = [cue for cue in cues if cue.lines]
    _find_highlights(file, shown)
    said = [cue for cue in shown if not cue.lines[0].repeats]
    _find_repeats(said)
    _find_turns_by_colour(said)
    return cues


def _parsed(file: File, form: str) -> Iterator[tuple[float, float, range]]:
    import webvtt

    if not file.sample:
        return
    lines, shift = _as_webvtt(file, form)
    parsed = webvtt.from_string("\n".join(lines))
    for issue in parsed.parse_issues:
        at = next((at for at, line in enumerate(issue.lines) if _CLOCK.search(line)), 0)
        raise _no_times(file, issue.line + shift + at)
    timings = [at for at, line in enumerate(lines) if at and _ARROW in line]
    rows = range(0)
    for at, caption in zip(timings, parsed.captions, strict=True):
        row = at + shift
        if not _WHOLE_END.search(lines[at]):
            raise _no_times(file, row + 1)
        if rows and rows.stop == row:  # so its number would pass for the last cue's text
            raise file.error(row + 1, "no blank line parts this cue from the one before")
        if form == "srt" and not (caption.identifier or "0").strip().isdecimal():
            raise file.error(row, f"expected a cue's number, not {file.lines[row - 1][:60]!r}")
        if caption.end_time < caption.start_time:
            raise file.error(row + 1, "the cue ends before it starts")
        rows = range(row + 1, row + 1 + len(caption.lines))
        yield caption.start_in_milliseconds / 1000, caption.end_in_milliseconds / 1000, rows


def _as_webvtt(file: File, form: str) -> tuple[list[str], int]:
    """The lines for the parser, and what to add to the index of one to find it in the file.

    SRT is WebVTT with no header and with decimal commas. The library's own parser of SRT would drop empty
    cues, and take a cue that has lost its times for more text of the one before.
    """
    if form == "srt":
        return ["WEBVTT", "", *map(_from_srt, file.lines)], -2
    first, header = next(file.filled())
    if not header.startswith("WEBVTT"):
        raise file.error(first, "a WebVTT file must begin with WEBVTT")
    # A line of spaces ends a cue, unless it opens the text, as in YouTube's captions.
    rest = zip(file.lines[first - 1 :], file.lines[first:], [*file.lines[first + 1 :], ""], strict=False)
    lines = [line if _ARROW in above and below.strip() else line.strip() for above, line, below in rest]
    return [header, *lines], first - 1


def _from_srt(line: str) -> str:
    """Unlike WebVTT, it allows an arrow in a cue's text."""
    is_timing = _ARROW in line and _CLOCK.search(line)
    return line.replace(",", ".") if is_timing else line.strip().replace(_ARROW, "→")


def _no_times(file: File, line: int) -> Exception:
    found = file.lines[line - 1][:60]
    return file.error(line, f"expected a cue with its start {_ARROW} end, not {found!r}")


def _find_highlights(file: File, cues: list[Cue]) -> None:
    """Whisper's --highlight_words shows a text again for each of its words, though it was said only once."""
    for before, cue in pairwise(cues):
        old, new = ([(line.segment.speaker, line.segment.text) for line in it.lines] for it in (before, cue))
        if old != new or sum(len(line.run.words) for line in cue.lines) < 2:
            continue
        markups = {" ".join(file.lines[it.rows.start : it.rows.stop]) for it in (before, cue)}
        if len(markups) > 1 and any(map(_HIGHLIGHT.search, markups)):
            for last, line in zip(before.lines, cue.lines, strict=True):
                line.repeats = first = last.repeats or last
                first.segment = replace(first.segment, end=max(cue.end, before.end))


def _find_turns_by_colour(cues: list[Cue]) -> None:
    """Broadcasters give each speaker a colour. One that covers only part of a line is emphasis."""
    last: set[str] = set()
    for cue in cues:
        of_words = _colours(cue)
        for line in cue.lines:
            if (colours := set(islice(of_words, len(line.run.words)))) and not line.repeats:
                if len(last) == len(colours) == 1 and last != colours:
                    line.segment = replace(line.segment, opens_turn=True)
                last = colours


def _colours(cue: Cue) -> Iterator[str]:
    colour = ""
    for tags in tags_before_words(line.run for line in cue.lines):
        for of_font, of_class in _COLOUR.findall(tags):
            colour = (of_font or of_class).lower()
        yield colour


def _find_repeats(cues: list[Cue]) -> None:
    """Rolling captions begin each cue with the last line of the one before, which was said only once."""
    neighbours = [(before.lines[-1], cue.lines) for before, cue in pairwise(cues)]
    repeats = [(last, lines) for last, lines in neighbours if last.segment.text == lines[0].segment.text]
    if 2 * len(repeats) > len(neighbours) and any(len(lines) > 1 for _, lines in repeats):
        for last, lines in repeats:
            lines[0].repeats = last.repeats or last
