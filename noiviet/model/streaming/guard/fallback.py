"""Lets through only text that reads back as the words heard. The rules write the rest."""

from collections.abc import Sequence
from itertools import pairwise, starmap

from noiviet.model.streaming.guard.evidence import is_warranted
from noiviet.model.streaming.guard.read_back import reads_back
from noiviet.model.streaming.heard_words import Word
from noiviet.model.streaming.stretches import stretches
from noiviet.normalizers.text.characters import place_tones
from noiviet.normalizers.writing import write_line
from noiviet.normalizers.writing.clause import Clause
from noiviet.schemas.kinds import MARKS


def is_faithful(written: str, words: Sequence[Word]) -> bool:
    heard = [place_tones(word.text.lower()) for word in words]
    may_lose_a_rate = any(map(str.isdigit, written)) and "/" not in written
    if may_lose_a_rate and any(map(Clause(heard).is_per, range(len(heard)))):
        return False  # `mười lăm triệu một mét vuông` is never 15,1 triệu
    loses_a_mark = any(word.is_parted_from(last) for last, word in pairwise(words))
    return not loses_a_mark and reads_back(written, heard) and is_warranted(written, words)


def check(written: Sequence[str], words: Sequence[Word]) -> str:
    """Running text, checked between the words that it copies."""
    return " ".join(filter(None, starmap(check_stretch, stretches(written, words))))


def check_stretch(written: Sequence[str], words: Sequence[Word]) -> str:
    if not words:
        return ""
    text = " ".join(written)
    if not is_faithful(text, words):
        return write_line(" ".join(word.given for word in words))
    return words[0].opening + (text.rstrip(MARKS) + words[-1].ending if words[-1].ending else text)
