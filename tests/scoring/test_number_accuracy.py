import random

import numpy as np
import pytest

from noiviet import NoivietError
from noiviet.scoring import rank, score, standings_of
from noiviet.scoring.bootstrap import interval


def mistakes(tally):
    return [f"{one.fault} {one.kind}: {one.reference} > {one.hypothesis}".strip() for one in tally.mistakes]


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis", "faults"),
    [
        ("vi", "Kho còn 15 thùng.", "kho còn năm mươi thùng", "wrong"),
        ("vi", "Kho còn 3 thùng.", "kho còn năm thùng", "wrong"),
        ("vi", "Kho còn 15 thùng.", "kho còn thùng", "missing"),
        ("vi", "Kho còn vài thùng.", "kho còn bảy thùng", "added"),
        ("vi", "Trời lạnh -4 độ.", "trời lạnh bốn độ", "wrong"),
        ("vi", "Trời lạnh 4 độ.", "trời lạnh âm bốn độ", "wrong"),
        ("vi", "Đi thêm 7 km.", "đi thêm bảy mét", "wrong"),
        ("vi", "Lãi 7% rồi.", "lãi bảy rồi", "wrong"),
        ("vi", "Sinh ngày 12/4/1987.", "sinh ngày mười ba tháng sáu năm một chín tám bảy", "wrong"),
        ("vi", "Gọi 0912345678 nhé.", "gọi không chín một hai bảy bốn năm sáu bảy tám nhé", "wrong"),
        ("vi", "Chở 15 tấn gạo.", "chở mười lăm tạ gạo", "wrong"),
        ("vi", "Họp lúc 8h15.", "họp lúc tám giờ kém mười lăm", "wrong"),
        ("vi", "Họp lúc 8h.", "họp lúc tám giờ tối", "wrong"),
        ("vi", "họp lúc tám giờ sáng", "họp lúc tám giờ tối", "wrong"),
        ("vi", "Họp lúc 6h nhé.", "họp lúc sáu giờ sáng nhá", ""),
        ("vi", "Chờ 2 tháng nữa.", "chờ hai tháng rưỡi nữa", "wrong"),
        ("vi", "chờ hai tiếng rưỡi nữa", "chờ hai tiếng nữa", "wrong"),
        ("vi", "Chờ 2,5 tiếng nữa.", "chờ hai tiếng rưỡi nửa", ""),
        ("en", "It took 2 hours.", "it took two hours and a half", "wrong"),
        ("en", "Come at 8:00.", "come at quarter to eight", "wrong"),
        ("en", "come at half past eight", "come at quarter past eight", "wrong"),
        ("en", "Take 5 for the quarter.", "take five for the water", ""),
        ("de", "Um 8:00.", "um viertel nach acht", "wrong"),
        ("fr", "À 8 h.", "à huit heures et demie", "wrong"),
        ("es", "A las 8:00.", "a las ocho menos cuarto", "wrong"),
        ("pl", "O 8:00.", "o wpół do ósmej", "wrong"),
        ("vi", "Có 6 con bò.", "có sáu còn bò", ""),
        ("vi", "Giá 2-3 triệu.", "giá hai mươi ba triệu", "wrong wrong"),
        ("fr", "Il pèse 8 µg.", "il pèse huit milligrammes", "wrong"),
        ("vi", "Năm 2018 có bão.", "năm hai nghìn ờ không trăm mười tám có bão", ""),
        ("vi", "Có 2-3 xe tải.", "có hai ba xe tai", ""),
        ("en", "It cost $40.", "it cost forty euros", "wrong"),
        ("en", "It cost $40.", "it cost forty uh dollars", ""),
        ("en", "it cost forty dollars", "it cost forty dollar", ""),
        ("en", "Take 25 of them.", "take twenty [cough] five of them", ""),
        ("en", "Take 25 of them.", "take 20 5 of them", "wrong"),
        ("en", "it is three point five", "it is three five", "wrong"),
        ("en", "rooms seven eight", "rooms seven point eight", "wrong"),
        ("vi", "là một trong số đó", "là một trăm số đó", "added"),
        ("en", "meet at 5", "meet 5 then", ""),
        ("en", "7 cats and 9 dogs", "9 cats and 7 dogs", "wrong wrong"),
        ("en", "7 cats sat on the mat", "cats sat on the mat 7", "missing added"),
        ("de", "Es kamen 21 Gäste.", "es kamen zwölf Gäste", "wrong"),
        ("fr", "Il a 80 ans.", "il a quatre-vingt-dix ans", "wrong"),
        ("es", "Hay 60 sillas.", "hay setenta sillas", "wrong"),
        ("pl", "Mam 12 kotów.", "mam dwadzieścia kotów", "wrong"),
    ],
)
def test_each_number_is_right_or_has_one_fault(lang, reference, hypothesis, faults):
    found = score(reference, hypothesis, lang=lang).numbers
    assert [one.fault for one in found.mistakes] == faults.split()
    assert found.count == score(reference, "", lang=lang).numbers.missing


def test_numbers_are_counted_by_kind():
    found = score("Giá tăng 8% ở 12 chợ, lên 40 USD.", "giá tăng bảy phần trăm ở 12 chợ lên").numbers
    assert {kind: (each.count, each.errors) for kind, each in found.by_kind.items()} == {
        "money": (1, 1),
        "percent": (1, 1),
        "cardinal": (1, 0),
    }
    assert mistakes(found)[0] == "wrong percent: 8 phần trăm > 7 phần trăm"
    assert (found.error_rate, found.accuracy) == pytest.approx((2 / 3, 1 / 3))
    assert score("có 5", "có 6", normalize="basic").numbers is None


