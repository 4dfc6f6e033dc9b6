import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
import safetensors.torch
import torch

from noiviet import NoivietError, evaluate, train
from noiviet.io.locations import Location
from noiviet.model import load
from noiviet.model.evaluation.replay import Replay
from noiviet.model.recipes import PRESETS
from noiviet.model.systems import SYSTEMS
from noiviet.model.tensor_file import NOTES, TensorFile, as_tensor
from noiviet.model.training.augmentation import join
from noiviet.model.training.train import preset
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow


def last_checkpoint(folder):
    return TensorFile.read(Location.of(folder / "resume.safetensors"))


def test_the_default_system_really_learns(trained_folder, drills):
    result = evaluate(drills, trained_folder, device="cpu")
    assert result.with_pnc.wer < 0.03 < 0.4 < evaluate(drills, "copy").with_pnc.wer
    assert result.streaming.tagger_f1 > 0.95
    assert 2 < result.streaming.lag_words < 5


def test_read_tag_write_really_learns(drills, drill_recipe, tmp_path):
    train(drills, tmp_path, system="rtw", recipe=drill_recipe, steps=300, validations=1, device="cpu")
    for mode in ("dc", "ec", "bl", "offline"):
        assert evaluate(drills, tmp_path, mode=mode, guard=False, device="cpu").with_pnc.wer < 0.15, mode
    model, pairs = load(tmp_path, "cpu"), list(Release.open(drills).pairs("test"))
    streams, replay = [join(pairs[at : at + 15]) for at in range(0, 60, 15)], Replay()
    assert min(len(stream.tags) for stream in streams) > 5 * model.window
    written = replay.play(model.engine(guard=False), streams)
    # With so few words, whether a stream runs on at all depends on the machine's rounding.
    assert sum(pair.written in written[at // 15] for at, pair in enumerate(pairs)) >= 0.8 * len(pairs)
    assert replay.figures().run_ons < 0.05


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"chooser", "rtw"}))
def test_the_other_systems_learn(drills, drill_recipe, tmp_path, system):
    run = train(drills, tmp_path, system=system, recipe=drill_recipe, steps=70, validations=2, device="cpu")
    assert evaluate(drills, tmp_path, device="cpu").with_pnc.wer < 0.3
    assert run.validations[-1].loss < run.validations[0].loss


def test_a_resumed_run_equals_an_unbroken_one(small_release, tiny_recipe, tmp_path, monkeypatch):
    monkeypatch.setattr("noiviet.model.training.blocks.BLOCK_ROWS", 32)
    options = {"recipe": replace(tiny_recipe, dropout=0.1, batch_tokens=512), "steps": 32, "device": "cpu"}
    unbroken = train(small_release, tmp_path / "unbroken", **options)
    for stop in (5, 23):

        def interrupt(run, stop=stop):
            if run.steps == stop:
                signal.raise_signal(signal.SIGINT)

        with pytest.raises(KeyboardInterrupt):
            train(small_release, tmp_path / "broken", on_step=interrupt, **options)
        assert last_checkpoint(tmp_path / "broken").notes["run"]["steps"] == stop + 1
    resumed = train(small_release, tmp_path / "broken", **options)
    assert resumed.positions == unbroken.positions
    assert resumed.epochs > 1
    ours, theirs = (last_checkpoint(tmp_path / name).tensors for name in ("broken", "unbroken"))
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


def test_minutes_bound_the_run_and_the_best_is_kept(small_release, tiny_recipe, tmp_path):
    run = train(small_release, tmp_path, recipe=tiny_recipe, minutes=0.01, steps=10**6, device="cpu")
    assert run.seconds >= 0.6
    assert run.steps < 10**4
    kept = TensorFile.read(Location.of(tmp_path / "model.safetensors")).notes["run"]
    assert kept["validations"][-1]["wer"] == min(validation.wer for validation in run.validations)


def test_two_processes_train_together(small_release, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--standalone"]
    launch += ["--local-addr=127.0.0.1", "-m", "noiviet", "train", str(small_release), "--out", str(tmp_path)]
    options = ["--steps=2", "--batch-tokens=256", "--device=cpu"]
    done = subprocess.run([*launch, *options], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("2 steps") == 1
    assert "FutureWarning" not in done.stderr
    assert len(last_checkpoint(tmp_path).notes["run"]["positions"]) == 2
    assert load(tmp_path, "cpu").write("xin chào")


@pytest.mark.parametrize(("device", "name"), [("cpu", "laptop"), ("mps", "laptop"), ("cuda:1", "gpu")])
def test_the_preset_suits_the_device(device, name, monkeypatch):
    monkeypatch.setattr("noiviet.model.training.train.choose_device", torch.device)
    assert preset(None, device, "rtw") is PRESETS[name]


def test_a_model_or_another_run_is_not_overwritten(
    trained_folder, drills, drill_recipe, small_release, tmp_path
):
    folder = shutil.copytree(trained_folder, tmp_path / "model")
    before = (folder / "model.safetensors").read_bytes()
    assert train(drills, folder, recipe=drill_recipe, steps=300).steps == 300
    with pytest.raises(NoivietError, match="another release and system"):
        train(small_release, folder, system="rtw", recipe=drill_recipe)
    (folder / "resume.safetensors").unlink()
    with pytest.raises(NoivietError, match="already holds a model"):
        train(drills, folder, recipe=drill_recipe)
    assert (folder / "model.safetensors").read_bytes() == before
    assert train(drills, folder, recipe=drill_recipe, steps=1, restart=True).steps == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: data[:20_000] + bytes([data[20_000] ^ 1]) + data[20_001:], "checksum is wrong"),
        (lambda _: safetensors.torch.save({"shared.weight": torch.ones(1)}), "not made by `noiviet train`"),
        (
            lambda _: safetensors.torch.save({NOTES: as_tensor(json.dumps({"format_version": 99}).encode())}),
            "version 99 needs a newer noiviet",
        ),
    ],
)
def test_a_bad_checkpoint_is_named(trained_folder, tmp_path, damage, message):
    (tmp_path / "model.safetensors").write_bytes(damage((trained_folder / "model.safetensors").read_bytes()))
    with pytest.raises(NoivietError, match=message):
        load(tmp_path)


@pytest.mark.parametrize("command", ["train . --out model", "write --model .", "export . --out model"])
def test_a_missing_extra_is_named(command, trained_folder):
    program = "import sys; sys.modules['torch'] = None; from noiviet.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        capture_output=True,
        text=True,
        input="",
        cwd=trained_folder,
    )
    assert (done.returncode, done.stderr) == (1, "noiviet: models need torch: pip install '.[model]'\n")
