import random
import runpy
from dataclasses import dataclass
from functools import partial

import pyarrow as pa
import pytest

from noiviet import build
from noiviet.io.locations import Location
from noiviet.pipelines.building.inputs import pieces
from noiviet.pipelines.building.inputs.finding import find
from noiviet.pipelines.building.inputs.lines import BLOCK_BYTES
from noiviet.pipelines.building.job import Batching
from noiviet.schemas.manifest import FILL_ORDER, BuildSettings
from noiviet.schemas.pair import REJECTED_SCHEMA, ROW_SCHEMA

WORDS = (  # noqa: SIM905
    "người dân thành phố hòa bình thủy điện trường học bệnh viện công nhân sản xuất lúa gạo đường mới "
    "cầu cảng biển đảo rừng núi được đã sẽ những của với tại về mở rộng phát triển khỏe mạnh"
).split()
ENDINGS = ["", "", " với {} học sinh", " tăng {}%", " vào ngày 2/9", " của UBND tỉnh", " dài {} km"]
SMALL = Batching(
    block_bytes=10_000, batch_bytes=5_000, spill_bytes=25_000, task_bytes=60_000, bucket_rows=300
)


def make_news(count, seed=0):
    """Distinct sentences, but for some repeats, some that share a key, and some that are refused."""
    dice = random.Random(seed)
    lines = []
    while len(lines) < count:
        start = " ".join(dice.choices(WORDS, k=dice.randint(7, 14))).capitalize()
        draw = dice.random()
        if draw < 0.02:
            lines += [f"{start} với {number} học sinh." for number in dice.sample(range(20, 99), 5)]
        elif draw < 0.05:
            lines.append(
                f"The {dice.choice(['cat', 'dog', 'fox'])} saw {dice.randrange(10**4)} of them there."
            )
        elif draw < 0.08:
            lines.append(f"{start} và 北京.")
        elif draw < 0.11 and lines:
            lines.append(dice.choice(lines))
        else:
            lines.append(f"{start}{dice.choice(ENDINGS).format(dice.randint(2, 99))}.")
    return lines[:count]


@dataclass(frozen=True)
class Contents:
    """All that two builds of the same sentences must agree on."""

    splits: dict
    rejected: list

    @classmethod
    def of(cls, release, sources=False):
        def rows(batches, schema):
            table = pa.Table.from_batches(batches, schema)
            return (table if sources else table.drop_columns("source")).to_pylist()

        splits = {split: rows(release.batches(split), ROW_SCHEMA) for split in FILL_ORDER}
        return cls(splits, rows(release.rejected_batches(), REJECTED_SCHEMA))

    @property
    def rows(self):
        return [row for rows in self.splits.values() for row in rows]

    @property
    def written(self):
        return sorted(row["written"] for row in self.rows)


@pytest.fixture(scope="session")
def contents():
    return Contents.of


@pytest.fixture(scope="session")
def news():
    return make_news


@pytest.fixture
def save(tmp_path):
    def save(content, name="news.txt"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else "".join(f"{it}\n" for it in content).encode()
        )
        return file

    return save


@pytest.fixture
def read(tmp_path):
    """Reads a file as a build's first stage does, without the cost of a job."""

    def read(file):
        [source] = find([file], Location.of(tmp_path / "out"))
        return list(pieces.read(pieces.FilePiece(source, 0, source.size), BuildSettings(), BLOCK_BYTES))

    return read


@pytest.fixture(scope="session")
def small_build():
    """`build`, for which a few thousand lines need many blocks, tasks, spills and buckets."""
    return partial(build, batching=SMALL)


@pytest.fixture(scope="session")
def news_file(tmp_path_factory):
    """In small steps, two tasks and three buckets."""
    file = tmp_path_factory.mktemp("news") / "news.txt"
    file.write_text("\n".join(make_news(900)) + "\n", encoding="utf-8")
    return file


@pytest.fixture(scope="session")
def news_release(news_file, small_build):
    return small_build(news_file, news_file.parent / "release", workers=1)


@pytest.fixture(scope="session")
def storage(pytestconfig):
    with runpy.run_path(str(pytestconfig.rootpath / "benchmarks/storage_server.py"))["serving"]() as server:
        yield server


@pytest.fixture
def bucket(storage, monkeypatch, tmp_path):
    """The address of an empty folder in an emulated bucket."""
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", storage.url)
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    return f"gs://bucket/{tmp_path.name}"
