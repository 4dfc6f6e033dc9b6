from collections import Counter
from dataclasses import replace

import pyarrow as pa
import pytest

from noiviet import build, verify
from noiviet.errors import NoivietError
from noiviet.pipelines.building.generating import drawing
from noiviet.pipelines.building.job import Batching
from noiviet.pipelines.verifying.added import check_added
from noiviet.schemas.manifest import SPLITS
from noiviet.schemas.pair import ROW_SCHEMA
from noiviet.schemas.shard import Shard

THINGS = ["thẻ", "ví", "vé", "đơn", "phòng", "xe", "quà", "sổ", "tủ", "cửa"]
TEMPLATES = [
    *(f"Mã {thing} của {{anh|chị}} là {{otp}}." for thing in THINGS),
    "Dạ vâng ạ",
    "{Chào|Cảm ơn} bác.",
]
SMALL = Batching(bucket_rows=300)


@pytest.fixture
def templates(save):
    return save(TEMPLATES, "mine.txt")


def rows_of(release):
    return {split: [row for it in release.batches(split) for row in it.to_pylist()] for split in SPLITS}


def is_generated(row):
    return row["source"]["file"] == "generated:mine.txt"


def test_with_no_input_there_are_only_generated_rows(templates, tmp_path):
    release = build(out=tmp_path / "out", generate=1000, templates=templates)
    splits = rows_of(release)
    rows = [row for split in SPLITS for row in splits[split]]
    assert len({row["written"] for row in rows}) == len(rows) == 1000 and all(map(is_generated, rows))
    assert release.manifest.counts.generated == {split: len(splits[split]) for split in SPLITS}
    lines = [{row["source"]["line"] for row in splits[split]} for split in SPLITS]
    assert all(lines) and sum(map(len, lines)) == len(set.union(*lines)) == len(TEMPLATES)
    turns = Counter(row["source"]["line"] for row in rows)
    assert (turns.pop(11), turns.pop(12)) == (1, 2) and set(turns.values()) == {99, 100}
    assert verify(release.location).rows == 1000
    assert "1,000 of the rows were generated" in (tmp_path / "out/README.md").read_text("utf-8")
    assert "Of those, generated" in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.slow
def test_generated_rows_are_spread_among_the_inputs_own(save, news, templates, tmp_path):
    file, sizes = save(news(1500)), {"train": 900, "validation": 0, "test": 100}
    alone = rows_of(build(file, tmp_path / "alone", **sizes))
    release = build(file, tmp_path / "mixed", **sizes, generate=600, templates=templates, batching=SMALL)
    mixed = rows_of(release)
    assert {split: [row for row in rows if not is_generated(row)] for split, rows in mixed.items()} == alone
    assert sum(map(len, mixed.values())) == 1600 and not mixed["validation"]
    share = release.manifest.counts.generated["train"] / len(mixed["train"])
    for start in range(0, 1000, 50):
        assert sum(map(is_generated, mixed["train"][start : start + 50])) == pytest.approx(50 * share, abs=2)
    verify(release.location)


@pytest.mark.slow
def test_rows_depend_on_the_seed_and_not_on_the_workers(templates, tmp_path):
    def rows(name, **options):
        return rows_of(build(out=tmp_path / name, generate=500, templates=templates, **options))

    assert rows("one") == rows("two", workers=2, batching=SMALL) != rows("other", seed=1)


def test_no_sentence_is_in_two_splits(save, tmp_path):
    """Each template can give every sentence, and the input has some of them."""
    words = "cho tôi mua thêm bốn năm cái loại".split()  # noqa: SIM905
    lines = [
        " ".join([*words[:at], f"{{{word}|{word}}}", *words[at + 1 :], "{number:20-119}"])
        for at, word in enumerate(words)
    ]
    mine = save(lines, "mine.txt")
    file = save([f"{' '.join(words).capitalize()} {number}." for number in range(20, 23)])
    release = build(file, tmp_path / "out", generate=10, templates=mine)
    assert [split for split, rows in rows_of(release).items() if rows] == ["train"]
    assert len({row["written"] for row in rows_of(release)["train"]}) == 13
    verify(release.location)


@pytest.mark.slow
def test_a_few_templates_all_go_to_train_and_can_give_their_last_row(save, tmp_path):
    few = save(["Cho tôi {number:11-70} cái.", "Dạ vâng."], "mine.txt")
    assert build(out=tmp_path / "all", generate=61, templates=few).manifest.rows("train") == 61
    for wanted in (62, 1_000_000):
        with pytest.raises(NoivietError, match="the templates gave only 61"):
            build(out=tmp_path / "more", generate=wanted, templates=few)


def test_a_stopped_build_draws_nothing_twice(templates, tmp_path, monkeypatch):
    draw, names = drawing._draw, []

    def interrupted_once(job, deck, task):
        names.append(task.name)
        if len(names) == 3:
            raise KeyboardInterrupt
        return draw(job, deck, task)

    monkeypatch.setattr(drawing, "_draw", interrupted_once)
    options = {"out": tmp_path / "out", "generate": 400, "templates": templates, "batching": SMALL}
    with pytest.raises(KeyboardInterrupt):
        build(**options)
    assert build(**options).manifest.counts.written == 400
    assert len(names) == len(set(names)) + 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"templates": "mine.txt"}, "--templates needs --generate"),
        ({"generate": 0}, "at least 1"),
        ({"generate": 10**9}, "at most"),
        ({"generate": 5, "templates": "missing.txt"}, "missing.txt does not exist"),
        ({"generate": 5, "train": 3, "validation": 1, "test": 1}, "give INPUT or no sizes"),
    ],
)
def test_a_mistake_is_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(NoivietError, match=message):
        build(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("source", "a template in two splits"),
        ("written", "same written side"),
        ("spoken", "same spoken side"),
    ],
)
def test_verify_finds_what_test_shares_with_train(templates, tmp_path, column, message):
    release = build(out=tmp_path / "out", generate=50, templates=templates)
    rows = rows_of(release)
    rows["test"][0][column] = rows["train"][0][column]
    [test] = release.shards("test")
    changed = Shard.write(pa.Table.from_pylist(rows["test"], ROW_SCHEMA), release.location, test.path)
    manifest = replace(release.manifest, splits=release.manifest.splits | {"test": [changed]})
    problems = list(check_added(replace(release, manifest=manifest)))
    assert problems and all(message in problem.message for problem in problems)
