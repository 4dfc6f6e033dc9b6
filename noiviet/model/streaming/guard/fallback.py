"""Lets through only text that reads back as the words heard. The rules write the rest."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from noiviet.model.streaming.guard.evidence import is_warranted
from noiviet.model.streaming.guard.read_back import reads_back
from noiviet.model.streaming.heard_words import Word, key_of
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.text.characters import place_tones
from noiviet.normalizers.writing import write_line
from noiviet.normalizers.writing.clause import Clause
from noiviet.schemas.kinds import MARKS


class CheckedText(NamedTuple):
    """Text that may be given out, and how many of the heard and written words it stands for."""

    text: str
    heard: int
    written: int


def is_faithful(written: str, words: Sequence[Word]) -> bool:
    heard = [place_tones(word.text.lower()) for word in words]
    may_lose_a_rate = any(map(str.isdigit, written)) and "/" not in written
    if may_lose_a_rate and any(map(Clause(heard).is_per, range(len(heard)))):
        return False  # `mười lăm triệu một mét vuông` is never 15,1 triệu
    loses_a_mark = any(word.ending for word in words[:-1])
    return not loses_a_mark and reads_back(written, heard) and is_warranted(written, words)


def check(written: Sequence[str], words: Sequence[Word], *, is_whole: bool = True) -> CheckedText:
    """Running text, checked between the words that it copies. Unless it is whole, up to the last of them."""
    texts: list[str] = []
    wrote = heard = 0
    for at_written, at_heard in _copies(written, words):
        texts.append(_stretch(written[wrote:at_written], words[heard:at_heard]))
        wrote, heard = at_written + 1, at_heard + 1
        texts.append(_stretch(written[at_written:wrote], words[at_heard:heard]))
    if is_whole:
        texts.append(_stretch(written[wrote:], words[heard:]))
        wrote, heard = len(written), len(words)
    return CheckedText(" ".join(filter(None, texts)), heard, wrote)


def _copies(written: Sequence[str], words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Where a word stands in both. A number word is no such place, as it may be part of a longer number."""
    matcher = SequenceMatcher(None, list(map(key_of, written)), [word.key for word in words], autojunk=False)
    for block in matcher.get_matching_blocks():
        for step in range(block.size):
            if words[block.b + step].key not in known.EVERY:
                yield block.a + step, block.b + step


def _stretch(written: Sequence[str], words: Sequence[Word]) -> str:
    if not words:
        return ""
    text = " ".join(written)
    if not is_faithful(text, words):
        return write_line(" ".join(word.text + word.ending for word in words))
    return text.rstrip(MARKS) + words[-1].ending if words[-1].ending else text
