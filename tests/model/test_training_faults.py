"""Whatever happens to a run, its folder holds a whole model, and no process is left."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import count

import psutil
import pytest

from noiviet import NoivietError, train
from noiviet.io.disk import DRAFT_SUFFIX, Disk
from noiviet.io.locations import Location
from noiviet.model import load
from noiviet.model.tensor_file import TensorFile

pytestmark = pytest.mark.slow

MODEL, RESUME = "model.safetensors", "resume.safetensors"


@pytest.fixture(scope="module")
def fit(small_release, tiny_recipe):
    def fit(folder, seed=0, **options):
        options = {"steps": 2, "validations": 2, "device": "cpu"} | options
        return train(small_release, folder, recipe=replace(tiny_recipe, seed=seed), **options)

    return fit


@pytest.fixture(scope="module")
def finished(fit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    fit(folder)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "model")


def notes(file):
    return TensorFile.read(Location.of(file)).notes


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def names(folder):
    return {file.name for file in folder.rglob("*")}


def interrupt(run):
    signal.raise_signal(signal.SIGINT)


def test_a_second_run_into_one_folder_is_refused(fit, tmp_path):
    def intrude(run):
        with pytest.raises(NoivietError, match="another noiviet job"):
            fit(tmp_path, seed=1, restart=True)

    fit(tmp_path, on_step=intrude)
    assert notes(tmp_path / MODEL)["settings"]["seed"] == 0


@pytest.mark.parametrize("size", [None, 0, 5000])
def test_a_lost_model_is_made_again(fit, folder, size):
    (folder / MODEL).unlink() if size is None else os.truncate(folder / MODEL, size)
    run = fit(folder)
    assert run.steps == run.best.steps == notes(folder / MODEL)["run"]["steps"] == 2
    latest = TensorFile.read(Location.of(folder / RESUME)).tensors
    assert load(folder, "cpu").network.embedding.weight.equal(latest["embedding.weight"])


def test_another_model_put_in_the_folder_is_not_taken_for_a_lost_one(fit, folder, tmp_path):
    fit(tmp_path / "other", seed=1)
    shutil.copy(tmp_path / "other" / MODEL, folder)
    before = contents(folder)
    with pytest.raises(NoivietError, match="already holds a model"):
        fit(folder)
    assert contents(folder) == before


def test_an_interrupted_restart_changes_nothing_and_can_be_resumed(fit, folder, finished):
    with pytest.raises(KeyboardInterrupt):
        fit(folder, seed=1, steps=4, restart=True, on_step=interrupt)
    fit(folder)
    assert contents(folder) == contents(finished)
    steps = []
    fit(folder, seed=1, steps=4, on_step=lambda run: steps.append(run.steps))
    assert steps == [3, 4]
    assert notes(folder / MODEL)["settings"]["seed"] == 1
    assert names(folder) == {MODEL, RESUME}


def fail_at(change, monkeypatch):
    """Makes the disk fail at its nth change."""
    changes = count()

    def failing(method):
        def call(*arguments):
            if next(changes) == change:
                raise OSError("the disk failed")
            return method(*arguments)

        return call

    for name in ("write", "copy", "remove", "remove_folder"):
        monkeypatch.setattr(Disk, name, failing(getattr(Disk, name)))


def test_a_model_survives_a_failure_at_any_point_of_a_restart(fit, finished, tmp_path, monkeypatch):
    fit(tmp_path / "unbroken", seed=1)
    old, new = (load(place, "cpu").network.embedding.weight for place in (finished, tmp_path / "unbroken"))
    for change in count():
        folder = shutil.copytree(finished, tmp_path / str(change))
        with monkeypatch.context() as patch:
            fail_at(change, patch)
            try:
                fit(folder, seed=1, restart=True)
                break
            except OSError:
                pass
        assert any(map(load(folder, "cpu").network.embedding.weight.equal, (old, new)))
        assert len({notes(file)["settings"]["seed"] for file in folder.glob("*.safetensors")}) == 1
        fit(folder, seed=1, restart=not (folder / ".noiviet/restart" / RESUME).exists())
        assert load(folder, "cpu").network.embedding.weight.equal(new)
        assert names(folder) == {MODEL, RESUME}
    assert change > 8


def test_drafts_left_by_a_kill_are_removed(fit, folder):
    (folder / f".{RESUME}.0badcafe{DRAFT_SUFFIX}").write_bytes(b"half")
    fit(folder)
    assert names(folder) == {MODEL, RESUME}


def test_the_run_is_saved_when_a_worker_is_stopped(fit, tmp_path, monkeypatch):
    monkeypatch.setattr("noiviet.schemas.release.BATCH_ROWS", 32)
    others, steps = set(psutil.Process().children()), []

    def stop_workers(run):
        steps.append(run.steps)
        for worker in set(psutil.Process().children()) - others:
            worker.terminate()

    with pytest.raises(NoivietError, match="a worker process was killed"):
        fit(tmp_path, steps=500, workers=1, on_step=stop_workers)
    assert notes(tmp_path / RESUME)["run"]["steps"] == steps[-1]
    assert set(psutil.Process().children()) <= others


SCRIPT = """
import multiprocessing, sys
from noiviet import train
from noiviet.model.recipes import Recipe, Shape

multiprocessing.set_start_method("forkserver")
recipe = Recipe(Shape(700, 16, 2, 8, 16, 1, 1, bigrams=0), batch_tokens=2048)
report = lambda run: run.epochs > 2 and print("fed by a worker", flush=True)
train(*sys.argv[1:], recipe=recipe, steps=10**6, workers=1, device="cpu", on_step=report)
"""


def test_a_plain_script_gets_workers_and_they_end_with_it(small_release, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", small_release, tmp_path / "model"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as trainer:
        said = trainer.stdout.readline()
        workers = psutil.Process(trainer.pid).children()
        trainer.kill()
        _, errors = trainer.communicate(timeout=60)  # the pipes close when the last worker has ended
    assert (said, errors, len(workers)) == ("fed by a worker\n", "", 1)
