import random
import re
import unicodedata
from pathlib import Path

import jiwer
import pytest

from noiviet import NoivietError
from noiviet.scoring import cross, rank, score
from noiviet.scoring.wer.records import AlignedLine, Confusion

CASES = Path(__file__).parent / "cases"
LANGUAGES = ["vi", "pl", "en", "de", "fr", "es"]


def cases(lang):
    lines = (CASES / f"{lang}.txt").read_text(encoding="utf-8").splitlines()
    return [re.split(" ([=≠]) ", line) for line in lines if not line.startswith("# ")]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("frame", ["{}", "Zzz qqq {} zzz."])
def test_digits_against_words_cost_nothing_and_a_wrong_number_costs(lang, frame):
    def agree(one, other):
        return score(frame.format(one), frame.format(other), lang=lang).errors == 0

    wrong = [(a, sign, b) for a, sign, b in cases(lang) if not agree(a, b) == agree(b, a) == (sign == "=")]
    assert wrong == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_shuffled_numbers_keep_every_promise(lang):
    """The denominator is the reference's own, silence is wholly wrong, and the views agree."""
    draw = random.Random(lang)
    chunks = [chunk for a, _, b in cases(lang) for chunk in f"{a} {b}".split()] + list("-/:.,%$()^²½\u0301")

    def line():
        return "".join(
            chunk + draw.choice(["", "-", *"      "]) for chunk in draw.choices(chunks, k=draw.randint(0, 7))
        )

    references, hypotheses = [line() for _ in range(400)], [line() for _ in range(400)]
    found, silent = score(references, hypotheses, lang=lang), score(references, [""] * 400, lang=lang)
    assert found.line_words == silent.line_words == silent.line_errors
    assert score(references, [line.lower() for line in references], lang=lang).wer < 0.02
    shown = [
        sum(a != b for a, b in zip(line.reference, line.hypothesis, strict=True))
        for line in found.alignments()
    ]
    assert shown == found.line_errors
    assert sum(confusion.count for confusion in found.confusions(10**6)) == found.errors == sum(shown)


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis"),
    [
        ("vi", "ngày 2/9/1945", "ngày mùng ba tháng chín năm một chín bốn lăm"),
        ("vi", "lúc 8h30", "lúc tám giờ bốn mươi phút"),
        ("vi", "đi 5 km", "đi xa ki lô mét"),
        ("vi", "có 2-3 xe tải", "có hai ba xe tai"),
        ("vi", "năm hai nghìn mười tám", "năm hai nghìn ờ mười tám"),
        ("en", "it cost $3.50", "it cost three dollars and sixty cents"),
        ("en", "in 1984", "in nineteen eighty five"),
        ("de", "um 14:30 Uhr", "um vierzehn Uhr vierzig"),
    ],
)
def test_one_slip_costs_one_error(lang, reference, hypothesis):
    assert score(reference, hypothesis, lang=lang).errors == 1


def test_a_long_line_of_numbers_still_matches():
    written = " ".join(f"lúc {hour}h30 có 2-3 xe ngày {hour}/4," for hour in [5, 7, 9] * 300)
    spoken = " ".join(
        f"lúc {hour} rưỡi có hai ba xe ngày mùng {hour} tháng tư" for hour in ["năm", "bảy", "chín"] * 300
    )
    assert score(written, spoken).errors == 0
    assert score("9" * 5000 + " triệu", "chín " * 5000).errors > 0


def test_wer_is_total_errors_over_total_words():
    found = score(["a b c d", "", "e"], ["a x c", "y", "e"])
    assert (found.substitutions, found.deletions, found.insertions, found.words) == (1, 1, 1, 5)
    assert found.wer == 3 / 5
    assert found.ci.low <= found.wer <= found.ci.high


def test_both_figures_are_given():
    found = score("Có 25 hộ.", "có hai mươi lăm hộ")
    assert (found.wer, found.cer, found.words) == (0, 0, 3)
    assert (found.basic.errors, found.basic.words) == (3, 3)
    assert score("Có 25 hộ.", "có hai mươi lăm hộ", normalize="basic").errors == 3


def test_unicode_forms_are_folded_and_diacritics_kept():
    assert score("Thuỷ điện, ２５\u00a0hộ", unicodedata.normalize("NFD", "thủy\u200b Ðiện 25 hộ")).errors == 0
    assert score("bán nhà", "ban nha", normalize="basic").errors == 2


def test_without_normalization_the_counts_are_jiwers():
    draw = random.Random(0)
    words = ["a", "b", "Ba", "ba,", "ở", "25", "", "c\td", "e\u00a0f", "\t"]
    references, hypotheses = (
        [" ".join(draw.choices(words, k=draw.randint(0, 9))) for _ in range(500)] for _ in "rh"
    )
    ours, theirs = (
        score(references, hypotheses, normalize="none"),
        jiwer.process_words(references, hypotheses),
    )
    assert (ours.substitutions, ours.deletions, ours.insertions) == (
        theirs.substitutions,
        theirs.deletions,
        theirs.insertions,
    )
    assert ours.wer == pytest.approx(theirs.wer)
    assert ours.cer == pytest.approx(jiwer.cer(references, hypotheses))


def test_alignments_and_confusions():
    found = score({"x": "bán 15 nhà", "y": "bán đi"}, {"y": "bàn", "x": "bàn năm mươi nhà"})
    assert next(found.alignments()) == AlignedLine("x", ["bán", "15", "nhà"], ["bàn", "50", "nhà"], 2)
    assert Confusion("15", "50", 1) in found.confusions()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_give_the_same_result():
    references, _, hypotheses = zip(*cases("vi"), strict=True)
    alone, shared = (score(references, hypotheses, workers=workers) for workers in (1, 3))
    assert shared.as_dict() == alone.as_dict()
    assert list(shared.alignments()) == list(alone.alignments())


def test_systems_are_ranked_with_paired_intervals():
    references = ["có 25 hộ dân"] * 60
    systems = {
        "wrong": ["có 52 hộ dân"] * 60,
        "close": ["có 25 hộ", *references[1:]],
        "words": ["có hai lăm hộ dân"] * 60,
    }
    words, close, wrong = rank(references, systems)
    assert [words.name, close.name, wrong.name] == ["words", "close", "wrong"]
    assert not close.gaps["words"].is_significant
    assert wrong.gaps["words"].is_significant
    assert wrong.gaps["words"].wer == 0.25


def test_the_table_of_verbatim_and_digit_references():
    table = cross(["in nineteen eighty four"], ["In 1984."], {"A": ["in 1984"]}, lang="en")
    assert table["V"] == {"V": 0, "D": 0.75, "N(V)": 0.75, "N(D)": 0.75, "A": 0.75, "N(A)": 0.75}
    assert table["N(V)"] == {"V": 1.5, "D": 0, "N(V)": 0, "N(D)": 0, "A": 0, "N(A)": 0}
    assert list(table) == ["V", "D", "N(V)", "N(D)"]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("a", "a"), {"lang": "ja"}, "choose from vi"),
        (("a", "a"), {"normalize": "all"}, "choose from numbers"),
        ((["a", None], ["a", "b"]), {}, "item 2 of the reference"),
        ((__file__, "a"), {}, "pass a Path"),
        (([], []), {}, "no lines"),
    ],
)
def test_mistakes_are_named(arguments, options, message):
    with pytest.raises(NoivietError, match=message):
        score(*arguments, **options)
