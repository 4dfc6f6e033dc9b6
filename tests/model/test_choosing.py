"""The chooser's parts, on chances that are given and not learned."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from noiviet import Style, build
from noiviet.model.choosing.candidates import Candidates
from noiviet.model.choosing.names import Name, NameTable
from noiviet.model.choosing.sounds import sound_of
from noiviet.model.labels import FORMS, form_of
from noiviet.model.streaming.backlog import Backlog, Track
from noiviet.model.streaming.heard_words import Chances, Word, complete_units
from noiviet.model.streaming.items import text_of
from noiviet.model.streaming.settings import Streaming
from noiviet.model.streaming.weighing import weigh
from noiviet.model.streaming.writers.chooser import Chooser
from noiviet.model.systems import SYSTEMS
from noiviet.model.training.name_counts import COLUMNS, count_names
from noiviet.schemas.kinds import Kind

KINDS = list(Kind)
NAMES = NameTable.of(
    {
        Name("mát xơ cơ va", "Moskva"): 9,
        Name("cô vít mười chín", "Covid-19"): 9,
        Name("vpbank", "VPBank"): 9,
        Name("vpbank", "Vpbank"): 2,
        Name("ai", "AI"): 9,
        Name("mai", "Mike"): 9,
    }
)
CANDIDATES = Candidates(NAMES, Style())
OUTSIDE, BEGIN, INSIDE = [0.998, 0.001, 0.001], [0.001, 0.998, 0.001], [0.001, 0.001, 0.998]


def likely(spoken, tags, kinds, form=None):
    """The writings that hold most of the chance."""
    kind_chances, form_scores = np.zeros((len(tags), len(KINDS))), np.zeros((len(tags), FORMS))
    for kind, chance in kinds.items():
        kind_chances[:, KINDS.index(kind)] = chance
    if form:
        form_scores[:, form_of(form)] = 10
    chances = Chances(tags, kind_chances, form_scores)
    words = [Word(key, key, (), chances=chances, chances_row=at) for at, key in enumerate(spoken.split())]
    return [writing.match.text for writing in weigh(words, CANDIDATES, KINDS) if writing.chance > 0.5]


@pytest.mark.parametrize(("kind", "text"), [(Kind.CARDINAL, "23"), (Kind.SCORE, "2-3")])
def test_the_kind_chooses_among_the_rules_writings(kind, text):
    assert likely("hai ba", [BEGIN, INSIDE], {kind: 1}) == [text]


def test_nothing_is_chosen_at_even_odds():
    assert likely("hai ba", [BEGIN, INSIDE], {Kind.CARDINAL: 0.5, Kind.SCORE: 0.5}) == []


def test_a_cut_that_can_be_written_beats_a_likelier_one_that_cannot():
    assert likely("hai mươi con", [BEGIN, INSIDE, [0.3, 0, 0.7]], {Kind.CARDINAL: 1}) == ["20"]


def test_words_that_nothing_can_write_stay_as_heard():
    assert likely("bờ lô ca mi", [BEGIN, INSIDE, INSIDE, INSIDE], {Kind.FOREIGN: 1}) == []


@pytest.mark.parametrize("name", ["VPBank", "Vpbank"])
def test_the_form_can_outweigh_the_counts(name):
    assert likely("vpbank", [BEGIN], {Kind.FOREIGN: 1}, form=name) == [name]


@pytest.mark.parametrize(
    ("spoken", "kind", "texts"),
    [
        ("mát xơ cơ va", Kind.FOREIGN, ["Moskva"]),
        ("mác xờ cờ va", Kind.FOREIGN, ["Moskva"]),
        ("mái", Kind.FOREIGN, []),  # one syllable sounds like too much
        ("cô vít mười chín", Kind.CODE, ["Covid-19"]),
        ("cô vít mươi chín", Kind.FOREIGN, []),  # no figure is guessed by sound
        ("mát xơ cơ va", Kind.CARDINAL, []),
    ],
)
def test_names_match_exactly_or_by_sound(spoken, kind, texts):
    listed = {name.written for name in NAMES.counts()}
    assert [it.text for it in CANDIDATES.of(tuple(spoken.split()), kind) if it.text in listed] == texts


@pytest.mark.parametrize(("word", "usual"), [("vpbank", "VPBank"), ("ai", None), ("unheard", None)])
def test_only_a_word_that_is_not_vietnamese_has_a_usual_case(word, usual):
    assert CANDIDATES.usual_case(word) == usual


def test_sounds_and_forms_are_those_that_stored_models_hold():
    said = ["phây búc", "mát xơ cơ va", "oa sinh tơn", "gióc giơ", "quy ét", "rô nan đô", "wifi"]
    assert [sound_of(it.split()) for it in said] == [
        "febut",
        "matskva",
        "oasintan",
        "zotz",
        "kuiet",
        "ronando",
        "wifi",
    ]
    assert [form_of(it) for it in ("23", "2-3", "2,5 triệu", "0912345678", "Mike", "VPBank")] == [
        32,
        65,
        97,
        117,
        117,
        111,
    ]


@pytest.mark.slow
def test_a_table_can_keep_to_names_in_several_articles(tmp_path):
    filler = [f"Trời hôm nay {'rất ' * (1 + n % 20)}đẹp {'quá ' * (n // 20)}nhỉ." for n in range(200)]
    lines = [
        "Tôi dùng Zalo với Viber.",
        "Viber chậm hơn.",
        *filler,
        "Zalo rất tiện.",
        "Thư gửi an@vidu.vn nhé.",
    ]
    (tmp_path / "news.txt").write_text("\n".join(lines), encoding="utf-8")
    sizes = {"train": len(lines), "validation": 0, "test": 0}
    release = build(tmp_path / "news.txt", tmp_path / "release", workers=1, **sizes)
    everywhere, several = (count_names(release.batches("train", COLUMNS), fewest) for fewest in (1, 2))
    assert {name.written for name in everywhere} == {"Zalo", "Viber"}
    assert {name.written for name in several} == {"Zalo"}
    assert NameTable.from_bytes(NameTable.of(several).to_bytes()).counts() == Counter(several)


def written_by(spoken, tags, kinds, before=(), **settings):
    """The chooser's text for words whose chances are given, with no case and no marks."""
    kind_chances = np.zeros((len(tags), len(KINDS)))
    for kind, chance in kinds.items():
        kind_chances[:, KINDS.index(kind)] = chance
    chances = Chances(tags, kind_chances, np.zeros((len(tags), FORMS)))
    words = [
        Word(key, key, (), tag=int(np.argmax(row)), doubt=row[0], chances=chances, chances_row=at)
        for at, (key, row) in enumerate(zip(spoken.split(), tags, strict=True))
    ]
    model = SimpleNamespace(
        candidates=CANDIDATES, kinds=tuple(KINDS), style=Style(), system=SYSTEMS["chooser"]
    )
    backlog = Backlog(Track(0), tagged=[*words, Word("", "", ())], is_mid_sentence=True)
    backlog.passed.extend(before)
    chooser = Chooser(Streaming(**settings), None, 32, model)
    chooser.write({backlog: complete_units(backlog.tagged[: chooser.settle(backlog)], 32)})
    return text_of(backlog.written)


