import json
import select
import subprocess
import sys
import unicodedata

import pytest
from click.testing import CliRunner

from noiviet import NoivietError, evaluate
from noiviet.cli import evaluate as evaluate_cli
from noiviet.cli import write as write_cli
from noiviet.model import load
from noiviet.model.streaming.guard.amounts import keep_amounts_whole
from noiviet.model.streaming.heard_words import Word
from noiviet.model.word_list import WordList
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag

pytestmark = pytest.mark.slow

SPOKEN = "ông hùng mua hai mươi lăm con bò ở hà nội"
WRITTEN = "Ông Hùng mua 25 con bò ở Hà Nội."


def test_sentences_that_run_on_are_parted(trained):
    assert trained.write(f"{SPOKEN} " * 30) == " ".join([WRITTEN] * 30)


def test_input_may_be_cut_anywhere(trained):
    text = f"{SPOKEN}\n\n  {SPOKEN} {SPOKEN} \n{SPOKEN}"
    for size in (1, 7, 1000):
        pieces = [text[start : start + size] for start in range(0, len(text), size)]
        assert "".join(trained.write_as_it_comes(pieces)) == f"{WRITTEN}\n\n{WRITTEN} {WRITTEN}\n{WRITTEN}\n"


def test_a_file_as_windows_saves_it(trained_folder, tmp_path):
    (tmp_path / "in.txt").write_bytes(
        unicodedata.normalize("NFD", f"{SPOKEN}\r\n\r\n{SPOKEN}\r\n").encode("utf-8-sig")
    )
    result = CliRunner().invoke(write_cli.command, [str(tmp_path / "in.txt"), "--model", str(trained_folder)])
    assert result.stdout == f"{WRITTEN}\n\n{WRITTEN}\n"


