import json
import shutil
from pathlib import Path

import pytest

from noiviet import NoivietError, build, merge, noisy, speak, verify
from noiviet.normalizers.numerals import agrees
from noiviet.schemas.release import Release

THINGS = ["áo", "bàn", "bút", "cá", "đèn", "gạo", "ghế", "giày", "mũ", "nồi", "quạt", "sách"]
ORDERS = [
    f"Em {verb} {count} cái {thing}."
    for verb in ("mua", "bán")
    for thing in THINGS
    for count in range(21, 26)
]
STORED = Path(__file__).parents[2] / "stored" / "release-3"


@pytest.fixture
def pairs_file(save):
    def pairs_file(pairs, name="calls.tsv"):
        return save(["spoken\twritten", *map("\t".join, pairs)], name)

    return pairs_file


@pytest.fixture
def imported(pairs_file, tmp_path, contents):
    def imported(pairs, **options):
        release = build(pairs=pairs_file(pairs), out=tmp_path / "out", overwrite=True, **options)
        verify(release.location)
        return contents(release, sources=True)

    return imported


def orders():
    return list(zip(speak(ORDERS), ORDERS, strict=True))


def splits_of(release):
    return {pair.written: split for split in release.manifest.splits for pair in release.pairs(split)}


def test_pairs_are_cleaned_mended_restyled_or_refused(imported):
    given = [
        ("Ờ, hẹn hẹn tám giờ rưỡi nhé!", "Hẹn “8:30” nhé!"),
        ("mở face book lên", "mở Facebook lên"),
        ("giá mười lăm nghìn thôi", "Giá 50.000 thôi."),
        ("giá 20 nghìn", "Giá 20 nghìn."),
        ("em cũng về", "Em về."),
        ("", "Vâng."),
    ]
    found = imported(given)
    assert {(it["spoken"], it["written"]) for it in found.rows} == {
        ("hẹn tám giờ rưỡi nhé", "Hẹn 8h30 nhé!"),
        ("mở face book lên", "mở Facebook lên"),
    }
    assert [(it["source"]["line"], it["reason"], it["text"]) for it in found.rejected] == [
        (4, "wrong_figure", "Giá [50.000] thôi."),
        (5, "unspoken_form", "Giá 20 nghìn."),
        (6, "unwritten_word", "Em [] về."),
        (7, "empty_side", "Vâng."),
    ]
    assert imported(given[:1], style="as-written").written == ["Hẹn 8:30 nhé!"]


def test_personal_data_is_replaced_on_both_sides_or_refused(imported):
    said = "không chín một hai ba bốn năm sáu bảy tám"
    given = [
        (f"số em là {said}", "Số em là 0912345678."),
        ("gọi không chín một hai ba tư năm sáu bảy mươi tám", "Gọi 0912 345 678"),
        ("gửi về thu chấm trang a còng gi meo chấm com", "Gửi về thu.trang@gmail.com"),
        (f"ghi {said}", f"Ghi {said}."),
        (f"số cũ là {said}", "Số cũ là 0912345679."),
        (f"chép {said}", f"Chép lại {said}."),
    ]
    found = imported(given)
    assert [it["reason"] for it in found.rejected] == ["personal_data", "wrong_figure", "unsaid_word"]
    assert len(found.rows) == 3
    stored = json.dumps([found.rows, found.rejected], ensure_ascii=False)
    assert [it for it in ("34567", "345 678", "năm sáu bảy", "trang") if it in stored] == []
    [row] = [it for it in found.rows if it["written"].startswith("Số em")]
    assert agrees(row["written"].split()[-1], row["spoken"])
    assert "Số em là 0912345678." in imported(given, keep_personal_data=True).written


def test_a_pairs_split_depends_on_its_key_alone(pairs_file, tmp_path):
    other_wording = [("em mua hai mốt cái áo", "Em mua 21 cái áo.")]
    first = build(pairs=pairs_file(orders() + other_wording), out=tmp_path / "first")
    files = [pairs_file(other_wording + orders()[:50:-1], "a.tsv"), pairs_file(orders()[:60], "b.tsv")]
    second = build(pairs=files, out=tmp_path / "second")
    assert list(first.pairs("train")) == list(second.pairs("train"))
    assert (first.manifest.counts.duplicate, first.manifest.counts.written) == (1, len(ORDERS))
    homes = splits_of(first)
    assert set(homes.values()) == {"train", "validation", "test"}
    assert all(len({homes[it] for it in ORDERS[at : at + 5]}) == 1 for at in range(0, len(ORDERS), 5))


@pytest.mark.slow
def test_pairs_join_news_and_generated_rows(pairs_file, news_file, news_release, small_build, tmp_path):
    twin = next(news_release.pairs("test"))
    file = pairs_file([*orders(), (twin.spoken, twin.written), ("một", "2")])
    release = small_build(news_file, tmp_path / "all", pairs=file, generate=30, workers=1)
    counts, before = release.manifest.counts, news_release.manifest.counts
    assert (sum(counts.imported.values()), counts.written) == (len(ORDERS), before.written + len(ORDERS) + 30)
    assert (counts.duplicate, counts.refused) == (before.duplicate + 1, before.refused + 1)
    assert splits_of(news_release).items() <= splits_of(release).items()
    noisy(release.location, simulate=True)
    verify(release.location)
    merged = merge([news_release.location, release.location], tmp_path / "merged")
    assert (merged.manifest.counts.imported, merged.manifest.format_version) == (counts.imported, 3)
    verify(merged.location)
    assert news_release.manifest.format_version == 2


def test_a_file_with_no_usable_pair_stops_the_build(pairs_file, tmp_path):
    with pytest.raises(NoivietError, match=r"all 2 pairs were refused, 2 of them as unspoken_form.*line 2"):
        build(pairs=pairs_file([("Có 21.", "có hai mốt"), ("Có 22.", "có hai hai")]), out=tmp_path / "out")
    with pytest.raises(NoivietError, match="--pairs adds more"):
        build(pairs=pairs_file(orders()), out=tmp_path / "out", train=5, validation=1, test=1)


def test_a_stored_release_of_format_3_opens(tmp_path):
    manifest = Release.open(STORED).manifest
    assert (manifest.format_version, manifest.counts.imported) == (
        3,
        {"train": 6, "validation": 1, "test": 1},
    )
    verify(STORED)
    noisy(release := shutil.copytree(STORED, tmp_path / "release"), simulate=True)
    assert list(release.glob("README-*")) == []  # its card is known not to have been edited


def test_verify_counts_the_imported_rows(tmp_path):
    file = shutil.copytree(STORED, tmp_path / "release") / "manifest.json"
    manifest = json.loads(file.read_bytes())
    manifest["counts"]["imported"]["test"] += 1
    file.write_text(json.dumps(manifest))
    with pytest.raises(NoivietError, match="it counts the imported pairs"):
        verify(file.parent)
