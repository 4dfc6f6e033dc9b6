"""`write`, by the rules. Only a word list or dropped fillers need the engine, which is slower to load."""

from collections.abc import Iterable
from typing import Any, overload

from noiviet.model import RULES, load
from noiviet.normalizers import writing
from noiviet.normalizers.style import DEFAULT, Style


@overload
def write(text: str, *, style: Style = ..., **settings: Any) -> str: ...
@overload
def write(text: Iterable[str], *, style: Style = ..., **settings: Any) -> list[str]: ...
def write(text: str | Iterable[str], *, style: Style = DEFAULT, **settings: Any) -> str | list[str]:
    """Write a spoken text, or each of many, by default in the style of Vietnamese news.

    `settings` are `words`, a word list or its path, and `fillers="drop"`.

    >>> write("giá tăng ba phẩy năm phần trăm")
    'giá tăng 3,5%'
    """
    return load(RULES).write(text, style=style, **settings) if settings else writing.write(text, style=style)
