import json

import pytest
from click.testing import CliRunner

from noiviet import NoivietError
from noiviet.cli.score import command


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Saves each text as a file, and runs the command on them."""
    monkeypatch.chdir(tmp_path)

    def run(*texts, options=""):
        for number, text in enumerate(texts):
            (tmp_path / f"file{number}").write_bytes(text if isinstance(text, bytes) else text.encode())
        names = [f"file{number}" for number in range(len(texts))]
        result = CliRunner().invoke(command, names + options.split(), catch_exceptions=False)
        return json.loads(result.stdout) if "--json" in options else result.stdout

    return run


def manifest(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (["Có 25 hộ.\n\nở\n", "có hai lăm hộ\n\nờ\n"], ""),
        (["\ufeffCó 25 hộ.\r\n\r\nở", "có hai\u2028lăm hộ\n\nờ\n"], ""),
        (["utt1 Có 25 hộ.\nutt2\n\nutt3\tở\n", "utt3 ờ\nutt1 có hai lăm hộ\nutt2\n"], ""),
        (["a Có 25 hộ.\nb ở\n", "b ờ\na có hai lăm hộ\n"], ""),
        (["1 Có 25 hộ.\n2\n3 ở\n", "1 có hai lăm hộ\n2\n3 ờ\n"], ""),
        (["a Có 25 hộ.\nb ở\n", "a có hai lăm hộ\nb ờ\n"], "--format kaldi"),
        (
            [manifest({"text": "Có 25 hộ.", "pred_text": "có hai lăm hộ"}, {"text": "ở", "pred_text": "ờ"})],
            "",
        ),
        ([manifest({"r": "Có 25 hộ ở", "h": "có hai lăm hộ ờ"})], "--ref-field r --hyp-field h"),
        (
            [
                manifest({"id": 1, "text": "Có 25 hộ."}, {"id": 2, "text": "ở"}),
                manifest({"id": 2, "text": "ờ"}, {"id": 1, "text": "có 25 hộ"}),
            ],
            "",
        ),
        ([manifest({"id": "x", "text": "Có 25 hộ."}, {"id": "y", "text": "ở"}), "y ờ\nx có 25 hộ\n"], ""),
        ([manifest({"text": "Có 25 hộ ở"}), "có 25 hộ ờ\n"], ""),
        (
            [
                manifest(
                    {"audio_filepath": "a.wav", "offset": 0, "text": "Có 25 hộ.", "pred_text": "có 25 hộ"},
                    {"audio_filepath": "a.wav", "offset": 4.5, "text": "ở", "pred_text": "ờ"},
                )
            ],
            "",
        ),
    ],
)
def test_every_layout_gives_the_same_counts(run, texts, options):
    report = run(*texts, options=f"{options} --json")
    assert (report["errors"], report["words"], report["wer"]) == (1, 4, 0.25)
    assert report["ci"][0] <= 0.25 <= report["ci"][1]
    assert report["confusions"] == [{"reference": "ở", "hypothesis": "ờ", "count": 1}]


def test_a_first_word_that_only_looks_like_an_id_is_scored(run):
    assert run("U23 thắng\n", "U23 thua\n", options="--normalize none --json")["words"] == 2
    assert run("15 xe\n20 xe\n", "15 xe\n20 xe\n", options="--json")["words"] == 4


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["a\nb\n", "a\n"], "file0 has 2 and file1 has 1"),
        (["utt1 a\nutt2 b\n", "utt1 a\n"], "file1 is missing ids that file0 has: utt2"),
        (["utt1 a\n", "utt1 a\nutt9 b\n"], "file0 is missing ids that file1 has: utt9"),
        (["utt1 a\nutt1 b\n", "utt1 a\n"], "file0 has duplicate ids: utt1"),
        (["utt1 a\nutt2 b\n", "a\nb\n"], "lines of file0 start with ids, but not"),
        (["u1 a\nu1 b\n", "u1 a\nu2 b\n"], "file0 has duplicate ids: u1"),
        ([manifest({"text": "a"})], "line 1: no text in 'pred_text'"),
        (['{"text": "a"}\n{"text": \n', "a\nb\n"], "line 2: not one JSON object"),
        (["a b".encode("utf-16"), "a b"], "not UTF-8"),
        (["", ""], "no lines"),
    ],
)
def test_bad_input_is_named(run, texts, message):
    with pytest.raises(NoivietError, match=message):
        run(*texts)


def test_the_terminal_shows_both_rates_and_aligned_lines(run):
    lines = [
        " ".join(line.split())
        for line in run("Bán 25 căn nhà.", "bàn hai mươi lăm nhà", options="--align").splitlines()
    ]
    assert lines[:4] == ["1: 2 errors", "REF bán 25 căn nhà", "HYP bàn 25 *** nhà", "S D"]
    assert "WER 50.00% 100.00%" in lines


def test_several_systems_and_both_references(run):
    texts = "có 25 hộ", "có 52 hộ", "có hai lăm hộ"
    report = run(*texts, options="--verbatim file2 --json")
    assert [system["name"] for system in report["systems"]] == ["file2", "file1"]
    assert report["systems"][1]["gaps"]["file2"]["wer"] == report["wer"] == pytest.approx(1 / 3)
    assert report["table"]["N(V)"]["N(D)"] == 0 < report["table"]["V"]["D"]
    shown = " ".join(run(*texts, options="--verbatim file2").split())
    assert "1 file2 0.00%" in shown
    assert "N(D) 66.67% 0.00% 0.00% 0.00%" in shown
