"""The one pool of worker processes. Each has pipes of its own, so either end sees the other die.

The pools of `multiprocessing` run the user's script again in each worker. They and loky's also share one pipe
among their workers, and hang for good when one is killed in the middle of an answer.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

from noiviet.errors import JobError
from noiviet.workers.worker import Listener, Reply, Request, listening

Value = TypeVar("Value")
Answer = TypeVar("Answer")

SERVE = "from noiviet.workers.worker import serve; serve()"
TUNING = {
    "OMP_NUM_THREADS": "1",  # a worker has one core; Arrow's pool obeys this too
    "OPENBLAS_NUM_THREADS": "1",
    # One heap for Arrow and NumPy, which keeps a batch's memory for the next instead of faulting it in again.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_MMAP_THRESHOLD_": str(256 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # and has it in huge pages, where the system offers them
}


def map_in_workers(
    function: Callable[[Value], Answer], values: Iterable[Value], workers: int, *, here: int = 1
) -> Generator[Answer, None, None]:
    """Like `map`. A list is handed out at once, and an iterator is read one value ahead for each worker.

    This process takes the first `here` values itself, while the workers start.
    """
    if not workers:
        yield from map(function, values)
        return
    ahead, values = len(values) if isinstance(values, Sized) else workers, iter(values)
    with closing(Pool(workers)) as pool:
        first = list(islice(values, here))
        waiting = deque(pool.submit(function, value) for value in islice(values, ahead))
        yield from map(function, first)
        while waiting:
            answer = waiting.popleft().result()
            waiting.extend(pool.submit(function, value) for value in islice(values, 1))
            yield answer


class Pool:
    """Gives each call to the first worker that is free. With no workers, it makes the call itself."""

    def __init__(self, size: int) -> None:
        self._workers = [_Worker() for _ in range(size)]
        self._threads = ThreadPoolExecutor(size or 1)
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(
        self, function: Callable[[Value], Answer], value: Value, listener: Listener = lambda share: None
    ) -> Future[Answer]:
        """The listener hears what the function passes to `report`."""
        if self._workers:
            return self._threads.submit(self._call, function, value, listener)
        future: Future[Answer] = Future()
        with listening(listener):
            future.set_result(function(value))
        return future

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(BrokenPipeError):
                worker.process.communicate()

    def _call(self, function: Callable[[Any], Any], value: Any, listener: Listener) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(function, value, listener)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=TUNING | os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            process_group=0,  # Ctrl-C is for the driver, which then stops its workers
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self._function: object = None

    def call(self, function: Callable[[Any], Any], value: Any, listener: Listener) -> Any:
        is_known = function is self._function
        request = Request(None if is_known else pickle.dumps(function), pickle.dumps(value))
        self._function = function
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            while not isinstance(message := pickle.load(self._replies), Reply):
                listener(message)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = self.process.wait()
            cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise JobError(f"a worker process {cause} (if memory ran out, use fewer workers)") from None
        if message.error:
            raise message.error
        return message.value
