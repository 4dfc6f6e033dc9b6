"""The one style of several releases."""

from collections.abc import Sequence
from typing import Any

from noiviet.errors import NoivietError
from noiviet.normalizers.style import Style
from noiviet.schemas.release import Release


def common_style(releases: Sequence[Release], *, mix_styles: bool = False) -> Style | None:
    """None if they are as written, or are in several styles and may be."""
    first, *others = releases
    if other := next((it for it in others if _style_of(it) != _style_of(first)), None):
        if mix_styles:
            return None
        raise NoivietError(
            f"{_described(first, other)}, but {_described(other, first)}, so the same words would have "
            "several writings: build them with one --style, or pass --mix-styles"
        )
    return _style_of(first)


def _style_of(release: Release) -> Style | None:
    values: dict[str, Any] | None = release.manifest.settings.style
    try:
        return None if values is None else Style(**values)
    except (TypeError, NoivietError):
        raise NoivietError(f"{release.location} has a style that needs a newer noiviet: {values}") from None


def _described(release: Release, other: Release) -> str:
    """By the choices that the other does not share."""
    ours, theirs = release.manifest.settings.style, other.manifest.settings.style
    if ours is None:
        return f"{release.location} is as-written"
    if _style_of(release) == Style() and theirs is None:
        return f"{release.location} has the default style"
    base = Style() if theirs is None else _style_of(other)
    choices = ", ".join(f'{key} = "{value}"' for key, value in ours.items() if value != getattr(base, key))
    return f"{release.location} has the style {choices}"
