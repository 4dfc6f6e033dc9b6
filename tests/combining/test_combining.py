import pickle
import re
from dataclasses import asdict, replace

import pyarrow as pa
import pytest

from noiviet import NoivietError, Style
from noiviet.combining import HeldOut, common_style
from noiviet.io.locations import Location
from noiviet.schemas.manifest import SPLITS, BuildSettings, Counts, Manifest, TemplateFile
from noiviet.schemas.pair import SOURCE
from noiviet.schemas.release import Release
from noiviet.schemas.shard import Shard

SCHEMA = pa.schema([("spoken", pa.string()), ("written", pa.string()), ("source", SOURCE)])


def row(written, spoken=None, file="news.txt", line=1):
    return {"spoken": spoken or written.lower(), "written": written, "source": {"file": file, "line": line}}


def table(*rows):
    return pa.Table.from_pylist(list(rows), SCHEMA)


@pytest.fixture
def release(tmp_path):
    def release(name, style=None, templates=(), **rows):
        folder = Location.of(tmp_path / name)
        manifest = Manifest(
            noiviet_version="1",
            grammar_fingerprint="1",
            settings=BuildSettings(style=style and asdict(style)),
            inputs=[],
            templates=list(templates),
            counts=Counts(0, 0, 0, 0, 0, 0, {}),
            splits={it: [Shard.write(table(*rows[it]), folder, it)] if it in rows else [] for it in SPLITS},
            rejected=[],
        )
        return Release(folder, manifest)

    return release


def test_a_row_leaves_every_split_that_is_less_held_out(release):
    tested, validated, other = row("Mèo thích ngủ."), row("Chó thích chạy."), row("Gà thích gáy.")
    held_out = HeldOut.of([release("a", test=[tested]), release("b", validation=[validated])])
    held_out, rows = pickle.loads(pickle.dumps(held_out)), table(tested, validated, other)
    assert held_out.filter(rows, "test").to_pylist() == [tested, validated, other]
    assert held_out.filter(rows, "validation").to_pylist() == [validated, other]
    assert held_out.filter(rows.to_batches()[0], "train").to_pylist() == [other]
    assert held_out.filter(pa.concat_tables([rows, rows])[1:], "train").to_pylist() == [other, other]
    assert not len(held_out.filter(rows[:0], "train"))


@pytest.mark.parametrize(
    ("held", "twin"),
    [
        (row("Mèo ngủ lúc 8h30."), row("Mèo ngủ lúc 9 giờ 15!")),
        (row("UBND xã họp."), row("Ủy ban nhân dân xã họp.")),
        (row("Gửi thư cho lan@gmail.com nhé."), row("Gửi thư cho tuan@gmail.com nhé.")),
        (row("Mèo thích Wi-Fi.", "mèo thích oai phai"), row("Mèo thích oai phai.", "mèo thích oai phai")),
    ],
)
def test_near_copies_leave_too(release, held, twin):
    held_out = HeldOut.of([release("a", test=[held]), release("b")])
    assert not len(held_out.filter(table(twin), "train"))


def test_a_template_is_known_by_its_key_wherever_it_stands(release):
    name = "generated:mine.txt"
    first = TemplateFile(name, "1:00000000000a 2:00000000000b")
    second = TemplateFile(name, "1:00000000000c 5:00000000000a")
    a, b = release("a", None, [first], test=[row("Chào Lan.", file=name)]), release("b", None, [second])
    rows = [row("Mèo ngủ.", file=name), row("Chào Huệ.", file=name, line=5), row("Gà gáy.", line=5)]
    held_out = HeldOut.of([a, b])
    assert held_out.filter(table(*rows), "train", b).to_pylist() == [rows[0], rows[2]]
    assert held_out.filter(table(*rows), "train").to_pylist() == [rows[2]]


def test_one_release_is_neither_read_nor_filtered(release):
    gone = replace(release("a", test=[row("Mèo ngủ.")]), location=Location.of("no such folder"))
    rows = pa.table({"id": ["1"]})
    assert HeldOut.of([gone]).filter(rows, "train") is rows


@pytest.mark.parametrize("style", [None, Style(), Style(time="8:30")])
def test_releases_in_one_style_have_it_in_common(release, style):
    assert common_style([release("a", style), release("b", style)]) == style


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (Style(), None, "a has the default style, but b is as-written,"),
        (None, Style(units="words"), 'a is as-written, but b has the style units = "words",'),
        (Style(), Style(time="8:30"), 'a has the style time = "8h30", but b has the style time = "8:30",'),
    ],
)
def test_other_styles_are_named_and_refused(release, one, other, words):
    releases = [
        replace(release(it, style), location=Location(it)) for it, style in (("a", one), ("b", other))
    ]
    with pytest.raises(NoivietError, match=re.escape(words)):
        common_style(releases)
    assert common_style(releases, mix_styles=True) is None
