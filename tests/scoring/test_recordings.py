"""Files with times, and texts whose two sides are cut differently."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from noiviet import NoivietError, score
from noiviet.cli.score import command
from noiviet.scoring import Layout, cross, html_report, rank

SENTENCES = [
    ("Vé vào cổng là 250.000 đồng cho cả nhà.", "vé vào cổng là hai trăm năm mươi nghìn đồng cho cả nhà"),
    (
        "Lớp họp lúc 8h30 ngày 2/9 ở sân trường.",
        "lớp họp lúc tám giờ ba mươi ngày hai tháng chín ở sân trường",
    ),
    ("Theo chị Lan: giá gạo tăng 3,5% rồi.", "theo chị lan giá gạo tăng ba phẩy năm phần trăm rồi"),
    ("Cứ gọi 0912 345 678 khi cần.", "cứ gọi không chín một hai ba bốn năm sáu bảy tám khi cần"),
    ("Trời mưa nên mọi người về sớm.", "trời mưa nên mọi người về sớm"),
    ("Họ chờ 1,5 tháng mới có 23 xe.", "họ chờ một tháng rưỡi mới có hai ba xe"),
]
WRITTEN, SPOKEN = (" ".join(side * 4) for side in zip(*SENTENCES, strict=True))


def clock(seconds, mark):
    seconds = round(seconds, 3)
    return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}".replace(".", mark)


def cues(mark, header=""):
    return lambda rows: (
        header + "".join(f"1\n{clock(a, mark)} --> {clock(b, mark)}\n{text}\n\n" for a, b, text in rows)
    )


def ctm(rows, track="talk 1"):
    return "".join(
        f"{track} {a + (b - a) * at / len(words):.2f} {(b - a) / len(words):.2f} {word}\n"
        for a, b, text in rows
        for words in [text.split()]
        for at, word in enumerate(words)
    )


FORMS = {
    "srt": cues(","),
    "vtt": cues(".", "WEBVTT\n\n"),
    "stm": lambda rows: "".join(f"talk A lan {a:.2f} {b:.2f} <o,f0> {text}\n" for a, b, text in rows),
    "ctm": ctm,
    "json": lambda rows: json.dumps({"segments": [{"start": a, "end": b, "text": it} for a, b, it in rows]}),
    "txt": lambda rows: "".join(f"{text}\n" for *_, text in rows),
}


def cut(text, seed):
    """At random, and by a clock of its own."""
    chance, words = random.Random(seed), text.split()
    places = sorted({0, len(words), *chance.sample(range(len(words)), len(words) // chance.choice([3, 9]))})
    late, pace = chance.uniform(0, 900), chance.uniform(0.2, 0.6)
    return [(late + pace * a, late + pace * b, " ".join(words[a:b])) for a, b in pairwise(places)]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(*texts):
        paths = [Path(f"file{number}") for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return paths

    return saved


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize("ours", FORMS)
@pytest.mark.parametrize("theirs", FORMS)
def test_cuts_and_clocks_cost_nothing(saved, ours, theirs):
    layout = Layout(resegment=ours == theirs == "txt")
    for seed, sides in enumerate([(WRITTEN, SPOKEN), (SPOKEN, WRITTEN), (WRITTEN, WRITTEN)]):
        texts = (
            FORMS[it](cut(side, f"{ours}{theirs}{seed}{at}"))
            for at, (it, side) in enumerate(zip((ours, theirs), sides, strict=True))
        )
        result, whole = score(*saved(*texts), layout=layout), score(*sides)
        assert (result.errors, result.numbers.errors) == (0, 0)
        assert result.numbers.count == whole.numbers.count
        assert len(result.ids) > 5


@pytest.mark.parametrize("normalize", ["none", "basic", "numbers", "full"])
@pytest.mark.parametrize("seed", range(3))
def test_the_errors_are_those_of_the_whole_text(saved, normalize, seed):
    chance = random.Random(seed)
    heard = " ".join(
        chance.choices([word, "", "lá", f"{word} cây"], [17, 1, 1, 1])[0] for word in SPOKEN.split()
    )
    result = score(*saved(FORMS["stm"](cut(SPOKEN, seed)), ctm(cut(heard, -seed))), normalize=normalize)
    whole = score(SPOKEN, " ".join(heard.split()), normalize=normalize)
    assert (result.errors, result.words) == (whole.errors, whole.words)


def test_a_wrong_number_across_a_cut_is_one_error(saved):
    files = saved(
        FORMS["srt"]([(0, 2, "vé là hai trăm"), (9, 11, "năm mươi nghìn đồng thôi")]),
        "Vé là 240.000 đồng thôi.",
    )
    result = score(*files)
    assert (result.errors, result.numbers.count, result.numbers.wrong) == (1, 1, 1)


def test_no_cut_parts_a_term_a_tag_or_a_compound(saved):
    lines = ["mua ô", "tô ở thành phố", "Hồ Chí Minh [tiếng", "còi] bằng ví", "Sen Vàng nhé"]
    result = score(
        lines,
        "mua ôtô ở TP.HCM bằng ví Sen Vàng nhé",
        normalize="full",
        terms=["ví Sen Vàng"],
        layout=Layout(resegment=True),
    )
    assert (result.errors, result.terms.count) == (0, 1)


def test_a_list_of_numbers_has_no_word_to_hold_on_to():
    digits = ["không", "một", "hai", "ba", "bốn", "năm", "sáu", "bảy", "tám", "chín"]
    numbers = [f"09{random.Random(seed).randrange(10**8):08}" for seed in range(60)]
    spoken = " ".join(" ".join(digits[int(it)] for it in number) + "." for number in numbers)
    assert score([f"{it}." for it in numbers], spoken, layout=Layout(resegment=True)).errors == 0


def test_systems_are_ranked_on_one_long_line(saved):
    reference, good, bad = saved(WRITTEN, ctm(cut(SPOKEN, 1)), FORMS["srt"](cut(SPOKEN.replace("ờ", "ơ"), 2)))
    best, worst = rank(reference, {"bad": bad, "good": good})
    assert best.name == "good"
    assert best.score.line_words == worst.score.line_words
    assert worst.score.ci.low < worst.score.wer < worst.score.ci.high
    assert worst.gaps["good"].is_significant
    assert cross(good, reference)["N(V)"]["N(D)"] == 0


@pytest.mark.parametrize(
    ("said", "heard", "errors", "words"),
    [
        ("it was (uh) fine", "it was fine", 0, 4),
        ("it was (uh) (um) fine", "it was um fine", 0, 5),
        ("it was (uh) fine", "it was the fine", 1, 4),
        ("{ it's / it is } { @ / so } fine", "it is fine", 0, 3),
        ("{ it's / it is } fine", "it was fine", 1, 2),
        ("take { 15 / 50 } of them", "take fifty of them", 0, 4),
        ("take { 15 / 50 } of them", "take sixty of them", 1, 4),
        ("the { cat / dog } and the cat", "the cat and the dog", 1, 5),
        ("it was (%HESITATION) fine", "it was fine", 0, 4),
        ("pay twenty (uh) five dollars now", "pay $25 now", 0, 6),
        ("back in (2019) then", "back in then", 1, 4),
    ],
)
def test_optional_words_and_alternations(saved, said, heard, errors, words):
    result = score(*saved(f"talk 1 ann 0.0 9.0 {said}\n", ctm([(0, 9, heard)])), lang="en")
    assert (result.errors, result.words) == (errors, words)


IGNORING = """talk 1 ann 0.0 4.0 we start right now
talk 1 gap 4.0 8.0 IGNORE_TIME_SEGMENT_IN_SCORING
talk 1 bob 8.0 12.0 and here it ends
"""


def test_ignored_stretches_go_by_midpoints_but_forgive_a_drift(saved):
    rows = [
        (0, 4, "we start right now"),
        (4, 8, "here it ends buy soap"),
        (8, 12, "and here it ends"),
        (20, 21, "bye"),
    ]
    result = score(*saved(IGNORING, ctm(rows)), lang="en")
    assert (result.errors, result.insertions, result.words) == (1, 1, 8)
    assert score(*saved(IGNORING, ctm([(3, 7, rows[0][2]), (11, 15, rows[2][2])])), lang="en").errors == 0
    words = [{"word": it, "start": at, "end": at + 0.5} for it, at in (("now", 3), ("soap", 7), ("and", 30))]
    whisper = json.dumps({"segments": [{"start": 3, "end": 31, "text": "now soap and", "words": words}]})
    result = score(*saved(IGNORING, whisper), lang="en")
    assert result.errors == result.deletions == 6


@pytest.mark.parametrize(("time", "speaker"), [(2.1, "ann"), (3.5, "bob"), (5.1, "bob")])
def test_an_extra_word_goes_to_a_segment_by_its_midpoint(saved, time, speaker):
    heard = ctm([(0, 2, "good day"), (time, time + 0.2, "oh"), (6, 8, "come in")])
    files = saved("talk 1 ann 0.0 3.0 good day\ntalk 1 bob 5.0 8.0 come in\n", heard)
    groups = score(*files, lang="en", group_by="speaker").groups["speaker"]
    assert {name: it.errors for name, it in groups.items() if it.errors} == {speaker: 1}


CALLS = """b A lan 0.0 2.0 <o,female> có hai mươi
a B nam 1.0 3.0 <o,male> vâng tôi nghe
a A lan 0.0 4.0 <o,female> bán 15 căn nhà
b A nam 2.0 4.0 <o,male> năm người nữa
"""
HEARD = [
    ctm([(0, 4, "bán năm mươi căn nhà")], "a A"),
    ctm([(1, 3, "vâng tôi nghe")], "a B"),
    ctm([(0, 4, "có 20 5 người nữa")], "clips/b.wav 1"),
]


def test_recordings_and_channels_are_matched_by_name(saved, caplog):
    result = score(*saved(CALLS, "".join(HEARD)), group_by=["speaker", "recording", "channel", "label2"])
    assert {name: {value: it.errors for value, it in of.items()} for name, of in result.groups.items()} == {
        "speaker": {"lan": 1, "nam": 0},
        "recording": {"a": 1, "b": 0},
        "channel": {"A": 1, "B": 0},
        "label2": {"female": 1, "male": 0},
    }
    assert "a B 0:00:01.00" in result.ids
    assert score(*saved(CALLS, "b có 20 5 người nữa\na bán 15 căn nhà vâng tôi nghe\n")).errors == 0
    assert score(*saved(CALLS, HEARD[0] + HEARD[2])).deletions == 3
    assert "missing channels of a that file0 has: B" in caplog.text


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([CALLS, ctm([(0, 1, "có")], "c A")], "file1 has recordings that file0 lacks: c"),
        ([CALLS, ctm([(0, 1, "có")], "a 1") + HEARD[2]], "file1 has channels of a that file0 lacks: 1"),
        ([CALLS, FORMS["srt"]([(0, 1, "có")])], "file0 has 2 recordings .b, a., but file1 names none"),
        ([IGNORING, "we start"], "file1 has no times"),
        (["a 1 ann 0.0 1.0 { a / { b / c } }\n", "a"], "file0, line 1: expected { one form"),
        (
            [ctm([(0, 1, "a b")]) + "talk 1 * * <ALT_BEGIN>\n", "a"],
            "line 3: alternations are not read in CTM",
        ),
        (["a\nb\n", "a b\n"], "line counts differ.*give --resegment"),
        (["WEBVTT\n", "a"], "no lines to score"),
        ([FORMS["json"]([(0, 1, "a")])], "give a HYP file"),
    ],
)
def test_what_cannot_be_paired_is_refused(saved, texts, message):
    with pytest.raises(NoivietError, match=message):
        run(*saved(*texts))


@pytest.mark.parametrize("silence", ["", "WEBVTT\n", '{"text": "", "segments": []}'])
def test_a_silent_hypothesis_has_only_deletions(saved, silence):
    result = score(*saved(IGNORING, silence), lang="en")
    assert result.errors == result.deletions == result.words == 8


def test_an_empty_file_is_silent_in_every_recording(saved, caplog):
    assert score(*saved(CALLS, "")).wer == 1
    assert "file1 is empty" in caplog.text


def test_two_speakers_do_not_share_a_number(saved):
    said = "talk 1 lan 0.0 2.0 tôi có hai mươi\ntalk 1 nam 2.0 4.0 ba người nữa\n"
    assert score(*saved(said, ctm([(0, 4, "tôi có 20 3 người nữa")]))).errors == 0


def test_a_wrong_number_around_an_optional_word_is_counted(saved):
    files = saved("talk 1 ann 0.0 9.0 pay twenty (uh) five dollars now\n", "pay $26 now")
    assert score(*files, lang="en").numbers.errors == 1


def test_speakers_names_and_rolling_lines_are_not_words(saved):
    rows = [
        (0, 1, "Lan: xin chào"),
        (1, 2, "Lan: xin chào\n<i>các bạn</i>"),
        (2, 3, "các bạn\n<v Nam>chào chị"),
    ]
    for heard in ("xin chào các bạn chào chị", FORMS["vtt"](rows)):
        groups = score(*saved(FORMS["vtt"](rows), heard), group_by="speaker").groups["speaker"]
        assert {name: (it.errors, it.words) for name, it in groups.items()} == {"Lan": (0, 4), "Nam": (0, 2)}


@pytest.mark.parametrize("normalize", ["none", "numbers"])
def test_marks_that_only_look_like_notation_cost_nothing(saved, normalize):
    text = "Tuyến Bắc - Nam làm từ 2015 - 2025 theo ông Tám: rất chậm (TTX) đưa tin"
    rows = [(at, at + 1, word) for at, word in enumerate(text.split())]
    for sides in ((FORMS["srt"](rows), text), (FORMS["stm"]([(0, 9, text)]), FORMS["vtt"](rows))):
        result = score(*saved(*sides), normalize=normalize)
        assert (result.errors, result.words) == (0, score(text, text, normalize=normalize).words)


def test_a_hypothesis_can_name_the_speakers(saved):
    heard = FORMS["vtt"]([(0, 1, "<v Lan>xin chào các bạn"), (1, 2, "<v Nam>cháo chị nhé")])
    groups = score(*saved("xin chào các bạn chào chị nhé", heard), group_by="speaker").groups["speaker"]
    assert {name: (it.errors, it.words) for name, it in groups.items()} == {"Lan": (0, 4), "Nam": (1, 3)}


def test_groups_are_in_the_table_the_json_and_the_page(saved):
    def manifest(rows):
        return "".join(json.dumps(row) + "\n" for row in rows)

    marked = "<b>north</b>"
    rows = [{"id": f"utt{at}", "text": "có 15 xe", "Accent": marked if at < 8 else None} for at in range(10)]
    heard = [
        {"id": f"utt{at}", "text": "có 50 xe" if at < 8 else "có 15 xe", "snr": at // 8} for at in range(10)
    ]
    files = saved(manifest(rows), manifest(heard[::-1]), "có mười lăm xe\n" * 10)
    report = json.loads(run(*files, "--by", "accent", "--by", "snr", "--json", "--html", "page.html"))
    north = report["groups"]["accent"][marked]
    assert (north["words"], north["numbers"]["errors"], north["gaps"]["file2"]["significant"]) == (
        24,
        8,
        True,
    )
    assert [report["groups"]["snr"][value]["errors"] for value in "01"] == [8, 0]
    assert "(none) 6 0.00% 0.00% to 0.00% 0 in 2" in " ".join(run(*files[:2], "--by", "accent").split())
    for page in (Path("page.html").read_text("utf-8"), html_report(score(*files[:2], group_by="accent"))):
        assert marked in [cell.text() for cell in LexborHTMLParser(page).css("td")]
    with pytest.raises(NoivietError, match=r"no field 'age' to group by.*'Accent', 'snr'"):
        run(*files, "--by", "age")


@pytest.mark.parametrize(("label", "errors"), [("Điều", 1), ("Speaker", 0)])
def test_a_numbered_heading_is_no_speakers_label(tmp_path, label, errors):
    sides = tmp_path / "5.srt", tmp_path / "6.srt"
    for side in sides:
        side.write_text(
            f"1\n00:00:01,000 --> 00:00:03,000\n{label} {side.stem}: xin mời vào\n", encoding="utf-8"
        )
    assert score(*sides).numbers.errors == errors
