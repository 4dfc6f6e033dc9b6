"""Real processes, really killed."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from noiviet import NoivietError, build, verify
from noiviet.pipelines.building import buckets, job, scanning
from noiviet.schemas.release import Release

pytestmark = pytest.mark.slow

# With no `__main__` guard, as users write scripts. It kills itself just before it makes a certain file.
DOOMED_SCRIPT = """
import os, re, signal, sys
import noiviet
from noiviet.pipelines.building.job import Batching

def die_at_file(event, arguments):
    if event in ("os.rename", "shutil.rmtree") and re.search(sys.argv[3], f"{event} {arguments}"):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die_at_file)
noiviet.build(sys.argv[1], sys.argv[2], workers=int(sys.argv[4]), batching=eval(sys.argv[5]))
"""


@pytest.fixture
def run_script(news_file, small_build, tmp_path):
    (script := tmp_path / "script.py").write_text(DOOMED_SCRIPT)

    def run(python, out, moment, workers):
        batching = repr(small_build.keywords["batching"])
        return subprocess.run([python, script, news_file, out, moment, str(workers), batching]).returncode

    return run


@pytest.fixture(scope="module")
def large_file(news, tmp_path_factory):
    """Enough to keep the command's workers busy while they are stopped."""
    file = tmp_path_factory.mktemp("large") / "large.txt"
    file.write_text("\n".join(news(30_000)) + "\n", encoding="utf-8")
    return file


@pytest.fixture
def redone(monkeypatch):
    """The scans and buckets that builds in this process work on."""
    names = []
    run, fill = scanning._Scanner.run, buckets._fill
    monkeypatch.setattr(scanning._Scanner, "run", lambda it: names.append(it.name) or run(it))
    monkeypatch.setattr(buckets, "_fill", lambda *it: names.append(it[1].name) or fill(*it))
    return names


@contextmanager
def running_build(file, out):
    """A two-worker build that has started on its buckets, and its workers."""
    command = [sys.executable, "-m", "noiviet", "build", file, "--out", out, "--workers=2"]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    )
    with process:
        try:
            while not any(out.glob(".noiviet/work/*/done/catalog-*.json")):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.005)
            yield process, psutil.Process(process.pid).children()
        finally:
            process.kill()


def assert_ends_soon(process, workers, out):
    message = process.communicate(timeout=10)[1]
    assert len(workers) == 2
    deadline = time.monotonic() + 5
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)
    assert [entry.name for entry in out.iterdir()] == [".noiviet"]
    return message


@pytest.mark.parametrize(
    ("moment", "left"),
    [
        ("done/scan-16384-1", ["scan", "bucket", "bucket", "bucket"]),
        ("ledgers/bucket-0", ["bucket"] * 3),
        ("release/data/train-00001", []),
        ("out/manifest.json", []),
        ("rmtree.*work", []),
    ],
)
def test_a_killed_build_resumes(
    moment, left, run_script, news_file, news_release, small_build, redone, tmp_path
):
    out = tmp_path / "out"
    assert run_script(sys.executable, out, moment, workers=1) == -signal.SIGKILL
    assert (out / "manifest.json").exists() == (moment == "rmtree.*work")
    resumed = small_build(news_file, out, workers=1)

    assert resumed.manifest == news_release.manifest
    assert [name.partition("-")[0] for name in redone] == left
    assert not (out / ".noiviet").exists()
    assert all((resumed.location / it.path).sha256() == it.sha256 for it in resumed.manifest.all_shards())


def test_two_workers_in_a_plain_script_give_the_same_bytes(run_script, news_release, tmp_path):
    (spaced := tmp_path / "my env").symlink_to(sys.prefix)
    python = spaced / os.path.relpath(sys.executable, sys.prefix)
    assert run_script(python, tmp_path / "out", "no such file", workers=2) == 0

    assert Release.open(tmp_path / "out").manifest == news_release.manifest
    verify(tmp_path / "out")


def test_a_killed_worker_ends_the_job(large_file, tmp_path):
    out = tmp_path / "out"
    with running_build(large_file, out) as (process, workers):
        workers[0].kill()
        message = assert_ends_soon(process, workers, out)

    assert process.returncode == 1
    assert message.startswith("noiviet: a worker process was killed by signal 9")
    assert message.endswith("run the same command again to resume\n") and message.count("\n") == 1
    assert build(large_file, out, workers=1).manifest == build(large_file, tmp_path / "fresh").manifest


