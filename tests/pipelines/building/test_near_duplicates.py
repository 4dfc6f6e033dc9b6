import random
from itertools import combinations

import pytest
from rapidfuzz.distance import LCSseq

from noiviet import build, merge, verify
from noiviet.combining import HeldOut
from noiviet.combining.resemblance import search
from noiviet.pipelines.building import holding_out
from noiviet.schemas.manifest import FILL_ORDER, NEAR_DUPLICATE, STOCK_PHRASE, NearDuplicates

SIZES = {"train": 500, "validation": 100, "test": 100}


@pytest.fixture(scope="module")
def copied(news, tmp_path_factory):
    """News of which a third is copied with a few words more."""
    lines = news(900)
    lines += [
        f"{start}, {line[0].lower()}{line[1:]}" for start in ("Xem thêm", "Tin vắn") for line in lines[:250]
    ]
    file = tmp_path_factory.mktemp("copied") / "news.txt"
    file.write_text("\n".join(lines), encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def apart(copied, small_build):
    return small_build(copied, copied.parent / "apart", **SIZES)


@pytest.fixture(scope="module")
def kept(copied):
    return build(copied, copied.parent / "kept", keep_near_duplicates=True, **SIZES)


def words(rows, side):
    return [[word.rstrip(",.") for word in row[side].lower().split()] for row in rows]


def leaked(held, others):
    """The held-out rows with a near-duplicate, by comparing every pair."""
    return {
        at
        for side in ("spoken", "written")
        for theirs in [words(others, side)]
        for at, ours in enumerate(words(held, side))
        if any(5 * LCSseq.similarity(ours, other) >= 4 * len(ours) for other in theirs)
    }


def test_no_held_out_row_has_a_near_duplicate_in_a_later_split(apart, contents):
    splits, counts = contents(apart).splits, apart.manifest.counts

    verify(apart.location)
    assert not any(leaked(splits[held], splits[later]) for held, later in combinations(FILL_ORDER, 2))
    assert {split: len(rows) for split, rows in splits.items()} == SIZES
    assert counts.held_out[NEAR_DUPLICATE] > 50
    assert counts.near_duplicates == NearDuplicates(checked=100, found=0, kept_apart=True)


def test_kept_near_duplicates_are_measured_and_shown(kept, apart, contents):
    splits = contents(kept).splits
    found = len(leaked(splits["test"], splits["validation"] + splits["train"]))

    assert found > 20
    assert kept.manifest.counts.near_duplicates == NearDuplicates(100, found, kept_apart=False)
    assert splits["test"] == contents(apart).splits["test"]
    for page in ("README.md", "report.html"):
        assert f"100 test rows, {found} ({found}.0%)" in (kept.location / page).read_bytes().decode()
        assert "Nearly repeated a held-out row" in (apart.location / page).read_bytes().decode()


def test_what_the_quick_search_misses_is_measured(copied, contents, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MOST_MEETINGS", 0)
    release = build(copied, tmp_path / "out", **SIZES)
    splits = contents(release).splits

    assert release.manifest.counts.near_duplicates.found > 20
    assert release.manifest.counts.near_duplicates.found == len(
        leaked(splits["test"], splits["validation"] + splits["train"])
    )


@pytest.mark.slow
@pytest.mark.parametrize("sizes", [{}, SIZES])
def test_a_sample_of_the_rows_decides_alike_in_any_steps_and_style(
    sizes, copied, save, contents, small_build, tmp_path, monkeypatch
):
    monkeypatch.setattr(holding_out, "SAMPLE_ROWS", 400)
    monkeypatch.setattr(holding_out, "YIELD_ROWS", 100)
    lines = copied.read_text("utf-8").splitlines()
    whole = build(copied, tmp_path / "whole", **sizes)
    shuffled = save(random.Random(0).sample(lines, len(lines)))
    cut = small_build(shuffled, tmp_path / "cut", style="as-written", **sizes)

    assert whole.manifest.counts == cut.manifest.counts
    assert whole.manifest.counts.held_out[NEAR_DUPLICATE]
    for ours, theirs in zip(contents(whole).splits.values(), contents(cut).splits.values(), strict=True):
        assert words(ours, "spoken") == words(theirs, "spoken")


def test_a_stock_phrase_is_passed_over_and_costs_no_other_row(save, news, contents, tmp_path):
    lines = [line.replace(".", ", bà con cho biết.") for line in news(60)]
    phrases = [
        f"Bà con {word} cho biết." for word in ("đều", "cũng", "còn", "vừa", "lại", "đang", "từng", "mới")
    ]
    release = build(save([*lines, *phrases]), tmp_path / "out", train=5, validation=15, test=15)
    splits = contents(release).splits

    assert list(release.manifest.counts.held_out) == [STOCK_PHRASE]
    assert {row["written"] for row in splits["test"] + splits["validation"]}.isdisjoint(phrases)
    assert "Stock phrases" in (release.location / "README.md").read_bytes().decode()


def test_sizes_that_need_the_near_duplicates_are_met_with_a_warning(copied, tmp_path, caplog):
    there_are = build(copied, tmp_path / "all", keep_near_duplicates=True).manifest.counts.written
    counts = build(copied, tmp_path / "out", train=there_are - 220, validation=100, test=100).manifest.counts

    assert (counts.written, counts.held_out, counts.near_duplicates.kept_apart) == (there_are - 20, {}, False)
    assert "to keep them apart, ask for about" in caplog.text


def test_text_that_is_all_alike_loses_nothing_and_gets_a_warning(save, tmp_path, caplog):
    rooms, things = ("ngủ", "khách", "bếp", "tắm", "học"), ("đèn", "quạt", "loa", "rèm", "cửa", "lò")
    lines = [f"Hãy mở cái {thing} ở trong phòng {room} giúp tôi." for room in rooms for thing in things]
    counts = build(save(lines), tmp_path / "out").manifest.counts

    assert (counts.written, counts.near_duplicates) == (30, NearDuplicates(1, 1, kept_apart=False))
    assert "near-duplicates are in several splits" in caplog.text


@pytest.mark.slow
def test_merging_and_training_keep_apart_what_other_releases_hold_out(copied, apart, contents, tmp_path):
    other = build(copied, tmp_path / "other", seed=1, generate=50, **SIZES)
    merged = merge([apart.location, other.location], tmp_path / "merged")
    splits, counts = contents(merged, sources=True).splits, merged.manifest.counts
    real = {
        split: [it for it in rows if it["source"]["file"] == "news.txt"] for split, rows in splits.items()
    }
    held_out = HeldOut.of([apart, other])
    trained = [held_out.filter(rows, "train", it) for it in (apart, other) for rows in it.batches("train")]

    verify(merged.location)
    assert not any(leaked(real[held], real[later]) for held, later in combinations(FILL_ORDER, 2))
    assert counts.held_out[NEAR_DUPLICATE] > 20
    assert (counts.near_duplicates.found, sum(counts.generated.values())) == (0, 50)
    assert not leaked(real["test"], [row for rows in trained for row in rows.to_pylist()])


def test_a_merge_measures_what_a_build_chose_to_keep(kept, tmp_path):
    merged = merge(kept.location, tmp_path / "merged").manifest.counts

    assert merged.written == kept.manifest.counts.written
    assert merged.near_duplicates == kept.manifest.counts.near_duplicates
