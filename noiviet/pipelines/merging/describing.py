"""A merged release's manifest, which claims only what is true of all its origins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from importlib.metadata import version

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.normalizers.style import Style
from noiviet.pipelines.merging.naming import Naming
from noiviet.pipelines.merging.sifting import Fate
from noiviet.pipelines.merging.weaving import Woven
from noiviet.pipelines.runtime.checkpoints import fingerprint
from noiviet.schemas.manifest import (
    INCOMING,
    MANIFEST,
    NEAR_DUPLICATE,
    SPLITS,
    BuildSettings,
    Counts,
    Manifest,
    NearDuplicates,
    OriginRelease,
)
from noiviet.schemas.release import Release


def merged_settings(releases: Sequence[Release], style: Style | None) -> BuildSettings:
    """How each was read and split is in its origin."""
    all_settings = [release.manifest.settings for release in releases]
    return BuildSettings(
        stand_ins=all(it.stand_ins for it in all_settings),
        group_limit=max(it.group_limit for it in all_settings),
        user_words=_joint(it.user_words for it in all_settings),
        style=asdict(style) if style else None,
        templates=_joint(it.templates for it in all_settings),
    )


def merged_manifest(
    releases: Sequence[Release],
    settings: BuildSettings,
    naming: Naming,
    splits: dict[str, Woven],
    rejected: Woven,
    near_duplicates: NearDuplicates,
) -> Manifest:
    counts = replace(_counts(releases, splits, rejected), near_duplicates=near_duplicates)
    return Manifest(
        format_version=counts.format_version,
        noiviet_version=version("noiviet"),
        grammar_fingerprint=_joint(it.manifest.grammar_fingerprint for it in releases) or "",
        settings=replace(settings, generate=sum(counts.generated.values())),
        inputs=naming.inputs,
        templates=naming.templates,
        origins=list(map(_origin, releases)),
        counts=counts,
        splits={split: splits[split].shards for split in SPLITS},
        rejected=rejected.shards,
    )


def _counts(releases: Sequence[Release], splits: dict[str, Woven], rejected: Woven) -> Counts:
    dropped = sum((it.dropped for it in splits.values()), Counter(rejected.dropped))
    generated = {split: splits[split].generated for split in SPLITS}
    imported = {split: splits[split].imported for split in SPLITS}
    read = sum(it.manifest.counts.stored for it in releases)
    counts = Counts(
        lines=read,
        sentences=read,
        written=sum(shard.rows for it in splits.values() for shard in it.shards),
        duplicate=dropped[Fate.DUPLICATE],
        over_group_limit=dropped[Fate.OVER_GROUP_LIMIT],
        unselected=0,
        rejected=dict(rejected.reasons.most_common()),
        generated=generated if any(generated.values()) else {},
        imported=imported if any(imported.values()) else {},
        held_out={
            "sentence": dropped[Fate.HELD_OUT_SENTENCE],
            "template": dropped[Fate.HELD_OUT_TEMPLATE],
            NEAR_DUPLICATE: dropped[Fate.NEAR_DUPLICATE],
        },
    )
    if counts.accounted_for != read:
        raise NoivietError("the releases do not have the rows that they count: run `noiviet verify` on each")
    return counts


def _origin(release: Release) -> OriginRelease:
    manifest = release.manifest
    return OriginRelease(
        name=Location(release.location.address.removesuffix(f"/{INCOMING}")).resolved().name,
        sha256=(release.location / MANIFEST).sha256(),
        noiviet_version=manifest.noiviet_version,
        grammar_fingerprint=manifest.grammar_fingerprint,
        settings=manifest.settings,
        counts=manifest.counts,
        origins=manifest.origins,
    )


def _joint(fingerprints: Iterable[str | None]) -> str | None:
    """The one that they share, or else one of them all."""
    distinct = sorted({it for it in fingerprints if it})
    return fingerprint(distinct) if len(distinct) > 1 else next(iter(distinct), None)
