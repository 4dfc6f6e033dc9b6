"""Processes that prepare batches, each on a connection of its own, so that either end sees the other die.

The pools of `multiprocessing` run the user's script again in each worker. They and loky's also share one pipe
among their workers, and hang for good when one is killed in the middle of an answer.
"""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeVar

from noiviet.errors import JobError

Value = TypeVar("Value")
Answer = TypeVar("Answer")


def map_in_workers(
    function: Callable[[Value], Answer], endless: Iterator[Value], count: int
) -> Iterator[Answer]:
    """Like `map`, but `count` values ahead."""
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        workers = [stack.enter_context(_started()) for _ in range(count)]
        first = next(endless)
        waiting = deque(threads.submit(_ask, worker, function, next(endless)) for worker in workers)
        yield function(first)  # while the workers start
        for worker, value in zip(cycle(workers), endless):
            answer = waiting.popleft().result()
            waiting.append(threads.submit(_ask, worker, value))
            yield answer


@contextmanager
def _started() -> Iterator[Connection]:
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            process_group=0,  # Ctrl-C is for the trainer, which then stops its workers
        )
    try:
        yield ours
    finally:
        process.kill()
        process.wait()


def _ask(worker: Connection, *messages: object) -> Any:
    try:
        for message in messages:
            worker.send(message)
        return worker.recv()
    except (EOFError, OSError):
        raise JobError("a batch worker was stopped (if memory ran out, use fewer --workers)") from None


def _serve(trainer: Connection) -> None:
    with suppress(EOFError, OSError):  # the trainer is gone
        function = trainer.recv()
        while True:
            trainer.send(function(trainer.recv()))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
