"""A line of a subtitle: its words, the tags among them, and what tells who speaks."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from noiviet.io.transcripts.timed.segments import words_of

# Anything else in angle brackets, such as <unk>, is text.
TAG = re.compile(r"(?i:</?(?:[bciusv]|font|lang|rt|ruby|span)(?:[\s.][^<>]*)?>|<\d+:[\d:.]+>|\{\\[^{}]*\})")

_TAGS = rf"(?:{TAG.pattern}|\s)*+"
_DASH = r"(?:[-–—](?!\d)|>>|&gt;&gt;)"
_OPENING = re.compile(rf"{_TAGS}(?P<dash>{_DASH}{_TAGS})?")
_LABEL = re.compile(rf"\[?([^\W\d_][\w.'-]*(?: [\w.'-]+){{0,3}})\]?:(?=[\s<]|$){_TAGS}")
_NUMBERED_SPEAKER = re.compile(
    r"(?i:speaker|spk|voice|person|man|woman|người|khách|giọng|mc|sprecher|locuteur|hablante|mówca)\b"
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_BEFORE_VOICE = re.compile(r"(?=<v[\s.])")
_TOKEN = re.compile(rf"(?:{TAG.pattern}|\S)+")
_LEADING_TAGS = re.compile(_TAGS)


class Token(NamedTuple):
    raw: str
    word: str  # empty if it is only tags


@dataclass(frozen=True, slots=True)
class Run:
    """A line, or the part of it that one voice says."""

    opening: str  # its first tags, and any dash or `Lan:`, none of which is speech
    tokens: list[Token]
    speaker: str
    has_dash: bool

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens if token.word]


def runs_of(line: str, form: str) -> Iterator[Run]:
    line = unicodedata.normalize("NFC", line).replace("&nbsp;", " ")
    for part in filter(None, map(str.strip, _BEFORE_VOICE.split(line))):
        opening = _OPENING.match(part)
        assert opening
        voice = _VOICE.match(part)
        speaker, end = html.unescape(voice[1]).strip() if voice else "", opening.end()
        if (label := _LABEL.match(part, end)) and _is_a_speaker(label[1]):
            speaker, end = speaker or label[1], label.end()
        tokens = [Token(raw, "".join(words_of(visible(raw, form)))) for raw in _TOKEN.findall(part, end)]
        yield Run(part[:end], tokens, speaker, bool(opening["dash"]))


def _is_a_speaker(label: str) -> bool:
    """`Lan` and `Speaker 2` are, but `Điều 5` was said."""
    initials = [word[0] for word in label.split()]
    is_numbered = any(map(str.isdecimal, initials))
    return not any(map(str.islower, initials)) and (not is_numbered or bool(_NUMBERED_SPEAKER.match(label)))


def tags_before_words(runs: Iterable[Run]) -> Iterator[str]:
    """For each word of a cue, the tags that have come since the word before it began."""
    tags = ""
    for run in runs:
        for raw, word in [Token(run.opening, ""), *run.tokens]:
            leading = _LEADING_TAGS.match(raw)
            if word and leading:
                yield tags + leading[0]
                tags, raw = "", raw[leading.end() :]
            tags += "".join(TAG.findall(raw))


def visible(raw: str, form: str) -> str:
    text = TAG.sub("", raw)
    return html.unescape(text) if form == "vtt" else text


def escaped(text: str, form: str) -> str:
    return html.escape(text, quote=False) if form == "vtt" else text
