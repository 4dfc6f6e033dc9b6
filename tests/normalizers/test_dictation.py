from pathlib import Path

import pytest

from noiviet import write

LINES = (Path(__file__).parent / "cases" / "dictation.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("# ")])
def test_running_text(line):
    spoken, _, written = line.partition("\t")
    assert write(spoken) == (written or spoken)
