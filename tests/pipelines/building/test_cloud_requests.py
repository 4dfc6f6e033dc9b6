"""How many requests go to a bucket, which of them overlap, and what happens when one fails."""

import random
import threading
from collections import Counter
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pytest

from noiviet.io import cloud, ranges
from noiviet.io.locations import Location
from noiviet.io.overlapping import uploading_behind
from noiviet.pipelines.building import regrouping, spills
from noiviet.pipelines.runtime.checkpoints import Checkpoints

pytestmark = pytest.mark.slow
DATA = random.Random(0).randbytes(100_000)
REFUSAL = b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n"


@pytest.fixture
def impatient(monkeypatch):
    """The same policy, a hundred times as fast."""
    retry = cloud.PATIENCE["retry"]
    monkeypatch.setitem(cloud.PATIENCE, "timeout", cloud.PATIENCE["timeout"] / 100)
    monkeypatch.setitem(
        cloud.PATIENCE, "retry", retry.with_delay(0.01, 0.16).with_timeout(retry.timeout / 100)
    )


def stall(handler, reply):
    handler.rfile.read()  # until the client hangs up
    handler.close_connection = True


def stall_in_the_body(handler, reply):
    head, _, body = reply.partition(b"\r\n\r\n")
    handler.wfile.write(head + b"\r\n\r\n" + body[: len(body) // 2] if body else head)
    stall(handler, reply)


def hang_up(handler, reply):
    handler.wfile.write(reply[:-10])
    handler.close_connection = True


def be_unavailable(handler, reply):
    handler.wfile.write(REFUSAL % 503)


def copied(file):
    file.copy_to(file.parent / "copy")
    return (file.parent / "copy").read_bytes() == DATA


ACTIONS = {
    "read": lambda file: file.read_bytes() == DATA,
    "read a range": lambda file: file.read_range(7, 90_000) == DATA[7:90_000],
    "stat": lambda file: file.size() == len(DATA),
    "list": lambda file: file.parent.files() == [file],
    "write": lambda file: file.write_bytes(b"new") or file.read_bytes() == b"new",
    "write in two requests": lambda file: file.write_bytes(DATA * 90) or file.size() == 90 * len(DATA),
    "copy": copied,
    "delete": lambda file: file.remove() or not file.exists(),
}


@pytest.mark.parametrize("fault", [stall, stall_in_the_body, hang_up, be_unavailable])
@pytest.mark.parametrize("action", ACTIONS)
def test_a_request_is_made_again(action, fault, bucket, storage, impatient, monkeypatch):
    (file := Location.of(bucket) / fault.__name__ / action / "file").write_bytes(DATA)
    faults, send = [fault], storage.send

    def spoil_one(handler, kind, reply):
        if faults and kind == action.split()[0]:
            return faults.pop()(handler, reply)
        return send(handler, kind, reply)

    monkeypatch.setattr(storage, "send", spoil_one)
    assert ACTIONS[action](file)
    assert not faults


def test_a_request_that_never_succeeds_names_its_file(bucket, storage, impatient, monkeypatch):
    monkeypatch.setattr(storage, "send", lambda handler, kind, reply: be_unavailable(handler, reply))
    with pytest.raises(ConnectionError, match=f"^{bucket}/file: .*503"):
        (Location.of(bucket) / "file").read_bytes()


def test_any_reads_give_the_files_bytes(monkeypatch):
    monkeypatch.setattr(ranges, "FETCH_BYTES", 5000)
    dice, file = random.Random(1), ranges.RangeReader(lambda start, stop: DATA[start:stop], len(DATA))
    for _ in range(2000):
        at = file.seek(max(file.tell() + dice.choice([0, 0, -3000, 3000, -50_000]), 0))
        assert file.read(size := dice.randrange(8000)) == DATA[at : at + size]


def test_a_file_that_was_replaced_is_read_afresh(bucket):
    file = Location.of(bucket) / "file"
    for text in (b"one", b"two"):
        file.write_bytes(text)
        with file.open() as opened:
            assert opened.read() == text


def test_a_steps_uploads_overlap_and_are_seen_by_its_reads(bucket, storage, monkeypatch):
    together, send = threading.Barrier(3, timeout=10), storage.send
    monkeypatch.setattr(storage, "send", lambda *it: (it[1] == "write" and together.wait(), send(*it)))
    with uploading_behind():
        for name in "abc":
            (Location.of(bucket) / name).write_text(name)
        assert (Location.of(bucket) / "c").read_bytes() == b"c"
    assert not together.broken


def test_a_step_whose_upload_failed_is_not_recorded(bucket, storage, monkeypatch):
    work = Checkpoints(Location.of(bucket))
    with monkeypatch.context() as refusing, pytest.raises(ConnectionError, match="/file: 403"):
        refusing.setattr(Checkpoints, "load", lambda *it: None)
        refusing.setattr(storage, "send", lambda handler, *it: handler.wfile.write(REFUSAL % 403))
        work.once("step", dict, uploading_behind()(lambda: (work.folder / "file").write_text("a")))
    assert not (work.folder / "done").exists()


@pytest.fixture
def build_there(bucket, news, small_build):
    """Builds some lines from the bucket, with a spill for every 55 and a bucket for every 90."""

    def build_there(lines, out, **sizes):
        (file := Location.of(bucket) / str(lines) / "news.txt").write_text("\n".join(news(lines)))
        batching = replace(small_build.keywords["batching"], task_bytes=4000, bucket_rows=90)
        return small_build(file, out, batching=batching, **sizes)

    return build_there


def test_requests_grow_no_faster_than_the_input(build_there, bucket, storage):
    counts = []
    for lines in (500, 1500):
        storage.requests.clear()
        build_there(lines, f"{bucket}/out-{lines}")
        counts.append(storage.requests.total())
    assert counts[1] < 3 * counts[0]


def test_rounds_of_merging_read_each_index_once_and_change_no_shard(
    build_there, bucket, storage, monkeypatch, tmp_path
):
    indexes, send = Counter(), storage.send

    def note(handler, kind, reply):
        if handler.headers["Range"] == f"bytes=0-{spills.INDEX_BYTES - 1}":
            indexes[unquote(handler.path).partition("/spills/")[2]] += 1
        send(handler, kind, reply)

    monkeypatch.setattr(storage, "send", note)
    monkeypatch.setattr(regrouping, "FILES_A_BUCKET", 1)
    monkeypatch.setattr(regrouping, "FILES_A_MERGE", 3)
    there, here = (
        build_there(500, out, train=200, validation=20, test=20) for out in (f"{bucket}/out", tmp_path)
    )

    assert there.manifest == here.manifest
    assert set(indexes.values()) == {1}
    assert {name.split("-")[2] for name in indexes if name.startswith("merge")} == {"1", "3"}


def test_a_buckets_spills_are_read_at_once(bucket, storage, monkeypatch):
    files = [Location.of(bucket) / name for name in "abc"]
    for number, file in enumerate(files):
        spills.write(
            spills.SpillRows.of(pa.array([file.name]), np.array([number], np.uint64), np.zeros(1)), file
        )
    starts, stops = spills.entries_at(files, [0, 1])
    together, send = threading.Barrier(6, timeout=10), storage.send
    monkeypatch.setattr(storage, "send", lambda *it: (together.wait(), send(*it)))

    assert spills.read(files, starts, stops).text.to_pylist() == ["a", "b", "c"]
