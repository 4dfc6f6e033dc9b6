"""The choices of writing that speech does not show. Each value is an example of itself."""

import tomllib
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from noiviet.errors import NoivietError
from noiviet.io.texts import lines_of
from noiviet.normalizers.text.characters import tidy


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """How numbers, units and abbreviations are written. The defaults are those of Vietnamese news."""

    time: Literal["8h30", "8:30", "8 giờ 30"] = "8h30"
    date: Literal["2/9/1945", "02/09/1945", "2-9-1945", "2 tháng 9 năm 1945"] = "2/9/1945"
    number: Literal["1.234,5", "1234,5", "1 234,5", "1,234.5"] = "1.234,5"
    large: Literal["2,5 triệu", "2.500.000"] = "2,5 triệu"
    range: Literal["10-20", "10 đến 20"] = "10-20"
    units: Literal["symbols", "words"] = "symbols"
    small_numbers: Literal["words", "digits"] = "words"  # a lone 0-10 with no unit or label
    abbreviations: Literal["common", "none"] = "common"

    def __post_init__(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) not in (values := get_args(field.type)):
                choices = ", ".join(f'"{choice}"' for choice in values)
                raise NoivietError(f"{field.name} cannot be {value!r}; choose from {choices}")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Style":
        """From a TOML file. A key that it leaves out keeps its default."""
        try:
            lines = lines_of(path, Path(path).read_bytes())
        except OSError as error:
            raise NoivietError(f"cannot read the style file {path}: {error.strerror}") from error
        try:
            given = tomllib.loads("\n".join(map(tidy, lines)))
        except (ValueError, RecursionError) as error:
            raise NoivietError(f'{path} is not TOML with lines such as time = "8:30": {error}') from error
        keys = [field.name for field in fields(cls)]
        if unknown := [key for key in given if key not in keys]:
            raise NoivietError(f"{path}: a style has no key {unknown[0]!r}; choose from {', '.join(keys)}")
        try:
            return cls(**given)
        except NoivietError as error:
            raise NoivietError(f"{path}: {error}") from None


DEFAULT = Style()
