"""The stages in order, run until they have given enough rows."""

import logging
from collections import Counter
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from math import ceil

from noiviet.combining.resemblance.sample import SAMPLE_ROWS
from noiviet.errors import NoivietError
from noiviet.io.locations import overlapped
from noiviet.normalizers.speaking import refusals
from noiviet.normalizers.speaking.fingerprint import grammar_fingerprint
from noiviet.normalizers.templates.loading import Template
from noiviet.pipelines.building import buckets, planning, regrouping, scanning, shards
from noiviet.pipelines.building.claims import claims_of
from noiviet.pipelines.building.generating.adding import add_generated
from noiviet.pipelines.building.generating.deck import template_files
from noiviet.pipelines.building.generating.drawing import INPUTS
from noiviet.pipelines.building.importing.adding import BEFORE_PAIRS, add_pairs
from noiviet.pipelines.building.importing.given import Given
from noiviet.pipelines.building.inputs.finding import Source
from noiviet.pipelines.building.inputs.formats import JSON_SUFFIX
from noiviet.pipelines.building.inputs.prose import AS_IS
from noiviet.pipelines.building.job import SLOTS, BuildJob
from noiviet.pipelines.building.selection import Shortfall
from noiviet.pipelines.building.shards import REJECTED, SHORTFALL, STAGED, Staged
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Each, Gather, Stage
from noiviet.schemas.manifest import SPLITS, Counts, InputFile, Manifest
from noiviet.schemas.pair import REJECTED_SCHEMA
from noiviet.schemas.shard import Shard, numbered_path

# News has under 200 bytes a sentence, so plain text is given twice the window that it should need.
BYTES_A_ROW = 400
MARKUP_BYTES_A_ROW = 1200
FEWEST_REFUSED_TO_STOP = 20  # a handful of sentences is a trial, whose summary says enough
NOT_APART = "near-duplicates are in several splits"

log = logging.getLogger(__name__)


def stages(job: BuildJob, tasks: list[scanning.Task]) -> list[Stage]:
    return [
        Each("reading", partial(scanning.scan, job)),
        *regrouping.stages(job, tasks),
        Gather("planning", partial(planning.plan_buckets, job)),
        Each("verbalizing", partial(buckets.fill, job)),
        Gather("selecting", partial(shards.plan_shards, job)),
        Each("writing", partial(shards.write, job)),
        Gather("counting", partial(shards.conclude, job)),
    ]


def stage_release(
    job: BuildJob, sources: list[Source], templates: list[Template], pairs: Given, runner: Runner
) -> Manifest:
    """Puts the release's Parquet files in `job.staging`, and describes them."""
    pairs_job = replace(job, staging=job.work.folder / INPUTS) if templates else job
    inputs_job = replace(job, staging=job.work.folder / BEFORE_PAIRS) if pairs.files else pairs_job
    staged, files = _stage_inputs(inputs_job, sources, runner) if sources else (_no_inputs(inputs_job), [])
    staged = add_pairs(pairs_job, pairs, staged, runner) if pairs.files else staged
    staged = add_generated(job, templates, staged, runner) if templates else staged
    return _manifest(job, [*files, *pairs.files], templates, staged)


def _no_inputs(job: BuildJob) -> Staged:
    none_rejected = Shard.write(REJECTED_SCHEMA.empty_table(), job.staging, numbered_path(REJECTED, 0, 1))
    return Staged(Counts(0, 0, 0, 0, 0, 0, rejected={}), [none_rejected])


def _stage_inputs(job: BuildJob, sources: list[Source], runner: Runner) -> tuple[Staged, list[InputFile]]:
    tasks = scanning.plan_tasks(job, sources)
    job = replace(job, window=_first_window(job, sources))
    while True:
        job.work.forget(SHORTFALL)
        job.work.forget(STAGED)
        runner.run(tasks, stages(job, tasks))
        if not (shortfall := job.work.load(SHORTFALL, Shortfall)):
            break
        job = _topped_up(job, shortfall, sources)
    staged = job.work.require(STAGED, Staged)
    if any(changed := overlapped(Source.has_changed, sources, near=sources[0].location)):
        raise NoivietError(f"{sources[changed.index(True)].location} changed while it was being read")
    if empty := job.catalog().without_vietnamese:
        log.warning("no Vietnamese text in %s", _listed(empty))
    if lacking := job.spare_rows_lacking:
        log.warning("%s: to keep them apart, ask for about %s fewer rows", NOT_APART, f"{lacking:,}")
    elif not claims_of(job).kept_apart and not job.settings.keep_near_duplicates:
        log.warning("%s, since most sentences nearly repeat many others", NOT_APART)
    if not job.as_is:
        _check_mostly_accepted(staged.counts, sources)
    checksums = job.catalog().checksums
    return staged, [InputFile(source.name, source.size, checksums[source.name]) for source in sources]


