import bz2
import gzip
import io
import json
import lzma
import os
import random
import sys
import tarfile
import unicodedata
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from noiviet import NoivietError, build, verify
from noiviet.io.locations import Location
from noiviet.pipelines.building import rejections
from noiviet.pipelines.building.inputs import lines, pieces
from noiviet.pipelines.building.inputs.finding import find
from noiviet.schemas.manifest import BuildSettings

GOOD = ["Hôm nay trời rất đẹp.", "Giá xăng tăng 3% từ ngày 2/9."]
ARTICLE = {
    "_id": {"$oid": "5f0000000000000000000001"},
    "source": "Báo mẫu không được đọc",
    "title": "Cầu mới đã thông xe",
    "sapo": "Cầu dài 2 km. Người dân rất vui.",
    "body": '<div><p class="x">C&ocirc;ng tr&igrave;nh <b>hoàn</b>\nthành sớm</p>'
    '<p>Xe cộ qua lại&nbsp;dễ dàng.</p><script>var a = "không được đọc câu này";</script>'
    '<img src="a.jpg"/>Ảnh chụp từ trên cao<br>'
    "Mùa mưa sắp đến.</div>",
    "publish": {"$date": "2020-01-01T00:00:00Z"},
}
ARTICLE_SENTENCES = [
    "Cầu mới đã thông xe.",
    "Cầu dài 2 km.",
    "Người dân rất vui.",
    "Công trình hoàn thành sớm.",
    "Xe cộ qua lại dễ dàng.",
    "Ảnh chụp từ trên cao.",
    "Mùa mưa sắp đến.",
]


def parquet(rows, **options):
    sink = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), sink, **options)
    return sink.getvalue()


def zipped(data):
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w") as archive:
        archive.writestr("news.txt", data)
    return sink.getvalue()


def tarred(data):
    sink = io.BytesIO()
    with tarfile.open(fileobj=sink, mode="w:gz") as archive:
        entry = tarfile.TarInfo("news.txt")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return sink.getvalue()


def json_lines(text, **options):
    return "".join(json.dumps({"text": line}, **options) + "\n" for line in text.splitlines()).encode()


def cp1258(text):
    """Windows-1258 has the letters â, ơ and so on, and adds tones as combining marks."""
    letters = (unicodedata.normalize("NFD", letter) for letter in text)
    parts = (sorted(letter, key=lambda it: it in "\u0300\u0301\u0303\u0309\u0323") for letter in letters)
    return "".join(
        unicodedata.normalize("NFC", "".join(it[:2])) + "".join(it[2:])
        if it[1:2] in (["\u0302"], ["\u0306"], ["\u031b"])
        else "".join(it)
        for it in parts
    ).encode("cp1258")


COMPRESSORS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}
VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "odd-spaces": lambda text: text.replace(" c", "\u00a0c").replace(" đ", " \u200bđ").encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "tone-style": lambda text: text.replace("òa", "oà").replace("ủy", "uỷ").replace("ỏe", "oẻ").encode(),
    "one-article": lambda text: text.replace("\n", " ").encode(),
    "jsonl": json_lines,
    "jsonl-bom-crlf": lambda text: (
        b"\xef\xbb\xbf" + json_lines(text, ensure_ascii=False).replace(b"\n", b"\r\n")
    ),
    "jsonl.gz": lambda text: gzip.compress(json_lines(text)),
    "parquet": lambda text: parquet([{"text": it, "n": 1} for it in text.splitlines()], row_group_size=70),
    "two-members.gz": lambda text: gzip.compress(text.encode()[:999]) + gzip.compress(text.encode()[999:]),
    **{name: lambda text, pack=pack: pack(text.encode()) for name, pack in COMPRESSORS.items()},
}


@pytest.fixture(scope="module")
def text(news):
    return "".join(f"{line}\n" for line in news(900) if "北" not in line)


