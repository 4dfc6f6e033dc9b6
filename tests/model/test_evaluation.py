import json
import shutil
import subprocess
import sys
import unicodedata

import pytest
from click.testing import CliRunner

from noiviet import NoivietError, build, evaluate, noisy
from noiviet.cli.evaluate import command


@pytest.fixture(scope="module")
def sample_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation") / "release"
    build(out=folder, train=10, validation=10, test=60, workers=1)
    noisy(folder, simulate=True, name="simulated")
    return folder


@pytest.fixture
def rows(sample_release, tmp_path):
    evaluate(sample_release, "copy", save=tmp_path / "rows.jsonl")
    return [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text(encoding="utf-8").splitlines()]


def test_rules_beat_copying(sample_release):
    rules, copy = (evaluate(sample_release, model) for model in ("rules", "copy"))
    assert rules.without_pnc.wer < copy.without_pnc.wer
    assert rules.numbers.unwritten < 0.1 < copy.numbers.unwritten
    assert rules.with_pnc.ci.low < rules.with_pnc.wer < rules.with_pnc.ci.high


def test_noise_adds_errors_but_keeps_the_groups(sample_release):
    clean, heard = evaluate(sample_release, "copy"), evaluate(sample_release, "copy", noisy="simulated")
    assert heard.without_pnc.ni_wer > clean.without_pnc.ni_wer
    assert heard.without_pnc.itn_words == clean.without_pnc.itn_words


def test_text_outputs_as_windows_saves_them(sample_release, rows, tmp_path):
    text = unicodedata.normalize("NFD", "\r\n".join(row["written"] for row in rows)) + "\r\n\r\n"
    (tmp_path / "out.txt").write_bytes(text.encode("utf-8-sig"))
    result = evaluate(sample_release, outputs=tmp_path / "out.txt")
    assert (result.with_pnc.wer, result.numbers.wrong_digits, result.numbers.unwritten) == (0, 0, 0)


@pytest.mark.parametrize(
    "line",
    [lambda row: json.dumps({"id": row["id"], "output": row["written"]}), "{id}\t{written}".format_map],
)
def test_outputs_with_ids_pair_by_them_whatever_the_files_name(sample_release, rows, tmp_path, line):
    (tmp_path / "out.txt").write_text("\n".join(map(line, reversed(rows))), encoding="utf-8")
    result = evaluate(sample_release, outputs=tmp_path / "out.txt", limit=7)
    assert (result.sentences, result.with_pnc.wer) == (7, 0)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("out.txt", b"one line\n", "1 lines for 60 rows"),
        ("out.txt", "một".encode("utf-16"), "not UTF-8"),
        ("out.jsonl", b'{"id": "a", "output": "b"}', "no output for 60 of 60"),
        ("out.jsonl", b'{"id": "a", "output": "b"}\n' * 2, "line 2: the id a comes twice"),
        ("out.jsonl", b'{"text": "b"}', "no ids, and 1 lines"),
        ("out.jsonl", b"{", "line 1: not one JSON"),
    ],
)
def test_bad_outputs_name_the_cause(sample_release, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(NoivietError, match=message):
        evaluate(sample_release, outputs=tmp_path / name)


def test_command_prints_tables_or_json(sample_release):
    arguments = [str(sample_release), "--model", "rules", "--limit", "20"]
    result = json.loads(CliRunner().invoke(command, [*arguments, "--json"]).stdout)
    assert {"wer", "i_wer", "ni_wer"} <= result["with_pnc"].keys() & result["without_pnc"].keys()
    assert f"{100 * result['with_pnc']['wer']:.2f}" in CliRunner().invoke(command, arguments).stdout


@pytest.mark.slow
def test_rules_need_neither_torch_nor_beam(sample_release):
    program = (
        f"import sys, noiviet; noiviet.evaluate({str(sample_release)!r}, 'rules', limit=5);"
        "assert not {'torch', 'apache_beam'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("spelling", ["rows.jsonl", "./new/../rows.jsonl", "link", "hard link"])
def test_saving_never_overwrites_the_outputs(sample_release, rows, tmp_path, monkeypatch, spelling):
    monkeypatch.chdir(tmp_path)
    (outputs := tmp_path / "rows.jsonl").write_text(
        before := "\n".join(["một"] * len(rows)), encoding="utf-8"
    )
    (tmp_path / "link").symlink_to(outputs)
    (tmp_path / "hard link").hardlink_to(outputs)
    with pytest.raises(NoivietError, match="would overwrite the outputs"):
        evaluate(sample_release, outputs=outputs, save=spelling)
    assert outputs.read_text(encoding="utf-8") == before


def test_saving_spares_the_release_and_the_model_but_may_be_repeated_beside_them(sample_release, tmp_path):
    release, model = shutil.copytree(sample_release, tmp_path / "release"), tmp_path / "model"
    model.mkdir()
    (tmp_path / "blob").write_text("weights")
    (model / "model.safetensors").symlink_to(tmp_path / "blob")
    for file in [release / "manifest.json", *release.rglob("*.parquet"), tmp_path / "blob"]:
        with pytest.raises(NoivietError, match="would overwrite a file of"):
            evaluate(release, model, save=file)
    for limit in (5, 3):
        evaluate(release, "copy", limit=limit, save=release / "rows.jsonl")
    assert len((release / "rows.jsonl").read_bytes().splitlines()) == 3


@pytest.mark.parametrize("system", [lambda lines: lines[1:], lambda lines: [*lines[1:], "\ud800"]])
def test_a_failed_run_leaves_the_saved_file_as_it_was(sample_release, tmp_path, system):
    (file := tmp_path / "rows.jsonl").write_text("earlier")
    with pytest.raises((NoivietError, UnicodeError)):
        evaluate(sample_release, system, save=file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_a_function_must_give_a_line_for_each_row(small_release):
    with pytest.raises(NoivietError, match=r"gave 2 lines for 3 rows$"):
        evaluate(small_release, lambda lines: lines[1:], limit=3)
