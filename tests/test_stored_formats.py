"""What earlier versions wrote must open, whole, in this one."""

from pathlib import Path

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
