"""Print a few aligned rows of a release: python examples/show_rows.py DIR"""

import sys
from collections.abc import Iterator
from itertools import islice

from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release

LABELS = ("written", "spoken", "tags", "kind")


def columns(pair: Pair) -> Iterator[tuple[str, str, str, str]]:
    """One for each span, and for each word outside the spans."""
    words, position = pair.spoken.split(), 0
    for span in pair.spans:
        yield from ((word, word, "O", "") for word in words[position : span.spoken_start])
        spoken, written = pair.sides(span)
        tags = " ".join("BI"[at > 0].ljust(len(word)) for at, word in enumerate(spoken.split()))
        yield written, spoken, tags, span.kind
        position = span.spoken_end


def is_worth_showing(pair: Pair) -> bool:
    return len(pair.spoken) < 85 and len({span.kind for span in pair.spans} - {Kind.PLAIN}) > 1


for pair in islice(filter(is_worth_showing, Release.open(sys.argv[1]).pairs("train")), 4):
    print()
    table = [LABELS, *columns(pair)]
    for line in range(len(LABELS)):
        print("  ".join(column[line].ljust(max(map(len, column))) for column in table).rstrip())
