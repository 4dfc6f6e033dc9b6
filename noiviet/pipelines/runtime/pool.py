"""Worker processes for the local runner.

Beam's own local workers each import Beam, get a fixed share of the work, listen on every network
interface, and hang the job when one is killed. `multiprocessing` would run the user's script again in each.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, cast

from noiviet.errors import JobError
from noiviet.machine import cores
from noiviet.pipelines.runtime.stages import Listener, listening
from noiviet.pipelines.runtime.worker import Outcome

Call = Callable[[], Any]

WORKER_MEMORY = 1 << 30
SERVE = "from noiviet.pipelines.runtime.worker import serve; serve()"
TUNING = {
    "OMP_NUM_THREADS": "1",  # a worker has one core; Arrow's pool obeys this too
    "OPENBLAS_NUM_THREADS": "1",
    # One heap for Arrow and NumPy, which keeps a batch's memory for the next instead of faulting it in again.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_MMAP_THRESHOLD_": str(256 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}


def available_workers() -> int:
    """As many as this process has cores, and the machine has memory for."""
    return max(1, min(cores(), os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // WORKER_MEMORY))


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=TUNING | os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            process_group=0,  # Ctrl-C is for the driver, which then stops its workers
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def run(self, call: Call, listener: Listener) -> Any:
        try:
            pickle.dump(pickle.dumps(call), self._calls)
            self._calls.flush()
            while not isinstance(message := pickle.load(self._answers), Outcome):
                listener(message)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = self._process.wait()
            cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise JobError(f"a worker process {cause} (if memory ran out, use fewer workers)") from None
        if message.error:
            raise message.error
        return message.value

    def kill(self) -> None:
        self._process.kill()

    def reap(self) -> None:
        with suppress(BrokenPipeError):
            self._process.communicate()


class Pool:
    """Gives each call to the first worker that is free. With no workers, it makes the call itself."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._threads = ThreadPoolExecutor(size or 1)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, call: Call, listener: Listener) -> Future[Any]:
        if self._workers:
            return self._threads.submit(self._run, call, listener)
        future: Future[Any] = Future()
        with listening(listener):
            future.set_result(call())
        return future

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.reap()

    def _run(self, call: Call, listener: Listener) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(call, listener)
        finally:
            self._idle.put(worker)
