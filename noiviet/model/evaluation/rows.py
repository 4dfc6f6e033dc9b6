"""The rows to score: a release's, or a user's own pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from noiviet.errors import NoivietError
from noiviet.io.clips import clip_id
from noiviet.io.locations import Location
from noiviet.io.pair_files import PairFile, read_pairs
from noiviet.normalizers.style import Style
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release

if TYPE_CHECKING:
    from noiviet.normalizers.aligning.aligner import Spans


@dataclass(frozen=True, slots=True)
class PairFigures:
    spans: str  # "styled" or "as-written"
    mismatched: list[str]  # the ids of the pairs whose sides do not say the same. They are scored too.


@dataclass(frozen=True, slots=True)
class Rows:
    name: str
    ids: list[str]
    pairs: list[Pair]
    found: PairFigures | None = None  # if their spans were found by alignment

    def as_references_are(self, outputs: list[str]) -> list[str]:
        """A user's references were cleaned, so a system that writes their quotes too must not pay for it."""
        if not self.found:
            return outputs
        from noiviet.normalizers.aligning.sides import written_sides

        return written_sides(outputs)


def read_rows(release: Release, split: str, noisy: str | None, limit: int | None) -> Rows:
    if noisy and split != "test":
        raise NoivietError(f"a noisy set is made from the test split, not from {split}")
    name = f"noisy/{noisy}" if noisy else split
    pairs = list(release.noisy_pairs(noisy, limit) if noisy else release.pairs(split, limit))
    if not pairs:
        raise NoivietError(f"{release.location} has no rows in {name}")
    batches = release.noisy_batches(noisy, ["id"]) if noisy else release.batches(split, ["id"])
    ids = (row_id for batch in batches for row_id in batch["id"].to_pylist())
    return Rows(name, list(islice(ids, len(pairs))), pairs)


def aligned_rows(
    given: Location | Sequence[tuple[str, str]], limit: int | None, style: Style, spans: "Spans"
) -> Rows:
    from noiviet.normalizers.aligning import align

    if isinstance(given, Location):
        name, file = str(given), read_pairs(str(given), given.read_bytes())
    else:
        name, file = "the pairs", _listed(given)
    are_distinct = len(set(map(clip_id, file.ids)) - {""}) == len(file.pairs)
    ids = (file.ids if are_distinct else [f"line{line}" for line in file.lines])[:limit]
    aligned = align(file.pairs[:limit], style=style, spans=spans)
    return Rows(name, ids, aligned.pairs, PairFigures(aligned.spans, [ids[at] for at in aligned.mismatched]))


def _listed(given: Sequence[tuple[str, str]]) -> PairFile:
    pairs = list(given)
    for number, pair in enumerate(pairs, 1):
        if not isinstance(pair, tuple | list) or [isinstance(side, str) for side in pair] != [True, True]:
            raise NoivietError(f"pair {number} is not a spoken and a written string: {pair!r:.60}")
    if not pairs:
        raise NoivietError("there are no pairs")
    return PairFile(pairs, list(range(1, len(pairs) + 1)), [])