@pytest.fixture(scope="module")
def clean(text, contents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    (folder / "news.txt").write_bytes(text.encode())
    return contents(build(folder / "news.txt", folder / "out"))


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.slow
def test_a_file_as_users_save_it_gives_the_same_rows(
    name, text, clean, save, contents, small_build, tmp_path
):
    assert contents(small_build(save(VARIANTS[name](text), f"news.{name}"), tmp_path / "out")) == clean


@pytest.mark.parametrize(
    ("encoding", "encode"), [("UTF16", lambda it: it.encode("utf-16")), ("cp1258", cp1258)]
)
@pytest.mark.slow
def test_another_encoding_is_an_option(encoding, encode, text, clean, save, contents, tmp_path):
    file = save(encode(text))

    assert contents(build(file, tmp_path / "out", encoding=encoding)) == clean
    with pytest.raises(NoivietError, match=r"news\.txt is not utf-8 text.*--encoding"):
        build(file, tmp_path / "wrong")


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_pieces_hold_each_line_once(seed, save, tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "LINE_LIMIT", 40)
    dice = random.Random(seed)
    written = ["ệ" * dice.choice([0, 0, 1, 2, 5, 13, 14, 90]) for _ in range(60)]
    [source] = find([save(written)], Location.of(tmp_path / "out"))
    for size in (1, 7, 50, 333):
        found = []
        for block, _ in (
            it
            for piece in pieces.cut(source, size, "utf-8")
            for it in pieces.read(piece, BuildSettings(), 16)
        ):
            texts = dict(zip(block.numbers, block.texts.to_pylist(), strict=True))
            found += [texts.get(number) for number in range(block.count)]
        assert found == [line if len(line.encode()) <= 40 else None for line in written]


@pytest.mark.parametrize("encode", [lambda it: json.dumps(it).encode(), lambda it: parquet([it])])
def test_articles_give_their_title_lead_and_paragraphs(encode, save, contents, tmp_path):
    file = save(encode(ARTICLE), "articles")
    everything = contents(build(file, tmp_path / "all"), sources=True)

    assert everything.written == sorted(ARTICLE_SENTENCES)
    assert {row["source"]["line"] for row in everything.rows} == {1}
    assert contents(build(file, tmp_path / "titles", text_fields=["title"])).written == ARTICLE_SENTENCES[:1]


@pytest.mark.parametrize("encode", [lambda rows: "\n".join(map(json.dumps, rows)).encode(), parquet])
def test_a_field_can_be_null_or_a_list(encode, save, contents, tmp_path):
    file = save(encode([{"parts": None}, {"parts": [GOOD[0], None]}, {"parts": []}, {"parts": GOOD[1:]}]))
    found = contents(build(file, tmp_path / "out", text_fields="parts"), sources=True)

    assert {row["written"]: row["source"]["line"] for row in found.rows} == {GOOD[0]: 2, GOOD[1]: 4}


def test_a_few_bad_lines_are_rejected_without_their_personal_data(save, news, contents, tmp_path):
    private = "Gọi 0912 345 678 hoặc viết cho lan.anh@example.com".encode()
    bad = [private + b" \xff.", private + b" 1" * lines.LINE_LIMIT, private + " và 北京.".encode()]
    file = save(b"\n".join([*(line.encode() for line in news(50)), *bad]))
    release = build(file, tmp_path / "out")
    rejected = {row["source"]["line"]: row for row in contents(release, sources=True).rejected}

    verify(release.location)
    assert [rejected[line]["reason"] for line in (51, 52)] == ["undecodable", "line_too_long"]
    assert release.manifest.counts.sentences == 53
    for row in (rejected[51], rejected[52], rejected[53]):
        assert row["text"].startswith("Gọi 0")
        assert "345 678" not in row["text"] and "lan.anh" not in row["text"] and len(row["text"]) < 500
    kept = contents(build(file, tmp_path / "kept", keep_personal_data=True))
    assert sum(row["text"].startswith(private.decode()) for row in kept.rejected) == 3


def test_a_few_bad_records_are_rejected(text, save, tmp_path):
    bad = b'{"text": "\\ud800 a"}\n[1]\n{"text": 5}\n{"text": "ch\n'
    counts = build(
        save(b"# an export\n" + json_lines(text) + bad, "a.jsonl"), tmp_path / "out"
    ).manifest.counts

    assert (counts.rejected["bad_record"], counts.rejected["undecodable"]) == (4, 1)


@pytest.mark.parametrize("missing", ["NaN", '{"$numberDouble": "NaN"}', "[NaN]"])
def test_nan_is_null(missing, save, contents, tmp_path):
    file = save([f'{{"title": "{GOOD[0]}", "sapo": {missing}, "views": {"9" * 5000}}}'])

    assert contents(build(file, tmp_path / "out")).written == GOOD[:1]


def test_a_parquet_column_of_nan_is_null(save, contents, tmp_path):
    file = save(parquet([{"title": GOOD[0], "sapo": float("nan")}]))

    assert contents(build(file, tmp_path / "out")).written == GOOD[:1]


@pytest.mark.parametrize("keep_personal_data", [False, True])
def test_a_bad_record_publishes_no_other_field(keep_personal_data, text, save, contents, tmp_path):
    values = [b"5}", b'{"a": 1}}', b'"\xff"}', b'"cut', b"[" * 100_000, b'"%s"}' % (b"a " * lines.LINE_LIMIT)]
    bad = b"".join(b'{"author": "unasked", "text": %s\n' % value for value in values)
    file = save(json_lines(text, ensure_ascii=False) + bad)
    release = build(file, tmp_path / "out", keep_personal_data=keep_personal_data)
    flawed = [row for row in contents(release).rejected if row["reason"] in set(lines.Flaw)]

    verify(release.location)
    assert [row["text"] for row in flawed] == [""] * len(values)
    assert b"unasked" not in (release.location / "report.html").read_bytes()


@pytest.mark.parametrize("address", ["lan.anh@example.com", "lan.anh @ gmail.com", "lan.anh%40gmail.com"])
def test_an_excerpt_is_masked_wherever_it_is_cut(address):
    for words in range(135, 155):
        assert "lan" not in rejections.excerpt(f"{'à ' * words}{address} nhé", BuildSettings())


def test_deeply_nested_html_gives_its_text(save, contents, tmp_path):
    body = f"{'<div><b>' * 60_000}{GOOD[0]}<p title='>'>{GOOD[1]}<script>a = '<p>Không đọc câu này'</script>"

    assert contents(build(save([json.dumps({"body": body})]), tmp_path / "out")).written == sorted(GOOD)


MISTAKES = {
    "zip": (lambda it: zipped(it.encode()), "is a zip archive.*unpack it"),
    "tar.gz": (lambda it: tarred(it.encode()), "is a tar archive: unpack it"),
    "7z": (lambda it: b"7z\xbc\xaf\x27\x1c" + it.encode(), "is a 7z archive: unpack it"),
    "csv": (lambda it: f"text\n{it}".encode(), "is a table"),
    "numbered.txt": (lambda it: "".join(f"{n}\tGiá vàng tăng.\n" for n in range(9)).encode(), "is a table"),
    "html": (lambda it: f"<!DOCTYPE html>{it}".encode(), "is a web page"),
    "array.json": (lambda it: json.dumps([ARTICLE]).encode(), "is one JSON array"),
    "pretty.json": (lambda it: json.dumps(ARTICLE, indent=2).encode(), "is not JSON Lines"),
    "fields.json": (lambda it: b'{"noi_dung": "a"}', r"has no usual text field.*\(it has noi_dung\)"),
    "numbers.parquet": (lambda it: parquet([{"text": 1}]), "'text' holds int64"),
    "cut.parquet": (lambda it: VARIANTS["parquet"](it)[:-100], "is cut short or damaged"),
    "cut.jsonl": (lambda it: json_lines(it)[:-10], "is cut short or damaged"),
    "english": (lambda it: b"This is not the language.\n", r"all was rejected \(1 not_vietnamese\)"),
    "empty": (lambda it: b"", "there is no text"),
    **{
        f"cut.{name}": (lambda it, pack=pack: pack(it.encode())[:-200], "is cut short or damaged")
        for name, pack in COMPRESSORS.items()
    },
}


@pytest.mark.parametrize("name", [name for name in MISTAKES if name not in ("english", "empty")])
def test_a_bad_file_is_named_as_it_is_read(name, text, save, read):
    make, cause = MISTAKES[name]
    with pytest.raises(NoivietError, match=f"news.{name}.*{cause}"):
        read(save(make(text), f"news.{name}"))


@pytest.mark.parametrize("name", ["cut.gz", "english", "empty"])
def test_a_bad_file_stops_the_build(name, text, save, tmp_path):
    make, cause = MISTAKES[name]
    with pytest.raises(NoivietError, match=f"news.{name}.*{cause}"):
        build(save(make(text), f"news.{name}"), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "content", [json.dumps(ARTICLE).encode(), parquet([ARTICLE])], ids=["json", "parquet"]
)
def test_a_missing_field_is_named(content, save, tmp_path):
    with pytest.raises(NoivietError, match=r"articles has no field 'bdy' \(it has _id, source, title"):
        build(save(content, "articles"), tmp_path / "out", text_fields=["title", "bdy"])


def test_one_file_without_vietnamese_is_a_warning(save, tmp_path, caplog):
    save(GOOD, "in/news.txt")
    save(["Read this before all else."], "in/README")
    build(tmp_path / "in", tmp_path / "out")

    assert caplog.messages == ["no Vietnamese text in README"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS allows no such name")
def test_a_file_name_need_not_be_utf8(save, tmp_path):
    release = build(save(GOOD, os.fsdecode(b"b\xe1o.txt")), tmp_path / "out")

    assert release.manifest.inputs[0].name == "b\\xe1o.txt"


def test_files_are_found_once_and_named_without_their_paths(save, tmp_path):
    for name in ("a/x.txt", "b/x.txt", "b/deep/y.txt", "b/.hidden", "b/out/README.md", "[c].txt"):
        save(GOOD, name)

    def names(*inputs):
        return [
            it.name for it in find([f"{tmp_path}/{it}" for it in inputs], Location.of(tmp_path / "b/out"))
        ]

    assert names("b", "a/x.txt", "a/../b/deep/y.txt") == ["a/x.txt", "b/x.txt", "y.txt"]
    assert names("*/x.txt") == ["a/x.txt", "b/x.txt"]
    assert names("**/y.*", "[c].txt") == ["[c].txt", "y.txt"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("*.gz", "matches no files"),
        ("gone", "does not exist"),
        ("empty", "no files"),
        ("pipe", "not a regular"),
    ],
)
def test_an_input_that_gives_no_file_is_named(name, cause, tmp_path):
    (tmp_path / "empty").mkdir()
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(NoivietError, match=cause) as raised:
        build(tmp_path / name, tmp_path / "out")
    assert name in str(raised.value)
