import os
from functools import partial
from itertools import count, islice

import psutil
import pytest

from noiviet.errors import JobError
from noiviet.workers.pool import map_in_workers

# Cuts short the next large write to a pipe, as a kill does.
DIE_WHILE_REPLYING = """
import os, pickle, threading
whole = pickle.dumps
def half(message):
    threading.Timer(0.1, os._exit, [1]).start()
    return whole(bytes(1 << 20))[: 1 << 19]
pickle.dumps = half
"""


@pytest.mark.parametrize("workers", [0, 2])
def test_answers_come_in_order(workers):
    assert list(map_in_workers(str, range(9), workers)) == list("012345678")
    assert list(map_in_workers(str, [], workers)) == []


def test_an_endless_stream_is_read_a_little_ahead_and_its_workers_end():
    others, values = psutil.Process().children(), count()
    assert list(islice(map_in_workers(str, values, 2), 4)) == list("0123")
    assert next(values) == 6
    assert psutil.Process().children() == others


def test_a_function_keeps_its_state_in_its_worker():
    remember = partial(dict.setdefault, {}, "first")
    assert list(map_in_workers(remember, "abcd", 1)) == list("abbb")


def test_an_error_keeps_its_type():
    with pytest.raises(FileNotFoundError):
        list(map_in_workers(os.stat, [".", "no such file"], 1))


def test_a_worker_that_dies_in_the_middle_of_a_reply_is_noticed():
    with pytest.raises(JobError, match="a worker process exited with status 1"):
        list(map_in_workers(exec, ["pass", f"exec({DIE_WHILE_REPLYING!r}, {{}})", "pass"], 1))
