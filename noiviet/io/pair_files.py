"""A user's file of spoken and written pairs."""

from dataclasses import dataclass
from itertools import compress

from noiviet.errors import NoivietError
from noiviet.io.transcripts import Fields, File, has_fields, read_together


@dataclass(frozen=True, slots=True)
class PairFile:
    pairs: list[tuple[str, str]]  # spoken and written
    lines: list[int]
    ids: list[str]  # none, if the file has none


def read_pairs(name: str, content: bytes) -> PairFile:
    files = [
        File(name, content, Fields([side], others=[other]))
        for side, other in (("spoken", "written"), ("written", "spoken"))
    ]
    if files[0].sample and not has_fields(files[0]):
        raise NoivietError(
            f"{name} has no header that names its columns spoken and written, and is not JSON Lines"
        )
    spoken, written = (read_together([file])[0] for file in files)
    pairs = list(zip(spoken.texts, written.texts, strict=True))
    has_words = [any(map(str.isalnum, "".join(pair))) for pair in pairs]
    if not any(has_words):
        raise NoivietError(f"{name} has no pairs")
    ids = spoken.ids if spoken.ids == written.ids else []  # or else one side was taken for ids
    return PairFile(
        list(compress(pairs, has_words)),
        list(compress(spoken.records, has_words)),
        list(compress(ids, has_words)),
    )
