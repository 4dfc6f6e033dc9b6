from dataclasses import replace

import datasets
import pyarrow.parquet as pq
import pytest

from noiviet import build, noisy, verify
from noiviet.pipelines.release.card import card
from noiviet.schemas.manifest import InputFile
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    return lambda folder, *config: datasets.load_dataset(str(folder), *config, cache_dir=str(tmp_path / "hf"))


def test_datasets_and_plain_pyarrow_read_the_same_splits(release, load):
    noisy(release, simulate=True, name="test")  # a name that the loader would take for part of the test split
    loaded = load(release)
    assert loaded.num_rows == {"train": 20, "validation": 4, "test": 6}
    for split, rows in loaded.items():
        assert rows.to_list() == pq.read_table(list(release.glob(f"data/{split}-*.parquet"))).to_pylist()
    heard = load(release, "noisy-test")["test"]
    assert heard.to_list() == pq.read_table(release / "noisy" / "test").to_pylist()
    assert list(heard["id"]) == list(loaded["test"]["id"])
    labels = datasets.List(datasets.ClassLabel(names=["O", "B", "I"]))
    assert loaded["train"].features["tags"] == heard.features["tags"] == labels


def test_the_bundled_sample_verifies_and_loads_with_its_rejected_rows(tmp_path, load):
    manifest = build(out=tmp_path / "sample").manifest
    assert verify(tmp_path / "sample").rows == sum(load(tmp_path / "sample").num_rows.values())
    assert load(tmp_path / "sample", "rejected").num_rows == {
        "rejected": sum(manifest.counts.rejected.values())
    }


def test_a_split_with_no_rows_is_not_declared(pristine, tmp_path, load):
    build(pristine.parent / "news.txt", tmp_path / "two", train=3, validation=0, test=2)
    assert load(tmp_path / "two").num_rows == {"train": 3, "test": 2}
    assert verify(tmp_path / "two").rows == 5


def test_the_card_says_what_became_of_personal_data_and_whose_the_text_is(pristine):
    manifest = Release.open(pristine).manifest
    assert "replaced by seeded\nstand-ins" in card(manifest)
    assert "rights to the text stay with its publishers" in card(manifest)
    assert "Nothing was replaced" in card(
        replace(manifest, settings=replace(manifest.settings, stand_ins=False))
    )


def test_a_files_name_stays_text(pristine):
    manifest = replace(Release.open(pristine).manifest, inputs=[InputFile("a|<b>\n[c](d).txt", 1, "0")])
    assert r"| a\|\<b\> \[c\](d).txt |" in card(manifest)
