"""The stages in order. Pairs are chosen and mixed in as generated rows are, and have a split by their key."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from noiviet.errors import NoivietError
from noiviet.normalizers.sentences.keys import key_hashes
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.building import shards
from noiviet.pipelines.building.generating import drawing, mixing
from noiviet.pipelines.building.generating.adding import input_shards
from noiviet.pipelines.building.generating.choosing import Drawn, usable
from noiviet.pipelines.building.generating.deck import splits_of
from noiviet.pipelines.building.generating.drawing import InputShard, Noted
from noiviet.pipelines.building.importing.given import Given
from noiviet.pipelines.building.importing.judging import judge
from noiviet.pipelines.building.job import BuildJob
from noiviet.pipelines.building.shards import REJECTED, STAGED, Staged
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Each, Gather, Stage
from noiviet.schemas import flaws
from noiviet.schemas.manifest import FILL_ORDER, SPLITS, Counts
from noiviet.schemas.shard import Shard, numbered_path

BEFORE_PAIRS = "before-pairs"  # in the work folder: the shards that the inputs alone would give
HELD_OUT_SHARE = 0.05  # of the keys, for test and again for validation
_NEVER_HELD_OUT = 1 << 63  # the middle of the hashes


@dataclass(frozen=True, slots=True)
class Batch:
    name: str

    def path(self, what: str) -> str:
        return f"pairs/{self.name}-{what}.parquet"


def add_pairs(job: BuildJob, given: Given, inputs: Staged, runner: Runner) -> Staged:
    """Stages the inputs' shards, which are in the work folder, with the pairs among their rows."""
    size = job.batching.bucket_rows // 8
    batches = [Batch(f"pairs-{start}") for start in range(0, len(given.rows), size)]
    for number, batch in enumerate(batches):
        Shard.write(given.rows.slice(number * size, size), job.work.folder, batch.path("given"))
    job.work.forget(STAGED)
    stages: list[Stage] = [
        Each("aligning", partial(_note, job)),
        Gather("choosing pairs", partial(_choose, job, batches, inputs)),
        Each("mixing pairs", partial(mixing.write, job)),
        Gather("counting", partial(shards.conclude, job)),
    ]
    runner.run([*batches, *input_shards(inputs, BEFORE_PAIRS)], stages)
    staged = job.work.require(STAGED, Staged)
    return replace(staged, shards=[*staged.shards, *_stage_rejected(job, batches, inputs)])


def _note(job: BuildJob, task: Batch | InputShard) -> Noted:
    step = partial(_align, job, task) if isinstance(task, Batch) else partial(drawing.note_input, job, task)
    return job.once(task.name, Noted, step)


def _align(job: BuildJob, batch: Batch) -> Noted:
    rows, refused = judge(job, job.read(batch.path("given")))
    Shard.write(rows, job.work.folder, batch.path("rows"))
    Shard.write(refused, job.work.folder, batch.path("refused"))
    seed, written = job.settings.seed, rows["written"].combine_chunks()
    groups = key_hashes(written, seed)
    # Every bare number has the same empty key, so they would all be held out or none.
    groups = np.where(groups == columns.hashes(columns.strings([""]), seed)[0], _NEVER_HELD_OUT, groups)
    hashes = drawing.row_hashes(rows) | {"seed": columns.hashes(written, seed), "group": groups}
    return Noted(batch.path("rows"), drawing.save_hashes(job, batch.name, hashes))


def _choose(job: BuildJob, batches: list[Batch], inputs: Staged, noted: list[Noted]) -> list[mixing.Mixture]:
    files, others = [it for it in noted if not it.split], [it for it in noted if it.split]
    refused = _refused(job, batches, ["reason", "source"])
    if not len((pairs := _in_order(job, files)).numbers):
        raise NoivietError(_none_usable(refused))
    kept = usable(job, pairs, others)
    job.work.save("counts", _counts(job, inputs.counts, pairs, kept, others, refused))
    shards = input_shards(inputs, BEFORE_PAIRS)
    return [
        plan for split in FILL_ORDER for plan in mixing.plan_split(job, split, shards, files, pairs, kept)
    ]


def _in_order(job: BuildJob, files: list[Noted]) -> Drawn:
    """By their own hashes, so that which of two twins stays does not depend on the order of the files."""
    tables = [job.read(it.hashes) for it in files]
    sizes, table = list(map(len, tables)), pa.concat_tables(tables)
    order = np.lexsort([table["spoken"].to_numpy(), table["seed"].to_numpy()])
    hashes = {name: table[name].to_numpy()[order] for name in table.column_names}
    splits = splits_of(hashes.pop("group"), HELD_OUT_SHARE, job.settings)
    return Drawn.placed(hashes | {"fluent": hashes["written"]}, order, splits, sizes, order)


def _counts(
    job: BuildJob, counts: Counts, pairs: Drawn, kept: Ints, others: list[Noted], refused: pa.Table
) -> Counts:
    left_out = np.delete(pairs.hashes["written"], kept)
    is_duplicate = np.isin(left_out, pairs.hashes["written"][kept])
    for shard in others if len(left_out) else ():
        is_duplicate |= np.isin(left_out, job.read(shard.hashes)["written"].to_numpy())
    read, held_out = len(pairs.numbers) + len(refused), int(np.sum(~is_duplicate))
    return replace(
        counts,
        lines=counts.lines + read,
        sentences=counts.sentences + read,
        written=counts.written + len(kept),
        duplicate=counts.duplicate + len(left_out) - held_out,
        rejected=dict((Counter(counts.rejected) + Counter(refused["reason"].to_pylist())).most_common()),
        imported={split: int(np.sum(pairs.splits[kept] == FILL_ORDER.index(split))) for split in SPLITS},
        held_out=counts.held_out | ({"sentence": held_out} if held_out else {}),
    )


def _refused(job: BuildJob, batches: list[Batch], names: list[str]) -> pa.Table:
    return pa.concat_tables([job.read(batch.path("refused")).select(names) for batch in batches])


def _none_usable(refused: pa.Table) -> str:
    [(reason, count)] = Counter(reasons := refused["reason"].to_pylist()).most_common(1)
    source = refused["source"][reasons.index(reason)].as_py()
    return (
        f"all {len(refused):,} pairs were refused, {count:,} of them as {reason}, first in "
        f"{source['file'].partition(':')[2]}, line {source['line']}. {flaws.EXPLANATIONS.get(reason, '')}"
    ).strip()


def _stage_rejected(job: BuildJob, batches: list[Batch], inputs: Staged) -> list[Shard]:
    """The inputs' files, and then one of the refused pairs."""
    earlier, staged = [it for it in inputs.of(REJECTED) if it.rows], []
    refused = _refused(job, batches, ["text", "reason", "source"])
    count = len(earlier) + bool(len(refused) or not earlier)
    for number, shard in enumerate(earlier):
        staged.append(replace(shard, path=numbered_path(REJECTED, number, count)))
        (job.work.folder / BEFORE_PAIRS / shard.path).copy_to(job.staging / staged[-1].path)
    if count > len(earlier):
        staged.append(Shard.write(refused, job.staging, numbered_path(REJECTED, count - 1, count)))
    return staged
