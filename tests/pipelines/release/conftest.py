import shutil
from itertools import product

import pytest

from noiviet import build

PLACES = ["Hà Nội", "Huế", "Cần Thơ", "Nghệ An", "Hòa Bình", "Lào Cai"]
STORIES = [
    "Ngày 2/9, UBND {} chi 1,5 tỷ đồng làm đường.",
    "Người dân {} dùng Facebook để bán 250 tấn cam.",
    "Lúc 8h30, mưa lớn làm ngập 12% diện tích lúa ở {}.",
    "Đại hội XII của {} bầu 15 người vào ban chấp hành.",
    "Trời {} chuyển lạnh, sáng sớm có sương mù.",
]
REFUSED = ["The quick brown fox jumps over the lazy dog.", "Minh Quân"]


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    """A release of 30 rows, which no test may change."""
    folder = tmp_path_factory.mktemp("pristine")
    lines = [story.format(place) for story, place in product(STORIES, PLACES)]
    (folder / "news.txt").write_text("\n".join([*lines, *REFUSED, lines[0]]), encoding="utf-8")
    build(folder / "news.txt", folder / "release", train=20, validation=4, test=6)
    return folder / "release"


@pytest.fixture
def release(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "release")
