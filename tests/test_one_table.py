"""One table of what is written and what is said, which every direction must agree with.

A new kind needs a row here. If the parser, the guard or `score` then fails, it usually lacks only a word:
add that to `units.tsv`, `symbols.tsv` or `beside_figures.tsv` in `normalizers/text/lexicons/`.
"""

import re
from dataclasses import dataclass

import pytest

from noiviet.model.streaming.guard.read_back import reads_back
from noiviet.normalizers.numerals import agrees
from noiviet.normalizers.speaking import speak_lines
from noiviet.normalizers.text import lexicon
from noiviet.normalizers.writing import write_span
from noiviet.normalizers.writing.clause import EDGE
from noiviet.normalizers.writing.units import unit_at
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Pair, Span
from noiviet.scoring import score
from noiviet.scoring.itn.metrics import number_rates

# The kind, a sentence with the span in brackets, and the span's words.
SAID = """
plain        | đến [Huế] rồi                | huế
cardinal     | có [1.250] người             | một nghìn hai trăm năm mươi
cardinal     | còn [-15] điểm               | âm mười lăm
ordinal      | xếp thứ [4] rồi              | tư
decimal      | đạt [3,05] điểm              | ba phẩy không năm
percent      | lãi [4,8%/năm] rồi           | bốn phẩy tám phần trăm một năm
date         | vào ngày [2/9/1945] rồi      | mùng hai tháng chín năm một chín bốn lăm
time         | họp lúc [8h30] nhé           | tám rưỡi
fraction     | chiếm [2/3] số đó            | hai phần ba
range        | tăng [10-20%] rồi            | mười đến hai mươi phần trăm
score        | đội ta thắng [3-1] rồi       | ba một
money        | giá [35.000đ] thôi           | ba mươi lăm ngàn đồng
measure      | rộng [15 ha] rồi             | mười lăm héc ta
measure      | em cao [1m75] rồi            | một mét bảy lăm
roman        | vào thế kỷ [XXI] rồi         | hai mươi mốt
digits       | gọi số [0912345678] nhé      | không chín một hai ba bốn năm sáu bảy tám
code         | đội [U23] thắng              | u hai ba
electronic   | vào trang [k12.vn] nhé       | ca mười hai chấm vê nờ
symbol       | cha [&] con                  | và
abbreviation | đến [UBND] xã                | ủy ban nhân dân
foreign      | dùng [facebook] nhiều        | phây búc
"""
# Only the conversational speakers say these.
SAID += """\
cardinal     | chị ấy [23] tuổi             | hăm ba
cardinal     | có [250] người               | hai trăm rưởi
cardinal     | có [30] người                | ba chục
date         | vào năm [2024] rồi           | hai không hăm tư
money        | giá [20 USD] thôi            | hai mươi mỹ kim
money        | giá [500 KRW] thôi           | năm trăm won
measure      | rộng [15 ha] rồi             | mười lăm hécta
measure      | nặng [12 kg] rồi             | mười hai kilôgam
measure      | điện [220V] rồi              | hai trăm hai mươi volt
cardinal     | giá [1.200.000] thôi         | một triệu hai trăm
cardinal     | giá [3.200] thôi             | ba nghìn hai
cardinal     | được [1.200] thôi            | ngàn hai
cardinal     | huyết áp [130] rồi           | một ba mươi
decimal      | đạt [3,4] điểm               | ba phẩy tư
percent      | tăng [25%] rồi               | hai mươi năm phần trăm
percent      | đúng [100%] luôn             | trăm phần trăm
range        | khoảng [600-700] người       | sáu bảy trăm
date         | vào năm [2016] rồi           | hai nghìn không mười sáu
date         | vào ngày [6/1/2022] rồi      | sáu tháng giêng hai không hai hai
time         | họp lúc [7h45] nhé           | tám giờ kém mười lăm
measure      | bé nặng [3,2 kg] thôi        | ba ký hai
digits       | gọi số [0912345678] nhé      | không chín mười hai ba mươi tư năm mươi sáu bảy mươi tám
"""
# People say these, or recognizers write them, though `speak` never does.
ONLY_HEARD = """
cardinal     | anh ấy [35] tuổi             | băm lăm
cardinal     | có [3.012] người             | ba nghìn lẻ mười hai
decimal      | đạt [7,25] điểm              | bảy phảy hai lăm
date         | vào năm [2018] rồi           | hai ngàn linh mười tám
code         | xe [C12] chạy                | sê mười hai
"""


