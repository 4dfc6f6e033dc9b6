import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
import safetensors.torch
import torch

from noiviet import NoivietError, evaluate, train
from noiviet.io.locations import Location
from noiviet.model import load
from noiviet.model.labels import CASES, ENDINGS, KINDS, label_words
from noiviet.model.recipes import PRESETS
from noiviet.model.systems import SYSTEMS
from noiviet.model.tensor_file import NOTES, TensorFile, as_tensor
from noiviet.model.tokenizer import END
from noiviet.model.training.examples import Teacher, join, misheard
from noiviet.model.training.feed import Feed, Position
from noiviet.model.training.train import preset
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Tag
from noiviet.schemas.release import Release


def last_checkpoint(folder):
    return TensorFile.read(Location.of(folder / "resume.safetensors"))


def test_the_default_system_really_learns(trained_folder, drills):
    result = evaluate(drills, trained_folder, device="cpu")
    assert result.with_pnc.wer < 0.03 < 0.4 < evaluate(drills, "copy").with_pnc.wer
    assert result.streaming.tagger_f1 > 0.95
    assert 2 < result.streaming.lag_words < 5


def test_read_tag_write_really_learns(drills, drill_recipe, tmp_path):
    train(drills, tmp_path, system="rtw", recipe=drill_recipe, steps=500, device="cpu")
    for mode in ("dc", "ec", "bl", "offline"):
        assert evaluate(drills, tmp_path, mode=mode, device="cpu").with_pnc.wer < 0.15, mode


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"spans", "rtw"}))
def test_the_other_systems_learn(drills, drill_recipe, tmp_path, system):
    run = train(drills, tmp_path, system=system, recipe=drill_recipe, steps=120, device="cpu")
    assert evaluate(drills, tmp_path, device="cpu").with_pnc.wer < 0.3
    assert run.validations[-1].loss < run.validations[0].loss


def test_a_resumed_run_equals_an_unbroken_one(small_release, tiny_recipe, tmp_path, monkeypatch):
    monkeypatch.setattr("noiviet.schemas.release.BATCH_ROWS", 32)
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
    run = train(small_release, tmp_path, recipe=tiny_recipe, minutes=0.03, steps=10**6, device="cpu")
    assert run.seconds >= 1.8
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
    assert preset(None, device) is PRESETS[name]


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


@pytest.mark.parametrize("arguments", [["train", ".", "--out", "model"], ["write", "--model", "."]])
def test_a_missing_extra_is_named(arguments):
    program = "import sys; sys.modules['torch'] = None; from noiviet.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, input=""
    )
    assert (done.returncode, done.stderr) == (1, "noiviet: models need torch: pip install 'noiviet[model]'\n")


@pytest.fixture
def feed(small_release, random_model, tiny_recipe, monkeypatch):
    monkeypatch.setattr("noiviet.schemas.release.BATCH_ROWS", 32)
    recipe = replace(tiny_recipe, noise=0.0)
    return Feed(
        Release.open(small_release), Teacher(random_model("spans").tokenizer, SYSTEMS["spans"], recipe)
    )


def test_an_epoch_serves_each_word_once_among_the_processes(feed, pairs):
    words = 0
    for rank in range(2):
        for served in replace(feed, rank=rank, ranks=2).serve(Position()):
            if served.following.epoch:
                break
            words += (served.batch.labels[..., 0] >= 0).sum()
    assert words == sum(len(pair.tags) for pair in pairs)


def test_workers_do_not_change_the_batches(feed):
    alone, helped = (list(islice(feed.serve(Position(0, 0, 1, 2), workers), 20)) for workers in (0, 2))
    assert all(np.array_equal(a.batch.targets, b.batch.targets) for a, b in zip(alone, helped, strict=True))


def rebuilt(pair, heads):
    """The text that a faultless model would write from its labels."""
    labels, rewrites = label_words(pair, heads)
    texts = [
        CASES[case](word) + ENDINGS[mark] if tag == Tag.OUTSIDE else ""
        for word, (tag, _, case, mark) in zip(pair.spoken.split(), labels, strict=True)
    ]
    for rewrite in rewrites:
        texts[rewrite.start] = rewrite.text + ENDINGS[labels[rewrite.end - 1][3]]
    return " ".join(filter(None, texts))


@pytest.mark.parametrize("heads", [False, True])
def test_labels_lose_nothing(pairs, heads):
    for pair in [*pairs, join(pairs[:9])]:
        assert rebuilt(pair, heads) == pair.written


def test_misheard_words_are_taught_their_correction(pairs):
    heard = [misheard(pair, Random(0)) for pair in pairs]
    assert sum(noisy.spoken != pair.spoken for noisy, pair in zip(heard, pairs, strict=True)) > len(pairs) / 2
    for noisy in heard:  # only a dropped word is past correcting
        remaining = iter(noisy.written.split())
        assert all(word in remaining for word in rebuilt(noisy, heads=True).split())


@pytest.mark.parametrize("truncation", [0.0, 0.8])
def test_prefixes_are_cut_at_aligned_points(random_model, tiny_recipe, pairs, truncation):
    tokenizer = random_model("rtw").tokenizer
    teacher = Teacher(tokenizer, SYSTEMS["rtw"], replace(tiny_recipe, truncation=truncation, window=999))
    cut, random = 0, Random(0)
    for pair in pairs:
        example = teacher.example(pair, random)
        (lesson,) = example.lessons
        text = tokenizer.decode(lesson.target)
        if example.layout[0, lesson.end - 1] == END:
            assert text == pair.written
        else:
            cut += 1
            assert pair.written.startswith(f"{text} ")
            assert pair.tags[example.word_starts.index(lesson.end)] != Tag.INSIDE
    assert cut / len(pairs) == pytest.approx(truncation, abs=0.1)


def test_the_tokenizer_spells_any_text(random_model):
    tokenizer, text = random_model("rtw").tokenizer, "Ωmega 東京 3,5% ₫ 🙂 Nguyễn"
    assert tokenizer.decode(tokenizer.encode(text)) == text


def test_every_kind_has_a_label():
    assert set(KINDS) == set(Kind)
