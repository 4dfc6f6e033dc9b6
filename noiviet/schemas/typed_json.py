"""Parsed JSON back into dataclasses."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

_field_types = cache(get_type_hints)


def load(shape: Any, value: Any) -> Any:
    """Parsed JSON as the annotated type `shape`. Unknown fields are ignored; wrong types raise TypeError."""
    if type(value) is shape:  # most values, in long lists
        return value
    container, items = get_origin(shape), get_args(shape)
    if container is UnionType:
        return None if value is None else load(items[0], value)
    expected: Any = dict if is_dataclass(shape) else (int, float) if shape is float else container or shape
    if not isinstance(value, expected):
        raise TypeError(f"{value!r:.40} is no {shape.__name__}")
    if container is list:
        return [load(items[0], item) for item in value]
    if container is dict:
        return {key: load(items[1], item) for key, item in value.items()}
    if expected is dict:
        hints = _field_types(shape)
        return shape(**{name: load(hints[name], item) for name, item in value.items() if name in hints})
    return value