@dataclass(frozen=True)
class Row:
    kind: Kind
    before: str
    written: str
    after: str
    spoken: str
    is_only_heard: bool

    def sentence(self, middle):
        return f"{self.before}{middle}{self.after}"

    @property
    def mistaken(self):
        """With its last digit, or else its last letter, changed."""
        if not re.search(r"\d", self.written):
            return self.written[:-1] + "V"
        return re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), self.written)

    @property
    def is_number(self):
        return self.kind is Kind.ROMAN or any(map(str.isdigit, self.written))


def rows(table):
    for line in table.strip().splitlines():
        kind, sentence, spoken = map(str.strip, line.split("|"))
        yield Row(Kind(kind), *re.split(r"[][]", sentence), spoken, is_only_heard=table is ONLY_HEARD)


def each(chosen):
    return pytest.mark.parametrize("row", chosen, ids=lambda row: f"{row.kind} {row.written}")


ROWS = [*rows(SAID), *rows(ONLY_HEARD)]
NUMBERS = [row for row in ROWS if row.is_number]


def test_every_kind_has_a_row():
    assert {row.kind for row in rows(SAID)} == set(Kind)


@each(ROWS)
def test_the_generator_says_it_unless_it_is_only_heard(row):
    (line,) = speak_lines([row.sentence(row.written)], list_readings=True)
    if row.kind is Kind.PLAIN:
        assert (line.text, line.spans) == (row.sentence(row.spoken), ())
    else:
        (span,) = line.spans
        assert (span.kind, span.written) == (row.kind, row.written)
        assert (row.spoken in span.readings) is not row.is_only_heard
        assert not row.is_number or all(agrees(row.written, reading) for reading in span.readings)


@each(NUMBERS)
def test_the_parser_finds_its_value(row):
    assert agrees(row.written, row.spoken)
    assert not agrees(row.mistaken, row.spoken)


@each(ROWS)
def test_the_writer_writes_it(row):
    spelled_out = {"35.000đ": "35.000 đồng", "500 KRW": "500 won"}  # as running text has them
    written = row.spoken if row.kind is Kind.PLAIN else spelled_out.get(row.written, row.written)
    assert write_span(row.spoken, row.kind) == written


@each(ROWS)
def test_the_guard_lets_it_through(row):
    assert reads_back(row.written, row.spoken.split())
    assert not reads_back(row.mistaken, row.spoken.split())


@each([row for row in ROWS if row.kind in SEMIOTIC_KINDS])
def test_score_takes_either_side_for_the_other(row):
    """Abbreviations and foreign words are left out: spelling them right is a recognizer's job."""
    assert score(row.sentence(row.written), row.sentence(row.spoken)).errors == 0
    assert score(row.sentence(row.mistaken), row.sentence(row.spoken)).errors > 0


@each(NUMBERS)
def test_evaluate_tells_its_digits_from_wrong_ones(row):
    start = len(row.before.split())
    span = Span(start, start + len(row.spoken.split()), start, start + len(row.written.split()), row.kind)
    pair = Pair(row.sentence(row.spoken), row.sentence(row.written), [], [span])
    right, wrong = (number_rates([pair], [row.sentence(text)]) for text in (row.written, row.mistaken))
    assert (right.spans, right.wrong_digits, right.unwritten, right.unspoken) == (1, 0, 0, 0)
    assert wrong.wrong_digits == 1


def test_every_name_of_a_unit_is_known_to_the_writer_the_guard_and_score():
    for unit in dict.fromkeys(lexicon.units().values()):
        written = f"17 {unit.symbol}"
        for spoken in (f"mười bảy {name}" for name in unit.names):
            assert reads_back(written, spoken.split()), (written, spoken)
            assert score(written, spoken).errors == 0, (written, spoken)
            found = unit_at([*spoken.split(), *EDGE], 2)  # it may be another unit of that name
            assert found and found.end == len(spoken.split()), spoken
