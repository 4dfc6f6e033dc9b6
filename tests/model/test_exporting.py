"""Exported models, and fine-tuning from any model."""

import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
import torch

from noiviet import NoivietError, Style, build, evaluate, export, train
from noiviet.model import EXPORTED_FILE, load
from noiviet.model.exporting import open_with_torch
from noiviet.model.training.augmentation import join
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow

SPOKEN = "phây búc mua hai mươi lăm con bò ở hà nội"
WRITTEN = "Facebook mua 25 con bò ở Hà Nội."


@pytest.fixture(scope="module")
def exported(trained_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    export(trained_folder, folder)
    return folder


@pytest.mark.parametrize(("chunk", "look_ahead"), [(1, 0), (5, 2), (40, 1)])
def test_it_writes_what_torch_writes(trained, exported, drills, pairs, chunk, look_ahead):
    known = list(Release.open(drills).pairs("test"))
    lines = ["", *(pair.spoken for pair in [*known, join(known), *pairs[:40]])]
    ours, theirs = (it.write(lines, chunk=chunk, look_ahead=look_ahead) for it in (load(exported), trained))
    assert ours == theirs


def test_it_needs_no_torch(exported):
    hidden = "import sys; sys.modules.update(torch=None, onnx=None, safetensors=None)"
    command = [sys.executable, "-c", f"{hidden}; from noiviet.cli.main import main; main()"]
    done = subprocess.run(
        [*command, "write", "--model", exported], input=SPOKEN.encode(), capture_output=True
    )
    assert (done.stdout.decode(), done.stderr) == (f"{WRITTEN}\n", b"")


def test_it_holds_no_path_of_the_machine(exported):
    with zipfile.ZipFile(exported / EXPORTED_FILE) as archive:
        assert not any(b".py" in archive.read(name) for name in ("network.onnx", "notes.json"))


def test_export_loses_nothing(trained, exported):
    back, tokens = open_with_torch(exported), torch.arange(300)[None]
    assert back.network.ngrams.pairs.weight.any()
    assert back.names == trained.names
    for name, weights in trained.network.state_dict().items():
        assert name.endswith(("pairs.weight", "triples.weight")) or weights.equal(
            back.network.state_dict()[name]
        )
    assert back.network.ngrams(*[tokens] * 3).equal(trained.network.ngrams(*[tokens] * 3))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-50],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
    ],
)
def test_a_damaged_file_is_named(exported, tmp_path, damage):
    (tmp_path / EXPORTED_FILE).write_bytes(damage((exported / EXPORTED_FILE).read_bytes()))
    with pytest.raises(NoivietError, match="is damaged"):
        load(tmp_path)


def test_mistakes_are_named(exported, spans_folder, tmp_path):
    with pytest.raises(NoivietError, match="runs on the CPU"):
        load(exported, "cuda")
    with pytest.raises(NoivietError, match=r"spans has a decoder.*--system chooser"):
        export(spans_folder, tmp_path)
    with pytest.raises(NoivietError, match="is not a model"):
        export(tmp_path, tmp_path)


def test_any_style_needs_no_training(exported):
    spoken, model = "ủy ban nhân dân xã mua hai mươi lăm con bò", load(exported)
    assert model.write(spoken).startswith("UBND xã mua 25")
    assert model.write(spoken, style=Style(abbreviations="none")).startswith("Ủy ban nhân dân xã mua 25")


def test_fine_tuning_learns_the_new_and_keeps_the_old(exported, drills, drill_recipe, tmp_path):
    (tmp_path / "shop.txt").write_text(
        "\n".join(
            f"{who} {deed} {thing} trên Tiki {ending}?"
            for who in ("Em", "Bạn", "Cháu", "Cô", "Chú")
            for deed in ("đặt", "tìm", "xem", "chọn")
            for thing in ("áo", "giày", "mũ", "túi")
            for ending in ("chưa", "à", "nhé")
        ),
        encoding="utf-8",
    )
    build(tmp_path / "shop.txt", shop := tmp_path / "shop", train=200, validation=10, test=30, workers=1)
    recipe = replace(drill_recipe, learning_rate=0.005)
    train(shop, tmp_path / "tuned", start_from=exported, recipe=recipe, steps=40, validations=1, device="cpu")
    before, after = (evaluate(shop, it, device="cpu").with_pnc.wer for it in (exported, tmp_path / "tuned"))
    assert after < before / 2
    assert {"Facebook", "Tiki"} <= {name.written for name in load(tmp_path / "tuned", "cpu").names.counts()}
    with pytest.raises(NoivietError, match="another model to start from"):
        train(shop, tmp_path / "tuned", recipe=replace(recipe, shape=load(tmp_path / "tuned").network.shape))


def test_a_model_with_a_decoder_can_go_on_as_a_chooser(spans_folder, drills, tmp_path):
    train(drills, tmp_path, system="chooser", start_from=spans_folder, steps=1, validations=1, device="cpu")
    assert load(tmp_path, "cpu").write(SPOKEN) == WRITTEN