def _first_window(job: BuildJob, sources: list[Source]) -> int:
    if not job.needed:
        return SLOTS
    rows = sum(
        it.size / (MARKUP_BYTES_A_ROW if JSON_SUFFIX.search(it.name) else BYTES_A_ROW) for it in sources
    )
    return min(
        ceil(SLOTS * (max(job.needed, SAMPLE_ROWS) + 2 * job.batching.bucket_rows) / max(rows, 1)), SLOTS
    )


def _topped_up(job: BuildJob, shortfall: Shortfall, sources: list[Source]) -> BuildJob:
    """The job that should give enough, by the yield that was measured. It reuses the finished buckets."""
    if shortfall.slots == SLOTS or not job.needed:
        rows = shortfall.rows + shortfall.left_out
        if job.needed and shortfall.left_out and rows >= job.needed:  # the sizes come first
            return replace(job, spare_rows_lacking=max(job.needed - shortfall.rows, 1))
        raise NoivietError(_too_few(job, replace(shortfall, rows=rows), sources))
    slots = ceil(1.2 * shortfall.slots * max(max(job.needed, SAMPLE_ROWS) / max(shortfall.rows, 1), 1))
    window = job.window if shortfall.slots < job.window else min(slots, SLOTS)
    return replace(job, window=window, margin=job.margin * 1.2)


def _too_few(job: BuildJob, shortfall: Shortfall, sources: list[Source]) -> str:
    files = _listed([str(source.location) for source in sources])
    if job.needed and shortfall.rows:
        cut = ", and a group cannot span two splits" if shortfall.rows >= job.needed else ""
        return f"the sizes need {job.needed:,} sentences, but {files} gave only {shortfall.rows:,}{cut}"
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in shortfall.rejected.items())
    cause = f"all was rejected ({reasons})" if reasons else "there is no text"
    return f"no usable Vietnamese in {files}: {cause}"


def _check_mostly_accepted(counts: Counts, sources: list[Source]) -> None:
    """What slips through from text that is mostly refused is seldom right."""
    refused = Counter({reason: n for reason, n in counts.rejected.items() if reason in refusals.EXPLANATIONS})
    accepted = counts.written + counts.over_group_limit + sum(counts.held_out.values())
    if refused.total() > accepted and refused.total() >= FEWEST_REFUSED_TO_STOP:
        [(reason, _)] = refused.most_common(1)
        raise NoivietError(
            f"{refused.total():,} of {refused.total() + accepted:,} sentences in "
            f"{_listed([str(source.location) for source in sources])} were refused, most often as {reason}. "
            f"{refusals.EXPLANATIONS[reason]} Mend or filter the input; to keep the few others, {AS_IS}"
        )


def _manifest(job: BuildJob, inputs: list[InputFile], templates: list[Template], staged: Staged) -> Manifest:
    counts = staged.counts
    manifest = Manifest(
        format_version=counts.format_version,
        noiviet_version=version("noiviet"),
        grammar_fingerprint=grammar_fingerprint(),
        settings=job.settings,
        inputs=inputs,
        templates=template_files(templates),
        counts=counts,
        splits={split: staged.of(f"data/{split}") for split in SPLITS},
        rejected=staged.of(REJECTED),
    )
    stored = sum(shard.rows for shard in staged.shards)
    if counts.accounted_for != counts.sentences or stored != counts.written + counts.refused:
        raise NoivietError(f"the counts do not add up, so nothing was published: {stored:,} rows, {counts}")
    return manifest


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more files" if len(names) > 3 else "")