UNSURE_BEGIN, UNSURE_INSIDE = [0.7, 0.3, 0], [0.7, 0, 0.3]


@pytest.mark.parametrize(
    ("spoken", "tags", "text"),
    [
        ("có hai mươi người", [OUTSIDE, BEGIN, INSIDE, OUTSIDE], "có 20 người"),
        ("có hai mươi người", [OUTSIDE, UNSURE_BEGIN, UNSURE_INSIDE, OUTSIDE], "có 20 người"),
        ("có hai mươi người", [OUTSIDE] * 4, None),  # the network objects
        ("chừng ba bốn tuổi", [OUTSIDE, BEGIN, INSIDE, OUTSIDE], None),  # the rules do
        ("được bốn chín điểm", [OUTSIDE, BEGIN, INSIDE, OUTSIDE], "được 49 điểm"),
        (
            "được bốn chín điểm",
            [OUTSIDE, UNSURE_BEGIN, UNSURE_INSIDE, OUTSIDE],
            None,
        ),  # bare digits need both
        ("8 triệu rưỡi", [OUTSIDE, BEGIN, INSIDE], None),
        ("mã otp là năm một bảy không hai không", [OUTSIDE] * 9, "mã otp là 517020"),
    ],
)
def test_the_network_and_the_rules_check_each_other(spoken, tags, text):
    assert written_by(spoken, tags, {Kind.CARDINAL: 1}) == (text or spoken)


def test_numbers_that_the_rules_keep_apart_are_not_joined():
    tags = [OUTSIDE, BEGIN, *[INSIDE] * 6]
    assert written_by("mưa hai trăm bốn trăm mi li mét", tags, {Kind.MEASURE: 1}) == "mưa 200 400 mm"


def test_the_rules_see_the_words_that_are_already_written():
    digits, tags = "bốn một bảy ba nhé em ơi", [OUTSIDE] * 7
    assert written_by(digits, tags, {}, before=["mã", "pin", "là"]) == "4173 nhé em ơi"
    assert written_by(digits, tags, {}, before=["mã", "pin", "đây.", "tao", "đếm"]) == digits


def test_without_the_guard_the_network_decides_alone():
    assert written_by("ba bốn tuổi", [BEGIN, INSIDE, OUTSIDE], {Kind.CARDINAL: 1}, guard=False) == "34 tuổi"


def test_a_style_can_ask_for_small_numbers_that_the_network_never_wrote():
    assert written_by("mua hai vé", [OUTSIDE] * 3, {}, style=Style(small_numbers="digits")) == "mua 2 vé"


@pytest.mark.parametrize(("doubt", "text"), [(0.001, "Mike"), (0.05, "mai")])
def test_a_short_name_needs_near_certainty(doubt, text):
    assert written_by("mai", [[doubt, 1 - doubt, 0]], {Kind.FOREIGN: 1}) == text
