"""The group of each line, such as its speaker, from a field of the reference or else of a hypothesis."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from noiviet.errors import NoivietError
from noiviet.io.transcripts.records import first_of

NO_GROUP = "(none)"


class Paired(NamedTuple):
    """Lines that can be scored one against one."""

    ids: list[str]
    texts: list[list[str]]  # of each side, the reference's first
    groups: list[dict[str, str]] | None = None  # each line's, by field


class Grouping(NamedTuple):
    asked: str
    side: int  # the first that has the field, so that every system has the same groups
    field: str  # as that side spells it

    def value(self, record: Mapping[str, Any]) -> str:
        if (value := record.get(self.field)) is None:
            return NO_GROUP
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        printable = text.encode(errors="backslashreplace").decode()
        return " ".join(unicodedata.normalize("NFC", printable).split()) or NO_GROUP


def groupings(
    asked: Sequence[str], sides: Sequence[tuple[str, Iterable[Mapping[str, Any]]]]
) -> list[Grouping]:
    """`sides` has each file's name and its records."""
    if not asked:
        return []
    present = [list(dict.fromkeys(chain.from_iterable(records))) for _, records in sides]
    found = []
    for name in asked:
        spellings = ((side, first_of([name], fields)) for side, fields in enumerate(present))
        if not (grouping := next((Grouping(name, side, it) for side, it in spellings if it), None)):
            files = " or ".join(dict.fromkeys(file for file, _ in sides))
            fields = ", ".join(map(repr, dict.fromkeys(chain.from_iterable(present))))
            raise NoivietError(
                f"no field {name!r} to group by in {files}; the fields are {fields or 'none':.200}"
            )
        found.append(grouping)
    return found
