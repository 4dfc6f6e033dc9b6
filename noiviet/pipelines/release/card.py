"""A release's `README.md`: the dataset card, which also tells `datasets` where each split is."""

from collections.abc import Iterable

from noiviet.pipelines.release.templating import render
from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import Manifest

# The Hugging Face Hub's size categories, each ten times the one before.
SIZE_CATEGORIES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")
LICENSE_OF_0_2 = "license: other\nlicense_name: publishers-rights-reserved"


def card(manifest: Manifest, kinds: Iterable[Kind] = Kind) -> str:
    digits = len(str(manifest.counts.written))
    size_category = SIZE_CATEGORIES[min(max(digits - 3, 0), len(SIZE_CATEGORIES) - 1)]
    return render("card.md.jinja", manifest=manifest, size_category=size_category, kinds=list(kinds))


def is_edited(text: bytes, manifest: Manifest) -> bool:
    """Whether this card is not what noiviet wrote: today, or when it knew fewer kinds, or in 0.2.0."""
    ours = card(manifest, [kind for kind in Kind if f"`{kind}`".encode() in text])
    return text not in (ours.encode(), ours.replace("license: unknown", LICENSE_OF_0_2, 1).encode())