@pytest.fixture(scope="module")
def planted():
    """References, and a system with 37 wrong numbers, and one with none that keeps its fillers."""
    draw = random.Random(0)
    counts = [draw.randint(11, 900) for _ in range(200)]
    references = [f"The store sold {count} chairs for {count + 3} dollars." for count in counts]
    tidy = [line.replace(" chairs", "1 chairs") for line in references[:37]] + references[37:]
    verbatim = [line.replace(" dollars", " uh dollars").replace("The", "Um, the") for line in references]
    return references, {"tidy": tidy, "verbatim": verbatim}


def test_a_ranking_shows_the_gap_in_numbers_beside_that_in_wer(planted):
    tidy, verbatim = rank(*planted, lang="en")
    assert (tidy.name, tidy.score.numbers.errors, verbatim.score.numbers.errors) == ("tidy", 37, 0)
    gap = verbatim.gaps["tidy"]
    assert gap.wer > 0 > gap.tallies["numbers"].ci.high
    assert rank(*planted, lang="en", by="numbers")[0].name == "verbatim"
    assert rank(*planted, lang="en", normalize="full")[0].name == "verbatim"


def test_one_sentence_makes_no_gap_significant():
    gap = rank("có 15 xe", {"right": "có 15 xe", "wrong": "có 50 xe"})[1].gaps["right"]
    assert not gap.is_significant
    assert not gap.tallies["numbers"].is_significant


def test_the_interval_is_that_of_drawing_sentences(planted):
    references, systems = planted
    found = score(references, systems["tidy"], lang="en").numbers.ci
    drawn = interval(np.arange(200) < 37, [2] * 200)
    assert (found.low, found.high) == pytest.approx((drawn.low, drawn.high), abs=0.003)


def test_a_subset_has_every_figure_of_its_lines(planted):
    references, systems = planted
    lines, options = range(1, 200, 3), {"lang": "en", "terms": ["chairs", "the store"]}
    parts = {name: score(references, texts, **options).subset(lines) for name, texts in systems.items()}
    alone = rank(references[1::3], {name: texts[1::3] for name, texts in systems.items()}, **options)
    assert [each.as_dict() for each in standings_of(parts)] == [each.as_dict() for each in alone]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "count", "expected"),
    [
        ("Mở ZaloPay đi.", "mở zalopay đi", 1, []),
        ("Mở ZaloPay đi.", "mở da lô bay đi", 1, ["wrong ZaloPay: zalopay > da lô bay"]),
        ("Mở ZaloPay đi.", "mở đi", 1, ["missing ZaloPay: zalopay >"]),
        ("Mở ví đi.", "mở zalopay đi", 0, ["added ZaloPay:  > zalopay"]),
        ("Mở ZaloPay đi.", "mở momo đi", 1, ["wrong ZaloPay: zalopay > momo"]),
        ("mở momo", "momo nhé", 1, []),
        ("momo momo", "momo", 2, ["missing MoMo: momo >"]),
        ("Đội U23 về Hà Nội.", "đội u hai ba về hà nội rồi", 2, []),
        ("Có 2-3 ví MoMo.", "có hai ba ví mô", 1, ["wrong MoMo: momo > mô"]),
        ("Đại học Hà Nội", "đại hộc hà nội", 1, ["wrong Đại học Hà Nội: đại học hà nội > đại hộc hà nội"]),
    ],
)
def test_terms(reference, hypothesis, count, expected):
    found = score(reference, hypothesis, terms=["ZaloPay", "MoMo", "U23", "Hà Nội", "Đại học Hà Nội"]).terms
    assert (found.count, mistakes(found)) == (count, expected)


def test_terms_follow_the_normalization():
    errors = {
        level: score(
            "the Ah Lam e-shop", "the ah lam eshop", lang="en", normalize=level, terms=["Ah Lam", "e-shop"]
        )
        for level in ("none", "basic", "numbers", "full")
    }
    assert [(each.terms.count, each.terms.errors) for each in errors.values()] == [
        (2, 2),
        (2, 1),
        (2, 1),
        (2, 0),
    ]


def test_random_lines_keep_the_counts_consistent():
    draw = random.Random(1)
    words = "hai ba mười một năm trăm ờ 5 23 2/9 8h30 % km đồng âm tháng xe U23 và [ho] - 1,5 rưỡi"
    references, hypotheses = (
        [" ".join(draw.choices(words.split(), k=draw.randint(0, 8))) for _ in range(300)] for _ in "rh"
    )
    for level in ("numbers", "full"):
        found, silent, same = (
            score(references, texts, normalize=level, terms=["xe", "U23", "hai xe"])
            for texts in (hypotheses, [""] * 300, references)
        )
        for name, tally in found.tallies.items():
            assert tally.expected == silent.tallies[name].expected
            assert silent.tallies[name].missing == tally.count
            assert same.tallies[name].errors == 0
            assert all(each.wrong + each.missing <= each.count for each in tally.by_kind.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "terms"}, "needs a list of terms"),
        ({"by": "numbers", "normalize": "basic"}, "needs normalize"),
        ({"by": "speed"}, "choose from wer"),
        ({"terms": []}, "has no terms"),
        ({"terms": ["xe", "?"]}, "terms, entry 2: '.' has no letters"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(NoivietError, match=message):
        rank("xe", {"one": "xe"}, **options)
