import random
from importlib.resources import files
from itertools import pairwise

import pytest

from noiviet import NoivietError, Style
from noiviet.normalizers.aligning import align, link
from noiviet.normalizers.aligning.sides import spoken_words, written_sides
from noiviet.normalizers.restyling import in_style
from noiviet.normalizers.sentences.splitting import prepare
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.text import columns
from noiviet.schemas.pair import Pair


def spans_of(spoken, written, **options):
    [pair] = align([(spoken, written)], **options).pairs
    return [(span.kind, *pair.sides(span)) for span in pair.spans if span.kind != "plain"]


def sample_pairs(style):
    lines = (files("noiviet.pipelines.building") / "sample.txt").read_text("utf-8").splitlines()
    sentences = prepare(columns.strings(lines), seed=0, stand_ins=False).text
    rows = verbalize(sentences, seed=3, restyle=lambda it: in_style(it, style)).pairs
    return list(map(Pair.from_row, rows.to_pylist()))


@pytest.mark.parametrize(("style", "spans"), [(Style(), "styled"), (None, "as-written")])
def test_a_releases_own_spans_are_found(style, spans):
    pairs = sample_pairs(style)
    aligned = align([(pair.spoken, pair.written) for pair in pairs])
    assert (aligned.spans, aligned.mismatched) == (spans, [])
    assert sum(found == pair for found, pair in zip(aligned.pairs, pairs, strict=True)) > 0.95 * len(pairs)


@pytest.mark.parametrize(
    ("spoken", "written", "span"),
    [
        ("mua hai lít rưỡi sữa", "Mua 2,5 lít sữa.", ("decimal", "hai lít rưỡi", "2,5 lít")),
        ("hẹn chín rưỡi tối", "Hẹn 9 giờ 30 tối.", ("time", "chín rưỡi", "9 giờ 30")),
        ("xong vào hai tháng ba", "Xong vào 2/3", ("date", "hai tháng ba", "2/3")),
        ("vào năm năm nữa", "vào 5 năm nữa", ("cardinal", "năm", "5")),
        ("mở phây bút lên", "Mở Facebook lên.", ("foreign", "phây bút", "Facebook")),
        ("về khu nhà ở", "Về KNO.", ("abbreviation", "khu nhà ở", "KNO.")),
        ("tên là hờ o a", "Tên là Hoa.", ("abbreviation", "hờ o a", "Hoa.")),
        ("Mã: hai, ờ, bảy, một, sáu.", "Mã 2716", ("digits", "hai ờ bảy một sáu", "2716")),
    ],
)
def test_wordings_that_no_grammar_lists(spoken, written, span):
    assert spans_of(spoken, written, spans="as-written") == [span]
    assert align([(spoken, written)]).mismatched == []


def test_a_style_takes_the_unit_into_the_span():
    pair = ("vay năm tỷ đồng nữa", "Vay 5 tỷ đồng nữa.")
    assert spans_of(*pair) == [("money", "năm tỷ đồng", "5 tỷ đồng")]
    assert spans_of(*pair, spans="as-written") == [("cardinal", "năm", "5")]
    with pytest.raises(NoivietError, match="choose from auto"):
        align([pair], spans="wide")


@pytest.mark.parametrize(
    ("spoken", "written", "mismatch"),
    [
        ("giá mười lăm nghìn", "Giá 50.000.", "wrong_figure"),
        ("dài mười lăm mét", "Dài 15 km.", "wrong_figure"),
        ("dài mười lăm ki lô mét", "Dài 15m.", "wrong_figure"),
        ("tăng mười lăm", "Tăng 15%.", "wrong_figure"),
        ("còn ba độ", "Còn -3 độ.", "wrong_figure"),
        ("mã hai hai bảy một", "Mã 271.", "wrong_figure"),
        ("chuyến vê en hai một ba", "Chuyến VJ213.", "other_word"),
        ("mở gu gồ lên", "Mở Facebook lên.", "other_word"),
        ("đau tay", "Đau tai.", "other_word"),
        ("mở cái phây bút lên", "Mở Facebook lên.", "unwritten_word"),
        ("nghỉ mười lăm ngày nữa", "Nghỉ 15 nữa.", "unwritten_word"),
        ("em về", "Em sẽ về.", "unsaid_word"),
        ("ờ em em về kĩ", "Em về kỹ.", None),
    ],
)
def test_sides_that_say_different_things(spoken, written, mismatch):
    [links] = link([(spoken, written)])
    assert {it.mismatch for it in links} - {None} == {mismatch} - {None}


def test_a_changed_digit_never_passes():
    dice, changed = random.Random(0), []
    for pair in sample_pairs(Style()):
        if places := [at for at, character in enumerate(pair.written) if character.isdigit()]:
            at = dice.choice(places)
            digit = (int(pair.written[at]) + dice.randint(1, 9)) % 10
            changed.append((pair.spoken, f"{pair.written[:at]}{digit}{pair.written[at + 1 :]}"))
    assert len(align(changed).mismatched) == len(changed) > 20


def test_no_word_is_lost_however_badly_the_sides_match():
    dice, pairs = random.Random(1), sample_pairs(None)
    bits = [*'aA1 ,.-/%"(@…北\x00', "km", "ờ", "XXI", "hai", " ", " "]
    given = [tuple("".join(dice.choices(bits, k=dice.randint(0, 8))) for _ in "ab") for _ in range(200)]
    given += [(a.spoken, b.written) for a, b in pairwise(pairs[:10])]
    given += [(" ".join(it.spoken[4:] for it in pairs[:30]), " ".join(it.written for it in pairs[:30]))]
    found = align(given).pairs
    assert [it.written for it in found] == written_sides([written for _, written in given])
    assert [it.spoken.split() for it in found] == [spoken_words(spoken) for spoken, _ in given]


def test_cleaning_adds_no_last_mark():
    given = ["giá 5 %", "Anh nói: “Được (rồi)!”", "và rồi,", "Xong. Về thôi", ""]
    assert written_sides(given) == ["giá 5%", "Anh nói, Được, rồi!", "và rồi,", "Xong. Về thôi", ""]
    assert spoken_words("Ma-lai-xi-a, THUỶ… 2,5%.") == ["ma", "lai", "xi", "a", "thủy", "2,5%"]
