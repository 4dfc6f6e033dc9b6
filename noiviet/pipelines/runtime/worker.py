"""A local worker process: takes pickled calls on standard input and answers on standard output."""

import gc
import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from noiviet.pipelines.runtime.stages import listening

YOUNG_OBJECTS = 100_000  # stages make many small objects and few cycles


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: Exception | None = None


def serve() -> None:
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=[calls], daemon=True).start()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot garble an answer
    gc.set_threshold(YOUNG_OBJECTS)

    def answer(message: float | Outcome) -> None:
        with suppress(BrokenPipeError):
            answers.write(pickle.dumps(message))
            answers.flush()

    with listening(answer):
        while True:
            answer(_attempt(calls.get()))


def _receive(calls: SimpleQueue[bytes]) -> None:
    """Ends the process as soon as the driver is gone, even in the middle of a call."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(call: bytes) -> Outcome:
    try:
        return Outcome(pickle.loads(call)())
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return Outcome(error=error)
