"""What format 2 wrote must open, whole, in every later version."""

import hashlib
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import noiviet
from noiviet.normalizers.sentences import keys
from noiviet.schemas.release import Release

STORED = Path(__file__).parents[1] / "stored"


def sizes(release):
    return [len(list(release.pairs(split))) for split in ("train", "validation", "test")]


def test_a_styled_release_with_generated_rows_opens():
    release = Release.open(STORED / "release-2")
    manifest = release.manifest
    assert (manifest.format_version, sizes(release)) == (2, [22, 4, 5])
    assert noiviet.Style(**manifest.settings.style) == noiviet.Style(time="8:30")
    assert manifest.counts.generated == {"train": 12, "validation": 2, "test": 2}
    assert [(it.name, len(it.keys_by_line())) for it in manifest.templates] == [("generated:calls.txt", 8)]
    first = next(release.noisy_pairs("simulated"))
    assert first.sides(first.spans[-2]) == ("bảy giờ mười lăm", "7:15")
    noiviet.verify(release.location)


def test_a_merged_release_opens():
    release = Release.open(STORED / "release-2-merged")
    manifest = release.manifest
    assert (manifest.format_version, sizes(release)) == (2, [21, 4, 6])
    assert [(it.name, it.settings.seed) for it in manifest.origins] == [("release-2", 0), ("other", 1)]
    assert asdict(manifest.origins[0].counts) == asdict(Release.open(STORED / "release-2").manifest.counts)
    assert manifest.counts.held_out == {"sentence": 4, "template": 0}
    noiviet.verify(release.location)


@pytest.mark.parametrize("name", ["release-2", "release-2-merged"])
def test_a_card_that_nobody_edited_is_not_kept_aside(name, tmp_path):
    release = shutil.copytree(STORED / name, tmp_path / "release")
    noiviet.noisy(release, simulate=True, name="second")
    assert list(release.glob("README-*")) == []


def test_the_key_is_part_of_the_format():
    """With any other table, `verify` would find the rows of existing releases out of order."""
    table = repr(sorted(keys._keys().items()))
    assert hashlib.sha256(table.encode()).hexdigest().startswith("a372c776c81ad555")
    assert keys.text_key("Một PV của TP.HCM mua 5kg gạo.") == "pvcủathồcmmuagạo"
