"""Counts the names in a training split, for the table of a system that chooses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noiviet.model.choosing.names import NAME_KINDS, Name
from noiviet.normalizers.text import columns, lexicon
from noiviet.schemas.kinds import MARKS, SENTENCE_ENDS

COLUMNS = ("spoken", "written", "spans", "source")
ARTICLE_LINES = 200  # a corpus of one sentence a line does not say where its articles end


class _Mention(NamedTuple):
    spoken: str
    written: str
    before: str  # the written word before it, if there is one
    file: str
    line: int


def count_names(batches: Iterable[pa.RecordBatch], fewest_articles: int) -> Counter[Name]:
    """How often each name was said in each way. A recognizer may also spell it, in lower case."""
    counts: Counter[Name] = Counter()
    articles: dict[str, set[tuple[str, int]]] = defaultdict(set)
    fillers = lexicon.word_list("fillers")
    for batch in batches:
        for spoken, written, before, file, line in _mentions(batch):
            written = written.rstrip(MARKS)
            if "@" in written or (" " in written and written.partition(" ")[0].lower() in fillers):
                continue
            lower = written.lower()
            if not lower.isascii() and lower.replace("-", "") == spoken.replace(" ", ""):
                continue  # `ôtô` is only another way to write `ô tô`
            if len(articles[lower]) < fewest_articles:
                articles[lower].add((file, line // ARTICLE_LINES))
            # A capital that opens a sentence says nothing of the name.
            weight = 0 if written.istitle() and (not before or before.endswith(SENTENCE_ENDS)) else 1
            counts[Name(spoken, written)] += weight
            if spoken != lower and " " not in lower:
                counts[Name(lower, written)] += weight
    is_common = {lower for lower, places in articles.items() if len(places) >= fewest_articles}
    return Counter({name: 1 + count for name, count in counts.items() if name.written.lower() in is_common})


def _mentions(batch: pa.RecordBatch) -> Iterator[_Mention]:
    spans = batch["spans"].flatten()
    is_name = pc.is_in(spans.field("kind"), pa.array(list(NAME_KINDS)))
    rows = np.asarray(pc.list_parent_indices(batch["spans"]).filter(is_name))
    spoken_start, spoken_end, start, end = map(np.asarray, spans.filter(is_name).flatten()[:4])
    spoken, written = (pc.split_pattern(batch[side], " ") for side in ("spoken", "written"))
    fields = (
        _phrases(spoken, rows, spoken_start, spoken_end),
        _phrases(written, rows, start, end),
        _phrases(written, rows, np.maximum(start - 1, 0), start),
        *batch["source"].take(rows).flatten(),
    )
    return map(_Mention, *(field.to_pylist() for field in fields))


def _phrases(words: pa.ListArray, rows: columns.Ints, starts: columns.Ints, ends: columns.Ints) -> pa.Array:
    places = columns.positions_in(np.asarray(words.offsets)[rows] + starts, ends - starts)
    return pc.binary_join(
        pa.ListArray.from_arrays(columns.offsets_of(ends - starts), words.values.take(places)), " "
    )