def test_ctrl_c_ends_the_job(large_file, tmp_path):
    with running_build(large_file, tmp_path) as (process, workers):
        os.killpg(process.pid, signal.SIGINT)
        message = assert_ends_soon(process, workers, tmp_path)

    assert process.returncode == 130
    assert message == "noiviet: interrupted; run the same command again to resume\n"


def test_a_second_build_is_refused_and_workers_die_with_their_driver(large_file, save, news, tmp_path):
    out = tmp_path / "out"
    with running_build(large_file, out) as (process, workers):
        process.send_signal(signal.SIGSTOP)
        with pytest.raises(NoivietError, match="another noiviet job is writing"):
            build(save(news(50)), out, overwrite=True)
        assert any(out.glob(".noiviet/work/*/spills/*"))
        process.kill()
        assert assert_ends_soon(process, workers, out) == ""


def test_no_room_to_write_ends_the_job(news_file, news_release, small_build, tmp_path):
    """A limit on file size fails a write in the middle as a full disk does, and needs no mount."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(NoivietError, match=r"no room to write .*spills.* run the same command again"):
            small_build(news_file, tmp_path, workers=2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert not [child for child in psutil.Process().children() if "noiviet" in " ".join(child.cmdline()[1:])]
    assert [entry.name for entry in tmp_path.iterdir()] == [".noiviet"]
    assert small_build(news_file, tmp_path, workers=1).manifest == news_release.manifest


def stop_before_writing(stage, share):
    if stage == "writing":
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    "change", ["input", "seed", "privacy", "style", "lexicon", "grammar", "train", "test"]
)
def test_stale_work_is_never_reused(change, save, news, redone, tmp_path, monkeypatch, request):
    file, lexicon, out = save(news(200)), save(["UBND\tu bê"], "words.tsv"), tmp_path / "out"
    sizes = {"train": 20, "validation": 5, "test": 5} if change in ("train", "test") else {}
    with pytest.raises(KeyboardInterrupt):
        build(file, out, lexicon=lexicon, **sizes, progress=stop_before_writing)
    redone.clear()
    if change == "input":  # with the same size and modification time
        before = file.stat()
        file.write_bytes(file.read_bytes().replace(b"km", b"kg"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    if change == "lexicon":
        save(["UBND\tu ba"], "words.tsv")
    if change == "grammar":
        monkeypatch.setattr(job, "grammar_fingerprint", lambda: "changed")
        job.code_fingerprint.cache_clear()
        request.addfinalizer(job.code_fingerprint.cache_clear)
    settings = {
        "seed": {"seed": 1},
        "privacy": {"keep_personal_data": True},
        "style": {"style": "as-written"},
        "train": sizes | {"train": 50},
        "test": sizes | {"test": 9},
    }.get(change, {})
    again = build(file, out, lexicon=lexicon, **settings)

    assert len(redone) == {"train": 0, "test": 1}.get(change, 2)
    assert again.manifest == build(file, tmp_path / "fresh", lexicon=lexicon, **settings).manifest
    assert not (out / ".noiviet").exists()


@pytest.mark.parametrize("kind", ["spills", "buckets", "ledgers"])
def test_work_files_that_a_power_cut_emptied_are_not_published(kind, save, news, tmp_path):
    file, out = save(news(200)), tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        build(file, out, progress=stop_before_writing)
    for work_file in out.glob(f".noiviet/work/*/{kind}/*"):
        work_file.write_bytes(b"")

    with pytest.raises(NoivietError, match="is damaged; run the same command again"):
        build(file, out)
    verify(build(file, out).location)


def test_a_worker_with_other_code_stops_the_job(save, news, tmp_path, monkeypatch):
    monkeypatch.setattr("noiviet.pipelines.building.build.code_fingerprint", lambda: "the launcher's")
    with pytest.raises(NoivietError, match="a worker's noiviet differs"):
        build(save(news(50)), tmp_path / "out")


def test_an_input_that_changes_during_the_build_is_an_error(save, news, tmp_path):
    def grow(stage, share):
        if stage == "writing":
            save(news(60))

    with pytest.raises(NoivietError, match=r"news\.txt changed while it was being read"):
        build(save(news(50)), tmp_path / "out", progress=grow)
