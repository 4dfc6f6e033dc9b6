import random
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

from noiviet import NoivietError, write
from noiviet.cli.write import command
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.speaking import speak_lines
from noiviet.normalizers.text import number_words as known
from noiviet.normalizers.writing import write_span
from noiviet.normalizers.writing.clause import Clause
from noiviet.normalizers.writing.grammars import GRAMMARS
from noiviet.normalizers.writing.phrases import listed
from noiviet.normalizers.writing.search import find_matches
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring.itn.numbers import Verdict, judge_numbers

LINES = (Path(__file__).parent / "cases" / "writings.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("# ")])
def test_running_text(line):
    spoken, _, written = line.partition("\t")
    assert write(spoken) == (written or spoken)


SPAN_CASES = [
    [part.strip() for part in line.split("|")]
    for line in """
    cardinal | năm | 5
    cardinal | hai ba | 23
    cardinal | âm hai trăm tỷ | -200 tỷ
    cardinal | ba nghìn lẻ mười hai | 3.012
    money | hăm lăm nghìn đồng | 25.000 đồng
    decimal | hai phẩy năm năm | 2,55
    ordinal | nhất | 1
    ordinal | thứ tư | thứ 4
    percent | bốn phẩy tám phần trăm mỗi năm | 4,8%/năm
    date | mùng hai tháng chín | 2/9
    date | tư năm hai không mười bảy | 4/2017
    date | hai nghìn | 2000
    time | tám rưỡi | 8h30
    time | tám giờ | 8 giờ
    fraction | một nửa | 1/2
    fraction | sáu mươi bốn mươi | 60:40
    range | hai ba | 2-3
    range | mười ba giờ đến mười lăm giờ | 13 giờ đến 15 giờ
    range | hai không mười sáu mười bảy | 2016-17
    score | hai ba | 2-3
    score | không đều | 0-0
    score | chín mươi sáu mươi chín mươi | 90-60-90
    money | ba lăm nghìn đồng một cân | 35.000 đồng/kg
    measure | mét vuông | m2
    measure | mét bảy lăm | 1m75
    measure | tám gi ga bai | 8 GB
    roman | hai mốt | XXI
    roman | tư | IV
    digits | không chín một hai | 0912
    code | quốc lộ một a | QL1A
    code | ép một | F1
    electronic | thư viện chấm vê en | thuvien.vn
    symbol | và | &
    symbol | ông hoặc bà | ông/bà
    abbreviation | ủy ban nhân dân | UBND
    abbreviation | giê đê pê | GDP
    foreign | phây búc | facebook
    plain | một | một
    time | hai mươi con mèo | 20 con mèo
    """.strip().splitlines()
]


@pytest.mark.parametrize(("kind", "spoken", "written"), SPAN_CASES)
def test_spans(kind, spoken, written):
    assert write_span(spoken, Kind(kind)) == written


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.PLAIN])
def test_every_kind_has_a_grammar(kind):
    assert any(kind in grammar.kinds for grammar in GRAMMARS), "name it in a module of writing/grammars/"


def sentences(draw):
    def amount(digits):
        return f"{draw(1, 10 ** draw(2, digits)):,}".replace(",", ".")

    decimal = f"{amount(4)},{draw(0, 999):0{draw(1, 3)}}"
    low = draw(2, 80)
    return [
        f"Có {amount(13)} người.",
        f"Tăng {decimal}% rồi.",
        f"Giá {amount(9)} USD rồi.",
        f"Dài {decimal}km rồi.",
        f"Lạnh -{draw(1, 40)}°C rồi.",
        f"Ngày {draw(1, 28)}/{draw(1, 12)}/{draw(1900, 2040)} thì họp.",
        f"Tháng {draw(1, 12)}/{draw(1900, 2040)} thì họp.",
        f"Lúc {draw(0, 23)}h{draw(0, 59):02} thì họp.",
        f"Tăng {low}-{low + draw(1, 19)}% rồi.",
        f"Có {low}/{low + draw(1, 300)} tỉnh.",
        f"Tỷ số là {draw(0, 9)}-{draw(0, 4)} rồi.",
        f"Gọi số 09{draw(10**7, 10**8 - 1)} nhé.",
        f"Xe biển {draw(11, 99)}F-{draw(100, 999)}.{draw(10, 99)} chạy.",
    ]


def test_every_reading_is_written_back_to_its_value():
    draw = random.Random(0).randint
    lines = [line for _ in range(12) for line in sentences(draw)]
    checked = 0
    for line, said in zip(lines, speak_lines(lines, list_readings=True), strict=True):
        for span in (span for span in said.spans if span.kind in SEMIOTIC_KINDS):
            before, after = (part.lower().strip(" .") for part in line.split(span.written))
            for reading in span.readings[:40]:
                place = Span(0, len(reading.split()), 0, len(span.written.split()), span.kind)
                in_text = write(f"{before} {reading} {after}").removeprefix(before)
                for output in (write_span(reading, span.kind), in_text):
                    (number,) = judge_numbers(Pair(reading, f"{span.written} {after}", [], [place]), output)
                    assert number.verdict is Verdict.RIGHT, (line, reading, output)
                checked += 1
    assert checked > 500


def test_no_digits_are_written_that_were_not_said():
    choose = random.Random(0).choice
    others = "tháng ngày giờ phút đến trên phần thắng mét đồng u bê số lúc người"
    words = [*sorted(known.EVERY - known.HALF), *known.DIGITS, *others.split()]
    for _ in range(1500):
        spoken = [choose(words) for _ in range(7)]
        for match in find_matches(Clause(spoken)):
            assert agrees(match.text, " ".join(spoken[match.start : match.end])), spoken


def test_a_number_with_any_part_in_digits_stays_whole():
    draw = random.Random(0).randint
    digits = known.DIGITS
    lines = [f"Thu {draw(100, 10**9):,} đồng rồi.".replace(",", ".") for _ in range(100)]
    for said in speak_lines(lines):
        words = said.text.split()
        for at in (at for at, word in enumerate(words) if word in digits):
            mixed = " ".join([*words[:at], str(digits[words[at]]), *words[at + 1 :]])
            assert write(mixed) == mixed


def test_capitals_change_nothing_but_case():
    for spoken in (line.partition("\t")[0] for line in LINES if line.islower() and line[0] != "#"):
        assert write(spoken.upper()).lower() == write(spoken).lower()


def test_every_idiom_stays_in_words():
    for idiom in listed("idioms"):
        assert write(f"người ta bảo {idiom} mà") == f"người ta bảo {idiom} mà"


def test_lines_keep_their_places():
    assert write("hai mươi\n\n  ba   mươi ") == "20\n\n30"
    assert write(iter(["hai mươi", ""])) == ["20", ""]


def test_command_reads_a_file_as_windows_saves_it(tmp_path):
    text = unicodedata.normalize("NFD", "một tỷ rưỡi\r\n\r\nbảy\u00a0mươi phần trăm\r\n")
    (tmp_path / "spoken.txt").write_bytes(text.encode("utf-8-sig"))
    assert CliRunner().invoke(command, [str(tmp_path / "spoken.txt")]).stdout == "1,5 tỷ\n\n70%\n"


def test_command_names_a_wrong_encoding(tmp_path):
    (tmp_path / "spoken.txt").write_text("hai mươi", encoding="utf-16")
    with pytest.raises(NoivietError, match="not UTF-8"):
        CliRunner().invoke(command, [str(tmp_path / "spoken.txt")], catch_exceptions=False)
