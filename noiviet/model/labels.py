"""What the encoder says of each word: its tag, and with heads its span's kind, its case and its mark."""

from collections.abc import Callable

from noiviet.schemas.kinds import MARKS, Kind
from noiviet.schemas.pair import Tag

IGNORED = -100
KIND_ROOM = 32  # so that new kinds do not change the network's shape
# Stored models know a kind by its place here, so new ones go last.
KINDS = tuple(
    map(
        Kind,
        [
            "plain",
            "cardinal",
            "ordinal",
            "decimal",
            "percent",
            "date",
            "time",
            "fraction",
            "range",
            "score",
            "money",
            "measure",
            "roman",
            "digits",
            "code",
            "electronic",
            "symbol",
            "abbreviation",
            "foreign",
        ],
    )
)
CASES: tuple[Callable[[str], str], ...] = (str, lambda word: word[:1].upper() + word[1:], str.upper)
ENDINGS = ("", *MARKS)
LABEL_SIZES = (len(Tag), KIND_ROOM, len(CASES), len(ENDINGS))


def kind_of(label: int) -> Kind:
    return KINDS[label] if label < len(KINDS) else Kind.PLAIN


def split_mark(written: str) -> tuple[str, int]:
    """The text without its last mark, and that mark's label."""
    if len(written) > 1 and written[-1] in MARKS:
        return written[:-1], ENDINGS.index(written[-1])
    return written, 0


def case_between(spoken: str, written: str) -> int | None:
    """The label of the case that turns one into the other, if any does."""
    for label, case in enumerate(CASES):
        if case(spoken) == written:
            return label
    return None
