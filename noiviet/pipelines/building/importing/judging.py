"""Turns given pairs into a release's rows, and says why each of the others cannot be one."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa

from noiviet.normalizers.aligning import Link, link
from noiviet.normalizers.aligning.styling import restyled
from noiviet.normalizers.sentences import privacy
from noiviet.normalizers.speaking.refusals import MOST_WORDS, Refusal
from noiviet.pipelines.building.importing import personal
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.verifying.rows import SPLIT_CHECKS, check_rows
from noiviet.schemas.flaws import Mismatch
from noiviet.schemas.ids import ids_of
from noiviet.schemas.manifest import BuildSettings
from noiviet.schemas.pair import REJECTED_SCHEMA, ROW_SCHEMA


def judge(job: BuildJob, given: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The accepted rows, and the refused ones."""
    settings, sources = job.settings, given["source"].combine_chunks()
    sides = zip(given["spoken"].to_pylist(), given["written"].to_pylist(), strict=True)
    linked = link(list(sides), job.user_words)
    reasons: dict[int, str] = {}
    accepted: dict[int, Sequence[Link]] = {}
    for at, links in enumerate(linked):
        if reason := _reason(links):
            reasons[at] = reason
        elif (
            safe := personal.with_stand_ins(links, settings.seed, job.user_words)
            if settings.stand_ins
            else links
        ):
            accepted[at] = safe
        else:
            reasons[at] = Mismatch.PERSONAL_DATA

    places = np.array(list(accepted), np.int64)
    rows = _rows(job, list(accepted.values()), sources.take(places))
    # What `verify` would find, such as a mark inside a word, is refused here.
    faults = (fault for batch in rows.to_batches() for fault in check_rows(batch, SPLIT_CHECKS, "spoken"))
    odd = [int(fault.row) for fault in faults]
    reasons |= dict.fromkeys(places[odd].tolist(), Mismatch.ODD_TOKEN)
    refused = [
        {"text": _shown(linked[at], reason, settings), "reason": reason, "source": sources[at].as_py()}
        for at, reason in sorted(reasons.items())
    ]
    return rows.take(np.delete(np.arange(len(rows)), odd)), pa.Table.from_pylist(refused, REJECTED_SCHEMA)


def _reason(links: Sequence[Link]) -> str | None:
    found = {it.mismatch for it in links}
    if not any(it.spoken for it in links) or not any(it.written for it in links):
        return Mismatch.EMPTY_SIDE
    if sum(len(it.written.split()) for it in links) > MOST_WORDS:
        return Refusal.TOO_LONG
    if not all(word.isalpha() for it in links for word in it.spoken.split()):
        return Mismatch.UNSPOKEN_FORM
    return next((mismatch for mismatch in Mismatch if mismatch in found), None)


def _rows(job: BuildJob, accepted: list[Sequence[Link]], sources: pa.StructArray) -> pa.Table:
    if not accepted:
        return ROW_SCHEMA.empty_table()
    pairs = restyled(accepted, job.style).pairs()
    return pa.table([ids_of(pairs["written"]), *pairs.columns, sources], schema=ROW_SCHEMA)


def _shown(links: Sequence[Link], reason: str, settings: BuildSettings) -> str:
    """The written side, with brackets at what is to blame. The spoken side may spell out anything."""
    text = " ".join(it.written for it in links if it.written)
    if settings.stand_ins:
        if reason == Mismatch.PERSONAL_DATA or personal.spells_out(text):
            return ""
        text = privacy.masked(privacy.with_stand_ins(text, settings.seed))
    words = iter(text.split())
    parts = []
    for is_to_blame, run in groupby(links, lambda it: bool(it.mismatch) and reason != Mismatch.EMPTY_SIDE):
        part = " ".join(next(words) for it in run for _ in it.written.split())
        parts.append(f"[{part}]" if is_to_blame else part)
    return " ".join(filter(None, parts))
