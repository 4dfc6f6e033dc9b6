import subprocess
import sys

import pyarrow.parquet as pq
import pytest

from noiviet import NoivietError, build, verify
from noiviet.schemas.pair import ROW_SCHEMA


def snapshot(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def noiviet(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "noiviet", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.slow
def test_the_command_builds_the_sample_and_sums_it_up(tmp_path):
    done = noiviet("build", "--runner", "DirectRunner", "--out", tmp_path / "out")
    table = pq.read_table(tmp_path / "out" / "data")

    assert (done.returncode, done.stderr) == (0, "")
    assert table.num_rows > 200 and table.schema.equals(ROW_SCHEMA)
    shown = {line.split()[0]: line.split()[1] for line in done.stdout.splitlines()}
    assert sum(int(shown[split]) for split in ("train", "validation", "test")) == table.num_rows
    names = sorted(file.name for file in (tmp_path / "out").iterdir())
    assert names == ["README.md", "data", "manifest.json", "rejected", "report.html"]


@pytest.mark.slow
def test_a_mistyped_option_is_one_line(tmp_path):
    done = noiviet("build", "--trian", "5", "--out", tmp_path / "out")

    assert (done.returncode, done.stdout, done.stderr) == (1, "", "noiviet: no such option: --trian\n")


@pytest.mark.slow
def test_datasets_loads_the_splits(save, news, contents, small_build, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    release = small_build(save(news(1000)), tmp_path / "out")
    loaded = datasets.load_dataset(str(tmp_path / "out"), cache_dir=str(tmp_path / "cache"))

    assert {split: rows.to_list() for split, rows in loaded.items()} == contents(release, sources=True).splits


def test_no_path_of_the_users_is_published(save, news, contents, tmp_path):
    release = build(save(news(50), "secret-folder/news.txt"), tmp_path / "out")

    assert {row["source"]["file"] for row in contents(release, sources=True).rows} == {"news.txt"}
    for content in snapshot(tmp_path / "out").values():
        assert b"secret-folder" not in content and tmp_path.name.encode() not in content


def test_a_lexicon_is_used_and_recorded(save, contents, tmp_path):
    lexicon = save(["XYZ\txe yêu dấu"], "words.tsv")
    release = build(save(["Công ty XYZ mở cửa."]), tmp_path / "out", lexicon=lexicon)

    assert contents(release).rows[0]["spoken"] == "công ty xe yêu dấu mở cửa"
    assert release.manifest.settings.user_words


@pytest.mark.slow
def test_overwriting_needs_leave_and_removes_only_the_release(save, news, small_build, tmp_path):
    out = tmp_path / "out"
    small_build(save(news(1000)), out)
    for name in ("notes.txt", "data/notes.txt"):
        save(["mine"], f"out/{name}")
    before = snapshot(out)
    with pytest.raises(NoivietError, match="already holds a release: pass --overwrite"):
        small_build(save(news(50)), out)
    with pytest.raises(NoivietError, match="no usable Vietnamese"):
        small_build(save([]), out, overwrite=True)
    assert snapshot(out) == before

    shards = small_build(save(news(50)), out, overwrite=True).manifest.all_shards()
    pages = {"README.md", "manifest.json", "report.html"}
    assert set(snapshot(out)) == {"notes.txt", "data/notes.txt", *pages, *(shard.path for shard in shards)}


@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "data/notes.txt"])
def test_a_folder_with_other_files_needs_leave(name, save, news, tmp_path):
    save(["mine"], f"out/{name}")
    with pytest.raises(NoivietError, match="holds other files"):
        build(save(news(50)), tmp_path / "out")
    assert snapshot(tmp_path / "out") == {name: b"mine\n"}


@pytest.mark.parametrize("name", ["README.md", "manifest.json", "data", "data/train-00000-of-00001.parquet"])
def test_a_users_file_is_never_replaced(name, save, news, tmp_path):
    save(["mine"], f"out/{name}")
    with pytest.raises(NoivietError, match=name):
        build(save(news(50)), tmp_path / "out", overwrite=True)
    assert snapshot(tmp_path / "out") == {name: b"mine\n"}


def test_a_file_that_appears_during_a_build_stays_beside_it(save, news, tmp_path):
    verify(build(save(news(50)), tmp_path / "out", progress=lambda *_: save(b"", "out/.DS_Store")).location)
    assert (tmp_path / "out/.DS_Store").exists()


def test_a_clash_at_publishing_keeps_the_work(save, news, tmp_path, monkeypatch):
    file, out = save(news(50)), tmp_path / "out"
    with pytest.raises(NoivietError, match=r"README\.md is in the way.*to resume"):
        build(file, out, progress=lambda *_: save(["mine"], "out/README.md"))
    (out / "README.md").rename(tmp_path / "mine.md")

    monkeypatch.delattr("noiviet.pipelines.building.inputs.pieces.read")
    verify(build(file, out).location)


def test_overwriting_keeps_an_edited_card(save, news, tmp_path):
    file, out = save(news(50)), tmp_path / "out"
    build(file, out)
    save(["Cite us."], "out/README.md")
    for _ in range(2):
        build(file, out, overwrite=True)
    assert [kept.read_text() for kept in out.glob("README-*.md")] == ["Cite us.\n"]


def test_work_in_an_input_folder_is_not_input(save, news, tmp_path):
    def stop(stage, share):
        if any(tmp_path.glob("corpus/tmp/**/spills/*")):
            raise KeyboardInterrupt

    save(news(50), "corpus/news.txt")
    options = {"inputs": tmp_path / "corpus", "out": tmp_path / "out", "scratch": tmp_path / "corpus/tmp"}
    with pytest.raises(KeyboardInterrupt):
        build(**options, progress=stop)
    assert build(**options).manifest.counts == build(tmp_path / "corpus", tmp_path / "other").manifest.counts


def test_work_can_be_kept_elsewhere(save, news, tmp_path):
    save(["mine"], "scratch/notes.txt")
    seen = []

    def look(stage, share):
        seen.extend(file.relative_to(tmp_path).parts[0] for file in tmp_path.rglob("spills"))

    verify(build(save(news(50)), tmp_path / "out", scratch=tmp_path / "scratch", progress=look).location)
    assert set(seen) == {"scratch"}
    assert [file.name for file in (tmp_path / "scratch").iterdir()] == ["notes.txt"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"train": 5}, "all three"),
        ({"train": 0, "validation": 0, "test": 0}, "all zero"),
        ({"workers": 0}, "at least 1"),
        ({"encoding": "tcvn"}, "unknown encoding 'tcvn'"),
        ({"encoding": "zip"}, "unknown encoding 'zip'"),
        ({"beam_options": ["--runner=DataflowRunner", "--project=p"]}, "needs --region, --temp_location"),
        ({"beam_options": ["--runner=NoSuchRunner"]}, "NoSuchRunner"),
        ({"out": "s3://bucket/out"}, "s3:// is not supported"),
    ],
)
def test_bad_settings_are_refused(settings, message, tmp_path):
    with pytest.raises(NoivietError, match=message):
        build(**{"out": tmp_path / "out"} | settings)
    assert not list(tmp_path.iterdir())
