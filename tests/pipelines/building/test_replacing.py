"""A failure at each step of a build that replaces a release."""

import errno
import itertools
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import pytest

from noiviet import NoivietError, build, noisy, verify
from noiviet.io.locations import Location
from noiviet.io.locking import locked
from noiviet.pipelines.noising import rows
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow

MINE = {"notes.txt": b"mine", "data/notes.txt": b"also mine"}


class Killed(BaseException):
    """Unlike the other failures, it lets no later step happen."""


FAILURES = {"full disk": OSError(errno.ENOSPC, "No space"), "ctrl-c": KeyboardInterrupt(), "kill": Killed()}


def fail_at(step, failure, folder, patch):
    """Fails the change of this number among those to the folder, its lock and its work files aside."""
    steps = itertools.count()

    def failing(change):
        def changed(location, *arguments):
            target = arguments[0] if change.__name__ == "copy_to" else location
            if target.address.startswith(folder.address) and not {"work", "claims"} & {
                *Path(str(target)).parts
            }:
                now = next(steps)
                if now == step or (now > step and isinstance(failure, Killed)):
                    raise failure
            change(location, *arguments)

        return changed

    for name in ("write_bytes", "copy_to", "remove", "remove_folder"):
        patch.setattr(Location, name, failing(getattr(Location, name)))


def stage_again(release, job, *_):
    """Spares each of many builds the same Beam job."""
    for shard in release.manifest.all_shards():
        (release.location / shard.path).copy_to(job.staging / shard.path)
    return release.manifest


def files_of(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.files()}


@pytest.mark.parametrize(
    ("place", "has_scratch", "failure"),
    [
        ("disk", True, "full disk"),
        ("disk", False, "ctrl-c"),
        ("disk", False, "kill"),
        ("bucket", True, "kill"),
    ],
)
def test_a_release_is_whole_after_a_failure_at_any_step(
    place, has_scratch, failure, save, news, tmp_path, monkeypatch, request
):
    root = Location.of(request.getfixturevalue("bucket") if place == "bucket" else tmp_path)
    file = save(news(5, seed=1))
    old, new = build(save(news(9), "old.txt"), tmp_path / "old"), build(file, tmp_path / "new")
    wholes = [MINE | files_of(old.location), MINE | files_of(new.location)]
    options = {"overwrite": True, "scratch": tmp_path / "scratch" if has_scratch else None}
    monkeypatch.setattr("noiviet.pipelines.building.build.stage_release", partial(stage_again, new))
    survivors = set()
    for step in itertools.count():
        out = root / f"out-{step}"
        for path, content in wholes[0].items():
            (out / path).write_bytes(content)
        with monkeypatch.context() as patch:
            fail_at(step, FAILURES[failure], out, patch)
            try:
                build(file, out, **options)
            except (NoivietError, OSError, KeyboardInterrupt, Killed):
                pass
            else:
                break
        survivor = Release.open(out)
        survivors.add(which := [old.manifest, new.manifest].index(survivor.manifest))
        assert list(survivor.pairs("train"))
        if failure == "kill":
            verify(out)
        assert {path: it for path, it in files_of(out).items() if path[0] != "."} == wholes[which]

    assert survivors == {0, 1} and files_of(out) == wholes[1]


def kill_while_replacing(out, file, monkeypatch):
    copy = Location.copy_to

    def copy_all_but_the_card(source, target):
        if target == out / "README.md":
            raise Killed
        copy(source, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Location, "copy_to", copy_all_but_the_card)
        build(file, out, overwrite=True)
    assert not (out / "manifest.json").exists()


def test_the_next_build_first_finishes_a_replacement(save, news, tmp_path, monkeypatch):
    out = build(save(news(50)), tmp_path / "out").location
    kill_while_replacing(out, save(news(20)), monkeypatch)
    with pytest.raises(NoivietError, match="already holds a release"):
        build(save(news(30)), out)

    assert (out / "manifest.json").exists() and Release.open(out).manifest.counts.lines == 20


def test_noisy_first_finishes_a_replacement_under_the_builds_lock(save, news, tmp_path, monkeypatch):
    out = build(save(news(50)), tmp_path / "out").location
    kill_while_replacing(out, save(news(20)), monkeypatch)
    before = files_of(out)
    with locked(out), pytest.raises(NoivietError, match="another noiviet job"):
        noisy(out, simulate=True)
    assert files_of(out) == before

    noisy(out, simulate=True)
    release = Release.open(out)
    assert (release.location, release.manifest.counts.lines) == (out, 20)
    assert list(verify(out).noisy) == ["simulated"]


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_a_replacement_that_is_cut_short_while_a_set_is_made(is_rebuilt, save, news, tmp_path, monkeypatch):
    out, simulated = build(save(news(50)), tmp_path / "out").location, rows.simulated

    def simulated_during_a_build(*arguments):
        pending = simulated(*arguments)
        kill_while_replacing(out, save(news(50, seed=is_rebuilt)), monkeypatch)
        return pending

    monkeypatch.setattr(rows, "simulated", simulated_during_a_build)
    with pytest.raises(NoivietError, match="was rebuilt") if is_rebuilt else nullcontext():
        noisy(out, simulate=True)
    assert (out / "manifest.json").exists()
    assert list(verify(out).noisy) == ([] if is_rebuilt else ["simulated"])
