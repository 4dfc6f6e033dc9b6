"""A release's `README.md`: the dataset card, which also tells `datasets` where each split is."""

from noiviet.io.locations import Location
from noiviet.pipelines.release.templating import render
from noiviet.schemas.kinds import Kind
from noiviet.schemas.manifest import CARD, Manifest

# The Hugging Face Hub's size categories, each ten times the one before.
SIZE_CATEGORIES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")


def write_card(folder: Location, manifest: Manifest) -> None:
    (folder / CARD).write_text(card(manifest))


def card(manifest: Manifest) -> str:
    digits = len(str(manifest.counts.written))
    size_category = SIZE_CATEGORIES[min(max(digits - 3, 0), len(SIZE_CATEGORIES) - 1)]
    return render("card.md.jinja", manifest=manifest, size_category=size_category, kinds=list(Kind))
