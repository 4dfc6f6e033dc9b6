import json
from dataclasses import replace

import pyarrow as pa
import pytest

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.schemas.ids import ids_of
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import ROW_SCHEMA, Pair, Span
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

SPAN = {"spoken_start": 0, "spoken_end": 1, "written_start": 0, "written_end": 1, "kind": "plain"}
ROW = {"id": "1", "spoken": "chào", "written": "Chào.", "tags": [1], "spans": [SPAN], "source": None}
# As format version 1 was first written. Every later version must open it.
VERSION_1 = """{
  "format_version": 1, "noiviet_version": "0.1.0", "grammar_fingerprint": "0123456789abcdef",
  "settings": {"seed": 3, "sizes": null, "stand_ins": true, "group_limit": 3, "encoding": "utf-8",
               "text_fields": [], "user_words": null},
  "inputs": [{"name": "news.txt", "bytes": 14, "sha256": "00"}],
  "counts": {"lines": 3, "sentences": 3, "written": 2, "duplicate": 0, "over_group_limit": 0, "unselected": 0,
             "rejected": {"too_short": 1}},
  "splits": {"train": [{"path": "data/train-00000-of-00001.parquet", "rows": 2, "bytes": 1, "sha256": "00"}],
             "validation": [], "test": []},
  "rejected": [], "noisy": {}
}"""


@pytest.fixture
def folder(tmp_path):
    table = pa.Table.from_pylist([ROW, ROW], ROW_SCHEMA)
    shard = Shard.write(table, Location.of(tmp_path), "data/train-00000-of-00001.parquet")
    described = f'"bytes": {shard.bytes}, "sha256": "{shard.sha256}"'
    (tmp_path / "manifest.json").write_text(VERSION_1.replace('"bytes": 1, "sha256": "00"', described))
    return tmp_path


def test_version_1_opens(folder):
    release = Release.open(folder)

    expected = json.loads((folder / "manifest.json").read_text()) | {"templates": [], "origins": []}
    expected["settings"] |= {"style": None, "generate": 0, "templates": None, "keep_near_duplicates": False}
    expected["counts"] |= {"generated": {}, "held_out": {}, "imported": {}, "near_duplicates": None}
    assert json.loads(release.manifest.to_json()) == expected
    assert release.manifest.counts.accounted_for == 3
    assert list(release.pairs("train", limit=1)) == [
        Pair("chào", "Chào.", [1], [Span(0, 1, 0, 1, Kind.PLAIN)])
    ]
    assert [batch.to_pydict() for batch in release.batches("train", ["id"])] == [{"id": ["1", "1"]}]
    assert list(release.pairs("test")) == []


def test_version_1_opens_with_later_fields_and_stays_version_1(folder):
    """`noisy` writes an old manifest again with every field."""
    manifest = Release.open(folder).manifest
    manifest = replace(manifest, settings=replace(manifest.settings, generate=1, templates="00"))
    (folder / "manifest.json").write_text(manifest.to_json())
    assert Release.open(folder).manifest == manifest
    assert manifest.format_version == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version": 1', '"format_version": 9', "format version 9 needs a newer noiviet"),
        ('"rows": 2', '"rows": "2"', "not a noiviet manifest"),
        ('"lines": 3,', "", "not a noiviet manifest"),
        ("}\n}", "", "not a noiviet manifest"),
        ("data/train", "../train", "leaves the release"),
        ("data/train", "/train", "leaves the release"),
    ],
)
def test_a_bad_manifest_is_named(old, new, message, folder):
    (folder / "manifest.json").write_text(VERSION_1.replace(old, new))
    with pytest.raises(NoivietError, match=f"manifest.json: .*{message}"):
        Release.open(folder)


def test_what_is_missing_or_damaged_is_named(folder):
    release, shard = Release.open(folder), folder / "data/train-00000-of-00001.parquet"
    with pytest.raises(NoivietError, match=r"no split 'dev' \(it has train, validation, test\)"):
        release.shards("dev")
    with pytest.raises(NoivietError, match=r"no noisy set 'asr' \(it has none\)"):
        release.noisy_shards("asr")
    shard.write_bytes(shard.read_bytes().replace(b"parquet-cpp", b"parquet-c++"))  # it would still open
    with pytest.raises(NoivietError, match="parquet is damaged"):
        list(release.pairs("train"))
    shard.unlink()
    with pytest.raises(NoivietError, match="parquet is missing"):
        list(release.pairs("train"))
    with pytest.raises(NoivietError, match=r"has no manifest\.json"):
        Release.open(folder / "data")


def test_an_id_is_the_published_xxh3_of_the_text():
    assert ids_of(pa.array([""])).to_pylist() == ["2d06800538d394c2"]
