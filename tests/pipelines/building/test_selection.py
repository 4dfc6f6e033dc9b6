import hashlib
import random
from collections import Counter

import pytest

from noiviet import NoivietError, build, verify
from noiviet.pipelines.building import buckets, holding_out, running, spills
from noiviet.pipelines.building.job import SLOTS

SIZES = {"train": 700, "validation": 90, "test": 110}


def key(row):
    return "".join(filter(str.isalpha, row["written"].lower()))


def test_with_no_sizes_every_accepted_sentence_is_used(save, news, contents, small_build, tmp_path):
    lines = news(3000)
    file = save(lines)
    release = small_build(file, tmp_path / "out", style="as-written")
    found, counts = contents(release, sources=True), release.manifest.counts

    verify(release.location)
    assert (counts.lines, counts.sentences, counts.unselected) == (3000, 3000, 0)
    assert counts.duplicate == len(lines) - len(set(lines))
    assert len(found.rows) + len(found.rejected) + counts.over_group_limit == len(set(lines))
    assert counts.over_group_limit > 0
    assert max(Counter(map(key, found.rows)).values()) == 3
    assert all(0 <= len(found.splits[it]) - round(len(found.rows) / 100) < 3 for it in ("test", "validation"))
    assert all(row["source"]["line"] == lines.index(row["written"]) + 1 for row in found.rows)
    assert all(row["source"]["line"] == lines.index(row["text"]) + 1 for row in found.rejected)
    assert release.manifest.inputs[0].sha256 == hashlib.sha256(file.read_bytes()).hexdigest()
    assert len(release.shards("train")) > 5


@pytest.mark.parametrize("sizes", [{}, SIZES])
@pytest.mark.slow
def test_rows_do_not_depend_on_order_files_or_steps(sizes, save, news, contents, tmp_path, small_build):
    lines = news(3000)
    whole = build(save(lines), tmp_path / "whole", **sizes)
    random.Random(1).shuffle(lines)
    for at, (start, stop) in enumerate([(0, 5), (5, 2000), (2000, 2010), (2010, 3000)]):
        save(lines[start:stop], f"parts/{at}.txt")
    cut = small_build(tmp_path / "parts", tmp_path / "cut", **sizes)

    assert contents(cut) == contents(whole)
    assert cut.manifest.counts == whole.manifest.counts


def test_sizes_are_exact_and_a_smaller_train_split_is_a_prefix(save, news, contents, small_build, tmp_path):
    file = save(news(3000))
    small = small_build(file, tmp_path / "small", **SIZES)
    large = contents(small_build(file, tmp_path / "large", **SIZES | {"train": 2000}))

    verify(small.location)
    assert {split: small.manifest.rows(split) for split in SIZES} == SIZES
    assert contents(small).splits == large.splits | {"train": large.splits["train"][:700]}


def test_the_rest_of_a_cut_group_is_unselected(save, contents, tmp_path):
    lines = [f"Trường {name} có {count} học sinh." for name in ("cũ", "xa", "lớn") for count in (11, 12, 13)]
    release = build(save(lines), tmp_path / "out", train=2, validation=1, test=2)

    assert len({key(row) for row in contents(release).rows}) == 3
    assert release.manifest.counts.unselected == 4
    assert [row["written"][-12:-10] for row in contents(release).splits["test"]] == ["11", "12"]


def test_a_small_release_verbalizes_little(save, news, small_build, tmp_path, monkeypatch):
    monkeypatch.setattr(holding_out, "SAMPLE_ROWS", 300)
    monkeypatch.setattr(holding_out, "YIELD_ROWS", 100)
    verbalized = []
    verbalize = buckets.verbalize
    monkeypatch.setattr(
        buckets, "verbalize", lambda it, **rest: verbalized.extend(it) or verbalize(it, **rest)
    )
    small_build(save(news(6000)), tmp_path / "out", train=400, validation=50, test=50)

    assert 500 <= len(verbalized) < 1000


@pytest.mark.slow
@pytest.mark.parametrize("sample_rows", [50, 2000])
def test_a_window_that_is_too_narrow_is_widened(
    sample_rows, save, news, contents, small_build, tmp_path, monkeypatch
):
    monkeypatch.setattr(holding_out, "SAMPLE_ROWS", sample_rows)
    monkeypatch.setattr(holding_out, "YIELD_ROWS", 10)
    file = save(news(3000))
    wide = small_build(file, tmp_path / "wide", **SIZES)
    monkeypatch.setattr(running, "_first_window", lambda job, sources: SLOTS // 8)
    filled = []
    fill = buckets._fill
    monkeypatch.setattr(buckets, "_fill", lambda *it: filled.append(it[1].start) or fill(*it))
    narrow = small_build(file, tmp_path / "narrow", **SIZES)

    assert contents(narrow, sources=True) == contents(wide, sources=True)
    assert narrow.manifest.counts == wide.manifest.counts
    assert filled.count(0) == 1


def test_the_seed_changes_the_splits_but_no_id(save, news, contents, tmp_path):
    file = save(news(500))
    first, second = (contents(build(file, tmp_path / str(seed), seed=seed)) for seed in (0, -7))

    assert first.splits["test"] != second.splits["test"]
    assert {(it["id"], it["written"]) for it in first.rows} == {
        (it["id"], it["written"]) for it in second.rows
    }


def test_too_few_sentences_says_how_many_there_are(save, news, small_build, tmp_path):
    file = save(news(1000))
    there_are = small_build(file, tmp_path / "all").manifest.counts.written

    with pytest.raises(NoivietError, match=f"need 5,020 sentences, but .*news.txt gave only {there_are}$"):
        small_build(file, tmp_path / "new" / "out", train=5000, validation=10, test=10)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("count", "rows"), [(1, [1, 0, 0]), (7, [5, 1, 1])])
def test_a_tiny_input_fills_train_first(count, rows, save, tmp_path):
    lines = [f"Hôm nay trời {'rất ' * at}đẹp." for at in range(count)]
    release = build(save(lines), tmp_path / "out")

    verify(release.location)
    assert [release.manifest.rows(split) for split in ("train", "validation", "test")] == rows


def test_a_split_can_be_left_empty(save, news, tmp_path):
    release = build(save(news(100)), tmp_path / "out", train=0, validation=0, test=30)

    verify(release.location)
    assert (release.manifest.counts.written, release.shards("train")) == (30, [])


def test_lost_sentences_fail_the_build(save, news, small_build, tmp_path, monkeypatch):
    read = spills.read
    monkeypatch.setattr(
        spills, "read", lambda *it: spills.SpillRows(read(*it).records[1:], read(*it).text[1:])
    )

    with pytest.raises(NoivietError, match="counts do not add up"):
        small_build(save(news(1000)), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_only_the_start_of_a_huge_group_is_tried(save, contents, small_build, tmp_path, monkeypatch):
    for module in (spills, buckets):
        monkeypatch.setattr(module, "MOST_TRIED", 10)
    lines = [f"Giá vàng hôm nay là {number} đồng." for number in range(100, 999)] * 3
    in_order = small_build(save(lines), tmp_path / "in-order")
    shuffled = small_build(save(random.Random(0).sample(lines, len(lines))), tmp_path / "shuffled")
    counts = in_order.manifest.counts

    assert contents(in_order).written == lines[:3] == contents(shuffled).written
    assert (counts.duplicate, counts.over_group_limit) == (20, len(lines) - 23)
    assert shuffled.manifest.counts == counts
