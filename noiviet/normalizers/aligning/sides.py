"""Each side of a user's pair, cleaned as a release has it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from noiviet.normalizers.sentences.splitting import Cut
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.characters import fold, place_tones, tidy
from noiviet.normalizers.text.figures import CURRENCY_SIGNS

_SIGNS = f"%‰&+@°{CURRENCY_SIGNS}\ufffd"  # no punctuation: to drop one would change what was said
_HEARD = re.compile(rf"[^\W_]+|[{_SIGNS}]")
_HEARD_FIGURE = re.compile(rf"(?:-(?=\d))?[\w{_SIGNS}](?:.*[\w{_SIGNS}])?")
_LAST_MARK = re.compile(r"""(?:(?P<end>[.?!…。])|(?P<comma>,))[\s"'”’»)\]]*$""")


def spoken_words(text: str) -> list[str]:
    """In lower case and without marks, as a recognizer gives them. Digits stay."""
    return [word for part in tidy(text).split() for word in _heard(part)]


@lru_cache(maxsize=1 << 16)
def _heard(part: str) -> list[str]:
    text = place_tones(fold(part).lower())
    return (_HEARD_FIGURE if any(map(str.isdigit, text)) else _HEARD).findall(text)


def written_sides(texts: Sequence[str]) -> list[str]:
    """Cleaned as news is. But each stays whole, and gets no last period that it did not have."""
    lines = list(map(tidy, texts))
    cut = Cut(columns.strings(lines))
    sentences: list[list[str]] = [[] for _ in lines]
    for line, sentence in zip(cut.line.tolist(), cut.text().to_pylist(), strict=True):
        sentences[line].append(sentence)
    return [_ended_as(line, " ".join(own)) for line, own in zip(lines, sentences, strict=True)]


def _ended_as(given: str, cleaned: str) -> str:
    last = _LAST_MARK.search(given[-20:])
    if not cleaned.endswith(".") or (last and last["end"]):
        return cleaned
    return cleaned[:-1] + ("," if last else "")
