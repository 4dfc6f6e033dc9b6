import json
import shutil
from collections import Counter
from dataclasses import replace

import pyarrow as pa
import pytest
from click.testing import CliRunner

from noiviet import NoivietError, build, merge, noisy, verify
from noiviet.cli.main import noiviet as cli
from noiviet.io.locations import Location
from noiviet.normalizers.sentences.keys import text_key
from noiviet.pipelines.merging import weaving
from noiviet.pipelines.verifying import DamagedReleaseError
from noiviet.schemas.manifest import FILL_ORDER
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

pytestmark = pytest.mark.slow

ANIMALS = ["mèo", "chó", "gà", "vịt", "trâu", "ngựa", "dê", "thỏ", "khỉ", "voi"]
TEMPLATES = [f"Nhà {{name}} nuôi {{number:20-400}} con {animal} nhé." for animal in ANIMALS]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    def made(lines, templates=None, **options):
        folder = tmp_path_factory.mktemp("merging")
        (folder / "news.txt").write_text("\n".join(lines), encoding="utf-8")
        if templates:
            (folder / "mine.txt").write_text("\n".join(templates), encoding="utf-8")
            options |= {"templates": folder / "mine.txt", "generate": 100}
        return build(folder / "news.txt", folder / "release", workers=1, **options)

    return made


@pytest.fixture(scope="module")
def pair(made, news):
    """They share a third of their lines and all their templates, which stand on other lines."""
    lines, sizes = news(600), {"train": 200, "validation": 40, "test": 40}
    return made(lines[:400], TEMPLATES, seed=1, **sizes), made(lines[200:], TEMPLATES[::-1], seed=2, **sizes)


@pytest.fixture(scope="module")
def merged(pair, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weaving, "SHARD_ROWS", 70)
        return merge([it.location for it in pair], tmp_path_factory.mktemp("merged") / "release")


@pytest.fixture
def stored(pytestconfig):
    return pytestconfig.rootpath / "tests/stored/release-1"


def family(row):
    """The template, or else the key."""
    is_generated = row["source"]["file"].startswith("generated:")
    return (
        next(it for it in ANIMALS if f"con {it}" in row["written"])
        if is_generated
        else text_key(row["written"])
    )


def test_each_sentence_and_template_is_only_in_its_most_held_out_split(pair, merged, contents):
    homes, expected = {}, {split: set() for split in FILL_ORDER}
    for split in FILL_ORDER:
        for row in (row for release in pair for row in contents(release, sources=True).splits[split]):
            if homes.setdefault(family(row), split) == split:
                expected[split].add(row["written"])
    counts = merged.manifest.counts
    assert min(counts.duplicate, counts.held_out["sentence"], counts.held_out["template"]) > 0
    assert counts.over_group_limit == 0
    for split, rows in contents(merged).splits.items():
        assert sorted(row["written"] for row in rows) == sorted(expected[split])
    assert counts.accounted_for == sum(it.manifest.counts.stored for it in pair)
    assert verify(merged.location).rows == counts.written


def test_rows_are_unchanged_and_their_sources_name_one_file_each(pair, merged, contents):
    originals = [row for release in pair for row in contents(release).rows]
    assert all(row in originals for row in contents(merged).rows)
    files = [*merged.manifest.inputs, *merged.manifest.templates]
    assert len({it.name for it in files}) == 4
    assert {row["source"]["file"] for row in contents(merged, sources=True).rows} == {it.name for it in files}


def test_the_first_rows_are_a_fair_sample(merged, contents):
    files = [row["source"]["file"] for row in contents(merged, sources=True).splits["train"]]
    first = Counter(files[:100])
    assert all(abs(first[file] - 100 * rows / len(files)) < 5 for file, rows in Counter(files).items())


def test_a_merged_release_merges_again_and_takes_noisy_sets(pair, merged, contents, tmp_path):
    again = merge([merged.location, pair[1].location], tmp_path / "again")
    assert contents(again, sources=True) == contents(merged, sources=True)
    assert [len(it.origins) for it in Release.open(again.location).manifest.origins] == [2, 0]
    noisy(again.location, simulate=True)
    assert verify(again.location).noisy == {"simulated": merged.manifest.rows("test")}
    assert not list((tmp_path / "again").glob("README-*"))


def test_one_folder_twice_gives_its_rows_and_its_noisy_set(stored, contents, tmp_path, caplog):
    twice = merge([stored, stored], tmp_path / "out")
    assert contents(twice, sources=True) == contents(Release.open(stored), sources=True)
    assert twice.manifest.counts.duplicate == 27
    assert verify(twice.location).noisy == {"simulated": 4}
    assert not caplog.messages


