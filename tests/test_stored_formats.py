"""What earlier versions wrote must open, whole, in this one."""

import shutil
from pathlib import Path

import pytest

import noiviet
from noiviet.schemas.release import Release

STORED = Path(__file__).parent / "stored"


def test_a_release_of_format_1_opens():
    release = Release.open(STORED / "release-1")
    assert release.manifest.format_version == 1
    assert [len(list(release.pairs(split))) for split in ("train", "validation", "test")] == [20, 2, 4]
    first = next(release.pairs("test"))
    assert first.sides(first.spans[-1]) == ("chín", "chín.")
    assert next(release.noisy_pairs("simulated")).spoken.endswith("giữa thán chín")
    noiviet.verify(STORED / "release-1")


@pytest.mark.parametrize("edit", [b"", b"Cite us.\n"])
def test_its_card_is_kept_aside_only_if_it_was_edited(edit, tmp_path):
    release = shutil.copytree(STORED / "release-1", tmp_path / "release")
    (release / "README.md").write_bytes(card := (release / "README.md").read_bytes() + edit)
    noiviet.noisy(release, simulate=True, name="second")
    assert [file.read_bytes() for file in release.glob("README-*")] == ([card] if edit else [])
