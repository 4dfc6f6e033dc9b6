"""The promises about the manifest, the card, the folder's files and the rejected rows."""

from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

import pyarrow.compute as pc
import yaml

from noiviet.pipelines.verifying.damaged_shards import read_shard
from noiviet.pipelines.verifying.problem import Problem
from noiviet.schemas.manifest import CARD, MANIFEST, MOST_HELD_OUT, MOST_TRIED, REPORT, SPLITS, Manifest
from noiviet.schemas.pair import REJECTED_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import numbered_path


def manifest_faults(manifest: Manifest) -> Iterator[str]:
    if set(manifest.splits) != set(SPLITS):
        yield f"the splits should be {', '.join(SPLITS)}"
        return
    counts, settings = manifest.counts, manifest.settings
    if counts.accounted_for != counts.sentences:
        yield f"the counts add up to {counts.accounted_for:,} sentences, not {counts.sentences:,}"
    if (rows := sum(map(manifest.rows, SPLITS))) != counts.written:
        yield f"it counts {counts.written:,} rows written, but its shards have {rows:,}"
    if counts.unselected and not settings.sizes:
        yield "with no sizes every accepted sentence is used, but some are counted as unselected"
    has_origin = manifest.inputs or settings.templates
    if not manifest.grammar_fingerprint or not has_origin or not all(f.sha256 for f in manifest.inputs):
        yield "it lacks the grammars' fingerprint, or the inputs and their checksums"
    for split, shards in manifest.splits.items():
        rows = manifest.rows(split) - counts.generated.get(split, 0) - counts.imported.get(split, 0)
        if settings.sizes and rows != settings.sizes.get(split):
            yield f"{split} has {rows:,} rows, and {settings.sizes.get(split, 0):,} were asked for"
        # Its last group is never cut, and a merge keeps all that its origins held out.
        if (
            not (settings.sizes or manifest.origins)
            and split != "train"
            and rows >= MOST_HELD_OUT + MOST_TRIED
        ):
            yield f"{split} has {rows:,} rows, but with no sizes it gets at most {MOST_HELD_OUT:,}"
        for number, shard in enumerate(shards):
            if shard.path != (expected := numbered_path(f"data/{split}", number, len(shards))):
                yield f"it lists {shard.path} where {expected} belongs"


def check_folder(release: Release) -> Iterator[Problem]:
    folder = release.location
    if not (folder / REPORT).exists():
        yield Problem(REPORT, "the report is missing")
    listed = {shard.path for shard in release.manifest.all_shards()}
    for file in (file for name in ("data", "rejected", "noisy") for file in (folder / name).files()):
        path = file.relative_to(folder)
        if fnmatchcase(file.name, "[!.]*.parquet") and path not in listed:
            yield Problem(path, "the manifest does not list this file, but readers would load it")


def check_card(release: Release) -> Iterator[Problem]:
    """The text may be edited, so long as each config still leads `datasets` to its own shards alone."""
    manifest, file = release.manifest, release.location / CARD
    if not file.exists():
        yield Problem(CARD, "the dataset card is missing")
        return
    try:
        declared = _declared_files(next(yaml.safe_load_all(file.read_bytes().partition(b"\n---")[0])))
    except (yaml.YAMLError, StopIteration, KeyError, TypeError, ValueError, RecursionError):
        yield Problem(CARD, "its front matter does not declare the configs and their data files")
        return
    expected = {("default", split): shards for split, shards in manifest.splits.items()}
    expected |= {(f"noisy-{name}", "test"): noisy.shards for name, noisy in manifest.noisy.items()}
    for (config, split), shards in expected.items():
        patterns = declared.get((config, split), [])
        if [s for s in manifest.all_shards() if any(fnmatchcase(s.path, p) for p in patterns)] != shards:
            yield Problem(CARD, f"the config {config} does not give {split} its own shards")


def _declared_files(front_matter: Any) -> dict[tuple[str, str], list[str]]:
    return {
        (config["config_name"], files["split"]): [path] if isinstance(path := files["path"], str) else path
        for config in front_matter["configs"]
        for files in config["data_files"]
    }


def check_rejected(release: Release) -> list[Problem]:
    problems: list[Problem] = []
    found: Counter[str] = Counter()
    for shard in release.manifest.rejected:
        for rows in read_shard(release, shard, REJECTED_SCHEMA, problems):
            reasons = pc.value_counts(rows.batch["reason"]).to_pylist()
            found.update({reason["values"]: reason["counts"] for reason in reasons})
    counted = Counter(release.manifest.counts.rejected)
    return problems or [
        Problem(MANIFEST, f"it counts {counted[it]:,} refused as {it!r}, and rejected/ has {found[it]:,}")
        for it in counted | found
        if counted[it] != found[it]
    ]