def test_styles_are_mixed_only_on_demand_and_an_untrue_noisy_set_is_left_out(pair, stored, tmp_path, caplog):
    with pytest.raises(NoivietError, match=r"is as-written, but .* has the default style"):
        merge([stored, pair[0].location], tmp_path / "out")
    assert not (tmp_path / "out").exists()
    mixed = merge([stored, pair[0].location], tmp_path / "out", mix_styles=True)
    assert mixed.manifest.settings.style is None
    assert verify(mixed.location).noisy == {}
    assert "the noisy set simulated" in caplog.text


def test_real_personal_data_is_owned_up_to_and_a_group_keeps_its_limit(made, tmp_path, caplog):
    lines = [f"Trường này có {number} học sinh giỏi." for number in range(21, 27)]
    inputs = [made(lines[:3]).location, made(lines[3:], keep_personal_data=True).location]
    both = merge(inputs, tmp_path / "out")
    assert (verify(both.location).rows, both.manifest.counts.over_group_limit) == (3, 3)
    assert not both.manifest.settings.stand_ins
    assert "Real personal data is here" in (tmp_path / "out/README.md").read_text("utf-8")
    assert "kept real personal data" in caplog.text


@pytest.mark.parametrize("out", ["in/a", "in/a/data", "in", "link"])
def test_out_cannot_touch_an_input(stored, tmp_path, out):
    shutil.copytree(stored, tmp_path / "in/a")
    (tmp_path / "link").symlink_to(tmp_path / "in/a")
    with pytest.raises(NoivietError, match="overlaps the release"):
        merge([stored, tmp_path / "in/a"], tmp_path / out, overwrite=True)


def test_a_release_is_replaced_only_with_leave_and_only_by_a_whole_one(stored, tmp_path):
    before = merge(stored, tmp_path / "out").manifest
    with pytest.raises(NoivietError, match="already holds a release"):
        merge([stored, stored], tmp_path / "out")
    damaged = shutil.copytree(stored, tmp_path / "damaged")
    (damaged / "data/train-00000-of-00001.parquet").write_bytes(b"PAR1")
    with pytest.raises(NoivietError, match="is damaged"):
        merge([stored, damaged], tmp_path / "out", overwrite=True)
    assert Release.open(tmp_path / "out").manifest == before
    assert verify(tmp_path / "out").rows == 26
    assert not (tmp_path / "out/.noiviet").exists()


def test_releases_can_be_in_a_bucket(stored, bucket, tmp_path):
    merge(stored, f"{bucket}/one")
    assert verify(merge([f"{bucket}/one", stored], f"{bucket}/two").location).rows == 26


def test_the_command_counts_what_it_left_out(stored, tmp_path):
    result = CliRunner().invoke(cli, ["merge", str(stored), str(stored), "--out", str(tmp_path / "out")])
    assert ["duplicate", "27", "50.0%"] in [line.split() for line in result.output.splitlines()]


@pytest.mark.parametrize(
    ("split", "is_generated", "words"),
    [
        ("test", False, "a sentence in two splits"),
        ("validation", True, "a template in two splits"),
        ("train", False, "a duplicate of an earlier row"),
    ],
)
def test_verify_finds_a_row_that_is_out_of_place(merged, contents, tmp_path, split, is_generated, words):
    folder = Location.of(shutil.copytree(merged.location.address, tmp_path / "copy"))
    rows = contents(merged, sources=True).splits[split]
    stray = next(it for it in rows if it["source"]["file"].startswith("generated:") == is_generated)
    *others, last = merged.shards("train")
    table = pa.Table.from_pylist([*merged.whole(last).to_pylist()[:-1], stray], ROW_SCHEMA)
    splits = merged.manifest.splits | {"train": [*others, Shard.write(table, folder, last.path)]}
    (folder / "manifest.json").write_text(replace(merged.manifest, splits=splits).to_json())
    with pytest.raises(DamagedReleaseError) as damage:
        verify(folder)
    first = damage.value.problems[0]
    assert (first.file, first.row) == (last.path, last.rows - 1)
    assert words in first.message


def test_verify_holds_the_manifest_to_its_origins(merged, tmp_path):
    file = shutil.copytree(merged.location.address, tmp_path / "copy") / "manifest.json"
    fields = json.loads(file.read_bytes())
    fields["origins"][0]["settings"] |= {"stand_ins": False, "style": None}
    fields["origins"][0]["counts"]["written"] += 1
    file.write_text(json.dumps(fields))
    with pytest.raises(DamagedReleaseError) as damage:
        verify(file.parent)
    messages = " ".join(it.message for it in damage.value.problems)
    assert all(it in messages for it in ("its origins have", "claims stand-ins", "claims one style"))
