"""A sentence's key, which decides its split. No style changes it, so twins in any style stay together."""

import re
from collections.abc import Callable
from functools import cache

import pyarrow as pa

from noiviet.normalizers.text import columns, lexicon
from noiviet.normalizers.text.columns import Hashes, Words

_LETTERS = re.compile(r"[^\W\d_]+")


def letters_of(text: str) -> str:
    """In lower case. They were the whole key in release format 1."""
    return (text if text.isalpha() else "".join(filter(str.isalpha, text))).lower()


def word_key(word: str) -> str:
    """Its letters, unless a style can write it in another way: `SN` and `sinh năm` have one key."""
    letters, keys = letters_of(word), _keys()
    if letters in keys or len(letters) == len(word) or not letters:
        return keys.get(letters, letters)
    return "".join([keys.get(run, run) for run in map(letters_of, _LETTERS.findall(word))])


def text_key(text: str) -> str:
    return "".join(map(word_key, text.split()))


def key_hashes(written: pa.StringArray, seed: int, key: Callable[[str], str] = word_key) -> Hashes:
    words = Words.split(written)
    keys = columns.strings([key(word.rstrip(" ")) for word in words.vocabulary])
    return columns.hashes(columns.concatenate(keys, words.ids, words.offsets), seed)


@cache
def _keys() -> dict[str, str]:
    entries = (entry.partition("=") for (row,) in lexicon.rows("keys") for entry in row.split())
    return {word: key for word, _, key in entries}
