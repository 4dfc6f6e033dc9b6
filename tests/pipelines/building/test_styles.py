from dataclasses import asdict

import pytest

from noiviet import NoivietError, Style, build, verify

pytestmark = pytest.mark.slow

OWN = Style(time="8:30", date="02/09/1945", number="1,234.5", units="words", abbreviations="none")
# Each story is told in two ways that a style writes alike, and with another number.
STORIES = [
    "Anh {}, SN 1990, đến lúc 7g15 ngày 2-9-2020.",
    "Anh {}, sinh năm 1990, đến lúc 7h15 ngày 2/9/2020.",
    "Anh {}, sinh năm 1985, đến lúc 9:45 ngày 3/9/2020.",
    "Chị {} nói với PV rằng đã chạy 12.5km.",
    "Chị {} nói với phóng viên rằng đã chạy 12,5 km.",
    "Chị {} nói với PV rằng đã chạy 1.500 m.",
]
TOLD = [story.format(name) for story in STORIES for name in ("Nam", "Hùng", "Lan", "Thảo", "Bình", "Phúc")]


@pytest.fixture(scope="module")
def releases(tmp_path_factory, news):
    folder = tmp_path_factory.mktemp("styles")
    (folder / "news.txt").write_text("\n".join([*news(100), *TOLD]), encoding="utf-8")
    (folder / "own.toml").write_text("".join(f'{key} = "{it}"\n' for key, it in asdict(OWN).items()), "utf-8")
    styles = {"default": {}, "own": {"style": folder / "own.toml"}, "as-written": {"style": "as-written"}}
    sizes = {"train": 40, "validation": 25, "test": 25}
    return {name: build(folder / "news.txt", folder / name, **sizes, **it) for name, it in styles.items()}


def test_every_style_has_the_same_sentences_in_the_same_splits_said_alike(releases, contents):
    default, *others = (
        {split: [(row["source"], row["spoken"]) for row in rows] for split, rows in it.splits.items()}
        for it in (contents(release, sources=True) for release in releases.values())
    )
    assert others == [default, default]
    assert len({release.manifest.counts.duplicate for release in releases.values()}) == 1
    for release in releases.values():
        verify(release.location)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("default", ", sinh năm 1990, đến lúc 7h15 ngày 2/9/2020."),
        ("own", ", sinh năm 1990, đến lúc 7:15 ngày 02/09/2020."),
        ("as-written", ", SN 1990, đến lúc 7g15 ngày 2-9-2020."),
    ],
)
def test_rows_are_written_in_the_style(releases, contents, name, ending):
    assert {text[text.index(",") :] for text in contents(releases[name]).written if "1990" in text} == {
        ending
    }


@pytest.mark.parametrize(
    ("name", "style", "on_the_card", "in_the_report"),
    [
        ("default", asdict(Style()), 'time = "8h30"', "time: 8h30"),
        ("own", asdict(OWN), 'number = "1,234.5"', "number: 1,234.5"),
        ("as-written", None, "`as-written`", "as-written"),
    ],
)
def test_the_manifest_and_the_pages_record_the_style(releases, name, style, on_the_card, in_the_report):
    release = releases[name]
    assert release.open(release.location).manifest.settings.style == style
    assert on_the_card in (release.location / "README.md").read_bytes().decode()
    assert in_the_report in (release.location / "report.html").read_bytes().decode()


def test_generated_rows_are_in_the_style_too(save, contents, tmp_path):
    templates = save(["Hẹn anh lúc {time} nhé."], "mine.txt")
    written = contents(build(out=tmp_path / "out", generate=20, templates=templates, style=OWN)).written
    assert any(":30" in text for text in written)
    assert not any("h30" in text for text in written)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("style.toml", "style.toml: time cannot be '8.30'; choose from"),
        ("as_written", "there is no style file .*as_written: give a local TOML file, or as-written"),
        (".", "cannot read the style file"),
    ],
)
def test_a_bad_style_stops_the_build_before_any_work(save, tmp_path, name, message):
    save(['time = "8.30"'], "style.toml")
    with pytest.raises(NoivietError, match=message):
        build(out=tmp_path / "out", style=tmp_path / name)
    assert not (tmp_path / "out").exists()