def test_words_are_printed_before_their_line_ends(trained_folder):
    command = [sys.executable, "-m", "noiviet", "write", "--model", str(trained_folder), "-c", "3", "-r", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(f"{SPOKEN} ".encode())
        assert select.select([process.stdout], [], [], 120)[0]
        early = process.stdout.read(1000).decode()
        rest = process.communicate()[0].decode()
    assert early.startswith("Ông Hùng mua 25")
    assert early + rest == f"{WRITTEN}\n"


def test_marks_that_came_with_the_words_are_kept(trained):
    assert trained.write("ông hùng, mua hai mươi lăm con bò ở hà nội!") == "Ông Hùng, mua 25 con bò ở Hà Nội!"


def test_evaluate_reports_the_streaming_figures(drills, trained_folder):
    arguments = [str(drills), "--model", str(trained_folder), "--streams", "7", "-c", "1", "-r", "0"]
    figures = json.loads(CliRunner().invoke(evaluate_cli.command, [*arguments, "--json"]).stdout)["streaming"]
    assert figures["streams"] == 7
    assert 0 < figures["lag_words"] < 1  # only spans wait
    assert 0 < figures["latency_mean_ms"] < 2 * figures["latency_p95_ms"]
    assert "Tagger F1" in CliRunner().invoke(evaluate_cli.command, arguments).stdout
    with pytest.raises(NoivietError, match="only for a trained model"):
        evaluate(drills, "rules", chunk=3)


@pytest.mark.parametrize(("guard", "number"), [(True, "25"), (False, "52")])
def test_the_rules_replace_digits_that_nobody_said(spans_folder, guard, number):
    engine = load(spans_folder, "cpu").engine(guard=guard)
    engine.writer.decode = lambda spans: ["52"] * len(spans)
    stream = engine.open()
    stream.feed(SPOKEN)
    assert stream.close() == WRITTEN.replace("25", number)


@pytest.mark.parametrize(
    ("spoken", "tags", "expected"),
    [
        ("hai tỷ ba trăm triệu đồng", "122200", "122220"),
        ("một nghìn bốn trăm tỷ đồng", "122200", "122200"),  # 1.400 tỷ
        ("hai tỷ ba trăm triệu đồng", "101200", "101200"),  # 2 tỷ 300 triệu
        ("năm mươi sắc thái", "1000", "1200"),
        ("ba mươi lăm tuổi", "1210", "1220"),
        ("hăm ba tuổi", "110", "120"),
        ("hai nghìn không trăm tám bảy đồng", "1200120", "1222220"),
        ("hai nghìn không phải là ít", "120000", "120000"),
        ("một trăm linh năm người", "12200", "12220"),
        ("hai trăm ba mươi", "1212", "1212"),  # 200, 30
        ("mùng hai tháng năm trăm người", "122200", "122200"),
    ],
)
def test_a_span_does_not_stop_inside_a_number(spoken, tags, expected):
    words = [Word(word, word, (), tag=int(tag)) for word, tag in zip(spoken.split(), tags, strict=True)]
    assert keep_amounts_whole(words) == len(words)
    assert "".join(str(int(word.tag)) for word in words) == expected


def test_a_name_that_sounds_like_a_number_word_stays_apart():
    words = [Word("hai", "hai", (), tag=1), Word("trăm", "trăm", (), tag=1, kind=Kind.FOREIGN)]
    keep_amounts_whole(words)
    assert words[1].tag == Tag.BEGIN


def test_a_word_that_may_go_on_with_the_number_waits_for_the_next():
    words = [Word(word, word, (), tag=tag) for word, tag in (("hai", 1), ("nghìn", 2), ("không", 0))]
    assert keep_amounts_whole(words) == 2


@pytest.mark.parametrize(
    ("entry", "spoken", "expected"),
    [
        ("VinFast", "vin phát mua hai mươi lăm con bò", "VinFast mua 25"),
        ("VinFast", "vinfast mua hai mươi lăm con bò", "VinFast mua 25"),
        ("FaceBook", "phây búc mua hai mươi lăm con bò", "FaceBook mua 25"),
        ("Cô Bò Vàng\tcon bò|con bê", SPOKEN, "25 Cô Bò Vàng ở"),
        ("HÙNG", SPOKEN, "Ông HÙNG mua"),
        ("Mua", SPOKEN, "Hùng mua 25"),  # an everyday word is a name only where the model hears one
        ("Mua20\tmua hai mươi", SPOKEN, "Hùng mua 25"),  # no number is cut in two
        ("Hà Nội Mới", SPOKEN, "ở Hà Nội."),
    ],
)
@pytest.mark.parametrize("chunk", [1, 5])
def test_word_list(trained, entry, spoken, expected, chunk):
    assert expected in trained.write(spoken, words=WordList.of([entry]), chunk=chunk)


@pytest.mark.parametrize(("entry", "unit"), [("mmHg\tmi li mét thủy ngân", "mmHg"), ("Kgs\tký", "Kgs")])
def test_a_listed_unit_is_taken_out_of_its_amount(spans_folder, entry, unit):
    amount = ["hai", "mươi", "lăm", *entry.partition("\t")[2].split()]

    def as_one_measure(_, chunk):
        for word in chunk:
            if word.key in amount:
                word.tag = Tag.BEGIN if word.key == "hai" else Tag.INSIDE
                word.kind, word.mark = Kind.MEASURE, 0

    engine = load(spans_folder, "cpu").engine(words=WordList.of([entry]))
    engine.observers.append(as_one_measure)
    stream = engine.open()
    stream.feed(["bà lan mua", *amount, "ở hà nội"])
    assert f" 25 {unit} ở" in stream.close()


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["Zalo,da lô"], "entry 1: 'Zalo,da lô' may be several things"),
        (["Tiki", "Zalo = da lô"], "entry 2: .* may be several things"),
        (["Zalo\tda lô, gia lô"], "'da lô, gia lô' is no reading"),
        (["Zalo\t20"], "'20' is no reading"),
        (["Zalo\tShopee"], "'Shopee' is no reading"),
        (["Zalo\tda lô\tứng dụng"], "one column of readings"),
        (["Zalo\tda lô", "Yalo\tda lô"], "'da lô' cannot be both 'Zalo' and 'Yalo'"),
    ],
)
def test_an_entry_that_cannot_work_is_refused(entries, message):
    with pytest.raises(NoivietError, match=message):
        WordList.of(entries)


def test_the_longest_entry_wins(trained):
    assert "ở HÀ-NỘI." in trained.write(SPOKEN, words=WordList.of(["Ở\tở hà", "ở HÀ-NỘI\tở hà nội"]))


def test_word_list_files(tmp_path, random_model):
    file = tmp_path / "names.txt"
    file.write_bytes(
        unicodedata.normalize("NFD", "# names\r\n\r\nThuỷ Lợi \tthuỷ lơi\r\n").encode("utf-8-sig")
    )
    assert WordList.load(file).spellings["thủy", "lơi"] == "Thuỷ Lợi"
    (tmp_path / "names.csv").write_text("Từ;Cách đọc\nThuỷ Lợi;thuỷ lơi\n", encoding="utf-8")
    assert WordList.load(tmp_path / "names.csv") == WordList.load(file)
    with pytest.raises(NoivietError, match="span by span"):
        random_model("rtw").engine(words=file)
    file.write_text("東京", encoding="utf-8")
    with pytest.raises(NoivietError, match="cannot tell how '東京' is said"):
        WordList.load(file)
