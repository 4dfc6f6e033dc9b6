"""Templates to aligned pairs, said by people who talk and do not read aloud."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random

import numpy as np
import pyarrow as pa

from noiviet.normalizers.reading import Speaker
from noiviet.normalizers.restyling import in_style
from noiviet.normalizers.speaking.disfluencies import add_disfluencies, stays_fluent
from noiviet.normalizers.speaking.verbalizer import align
from noiviet.normalizers.style import Style
from noiviet.normalizers.templates.figures import classify_filled
from noiviet.normalizers.templates.filling import draft, fill
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints
from noiviet.normalizers.user_words import UserWords
from noiviet.schemas.pair import Pair

# Each speaker's share of 20 rows.
_SPEAKERS = np.repeat(list(Speaker), [1, 3, 1, 2, 7, 6])


@dataclass(frozen=True, slots=True)
class Generated:
    accepted: Ints  # the templates whose values the grammars could read, which is nearly all
    fluent: pa.StringArray  # each one's text, before any filler or stutter
    pairs: pa.RecordBatch


def generate(
    templates: Sequence[str],
    row_seeds: Sequence[int],
    *,
    seed: int,
    user_words: UserWords,
    stand_ins: bool,
    style: Style | None = None,
) -> Generated:
    """A row for each template, which depends on its own seed and on no other row."""
    drafts = list(map(draft, templates, map(Random, row_seeds)))
    rows = fill(drafts, seed=seed, stand_ins=stand_ins)
    texts = columns.strings([row.text for row in rows])
    batch = classify_filled(rows, texts, user_words)
    pairs = in_style(align(batch, texts, seed, speakers=_SPEAKERS), style).pairs()
    accepted = np.delete(np.arange(len(rows)), list(batch.refused))
    return Generated(accepted, pairs["written"], _with_disfluencies(pairs, seed))


def _with_disfluencies(pairs: pa.RecordBatch, seed: int) -> pa.RecordBatch:
    seeds, spoken = columns.hashes(pairs["written"], seed + 1).tolist(), pairs["spoken"].to_pylist()
    places = np.flatnonzero(~np.fromiter(map(stays_fluent, spoken, map(Random, seeds)), bool))
    rows = [
        asdict(add_disfluencies(Pair.from_row(row), Random(seeds[at])))
        for at, row in zip(places, pairs.take(places).to_pylist(), strict=True)
    ]
    others = pa.RecordBatch.from_pylist(rows, pairs.schema)
    sides = [columns.replace(pairs[name], places, others[name]) for name in pairs.schema.names]
    return pa.RecordBatch.from_arrays(sides, schema=pairs.schema)
