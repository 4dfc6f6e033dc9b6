"""A release's `README.md`: the dataset card, which also tells `datasets` where each split is."""

import hashlib
import logging
from collections.abc import Iterable

from noiviet.io.locations import Location
from noiviet.pipelines.release.features import dataset_info
from noiviet.pipelines.release.templating import render
from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import CARD, Manifest
from noiviet.schemas.release import Release

# The Hugging Face Hub's size categories, each ten times the one before.
SIZE_CATEGORIES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")
LICENSE_OF_0_2 = "license: other\nlicense_name: publishers-rights-reserved"


def card(manifest: Manifest, kinds: Iterable[Kind] = Kind) -> str:
    digits = len(str(manifest.counts.written))
    size_category = SIZE_CATEGORIES[min(max(digits - 3, 0), len(SIZE_CATEGORIES) - 1)]
    return render(
        "card.md.jinja",
        manifest=manifest,
        size_category=size_category,
        kinds=list(kinds),
        dataset_info=dataset_info(manifest),
    )


def keep_edited_card(release: Release) -> Location | None:
    """Copies a card that is about to be replaced, if the user has edited it."""
    file = release.location / CARD
    if not file.exists() or not _is_edited(text := file.read_bytes(), release.manifest):
        return None
    kept = release.location / f"README-{hashlib.sha256(text).hexdigest()[:8]}.md"
    kept.write_bytes(text)
    logging.getLogger(__name__).warning("%s had been edited, so it was kept as %s", CARD, kept.name)
    return kept


def _is_edited(text: bytes, manifest: Manifest) -> bool:
    """Whether this card is not what noiviet wrote: today, or with fewer kinds, or in an earlier version."""
    ours = card(manifest, [kind for kind in Kind if f"`{kind}`".encode() in text])
    of_0_3 = ours.replace(dataset_info(manifest), "", 1)
    of_0_2 = of_0_3.replace("license: unknown", LICENSE_OF_0_2, 1)
    return text not in (ours.encode(), of_0_3.encode(), of_0_2.encode())
