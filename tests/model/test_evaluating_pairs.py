import json
import unicodedata

import pytest
from click.testing import CliRunner

from noiviet import NoivietError, build, evaluate
from noiviet.cli.evaluate import command

PAIRS = [
    ("giá tăng mười lăm phần trăm", "Giá tăng 15%."),
    ("Anh nói, ờ, mai về.", 'Anh nói: "Mai về."'),
    ("có ba mươi người", "Có 13 người."),
]


@pytest.fixture
def table(tmp_path):
    rows = "".join(
        f"clips/A{number}.wav\t{spoken}\t{written}\n" for number, (spoken, written) in enumerate(PAIRS)
    )
    (file := tmp_path / "pairs.tsv").write_text(f"id\tspoken\twritten\n{rows}", encoding="utf-8")
    return file


def test_every_pair_is_scored(table):
    result = evaluate(table, "rules")
    assert (result.sentences, result.pairs.mismatched) == (3, ["clips/A2.wav"])
    assert (result.without_pnc.errors, result.without_pnc.words) == (2, 10)  # the filler, and 30 for 13
    assert (result.numbers.spans, result.numbers.wrong_digits) == (2, 0.5)
    assert (
        "scored too: 1, such as clips/A2.wav"
        in CliRunner().invoke(command, [str(table), "--model=copy"]).stdout
    )


def test_the_form_makes_no_difference(table, tmp_path):
    quoted = "".join('"{}";{}\r\n'.format(written.replace('"', '""'), spoken) for spoken, written in PAIRS)
    (tmp_path / "a.csv").write_bytes(
        unicodedata.normalize("NFD", f"Written;Spoken\r\n{quoted};\r\n---;---\r\n").encode("utf-8-sig")
    )
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"spoken": a, "written": b}) for a, b in PAIRS))
    for given in (tmp_path / "a.csv", tmp_path / "a.jsonl", PAIRS):
        assert evaluate(given, "rules").with_pnc == evaluate(table, "rules").with_pnc


def test_saved_rows_and_outputs_pair_by_id(table, tmp_path):
    rules = evaluate(table, "rules", save=tmp_path / "rows.jsonl")
    assert evaluate(table, outputs=tmp_path / "rows.jsonl").with_pnc == rules.with_pnc
    (tmp_path / "own.txt").write_text("\n".join(written for _, written in PAIRS), encoding="utf-8")
    assert evaluate(table, outputs=tmp_path / "own.txt").with_pnc.wer == 0  # quotes and all
    with pytest.raises(NoivietError, match="would overwrite the pairs"):
        evaluate(tmp_path / "rows.jsonl", "copy", save=tmp_path / "rows.jsonl")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("một\t1\nhai\t2\n", {}, "no header that names its columns spoken and written"),
        ("spoken\twritten\n", {}, "has no pairs"),
        ("spoken\ttext\nmột\t1\n", {}, "line 2: no text in 'written'"),
        ("spoken\twritten\nmột\t1\n", {"split": "train"}, "split: only for a release"),
        (None, {}, "there is no file"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, content, options, message):
    if content:
        (tmp_path / "a.tsv").write_text(content, encoding="utf-8")
    with pytest.raises(NoivietError, match=message):
        evaluate(tmp_path / "a.tsv", "copy", **options)


@pytest.mark.slow
def test_a_releases_rows_without_their_spans_get_its_figures(tmp_path):
    build(out=tmp_path / "release", train=0, validation=0, test=150, workers=1)
    true = evaluate(tmp_path / "release", "rules", save=tmp_path / "rows.jsonl")
    found = evaluate(tmp_path / "rows.jsonl", "rules")
    assert found.with_pnc.wer == true.with_pnc.wer
    assert found.without_pnc.i_wer == pytest.approx(true.without_pnc.i_wer, rel=0.02)
