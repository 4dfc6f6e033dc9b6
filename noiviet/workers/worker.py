"""A worker process: takes pickled calls on standard input and answers on standard output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

from noiviet.machine import collect_less_often

Listener = Callable[[float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_load_function = lru_cache(maxsize=1)(pickle.loads)  # so that it keeps its caches from call to call


@dataclass(frozen=True)
class Request:
    """Its parts are pickled on their own, so that one that fails to load is only a failed call."""

    function: bytes | None  # None for the same as last time
    value: bytes


@dataclass(frozen=True)
class Reply:
    value: Any = None
    error: Exception | None = None


def report(share: float) -> None:
    """Lets a slow function say how much of its value it has dealt with."""
    if listener := _listener.get():
        listener(share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def serve() -> None:
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_receive, args=[requests], daemon=True).start()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot garble a reply
    collect_less_often()

    def send(message: float | Reply) -> None:
        with suppress(BrokenPipeError):
            replies.write(pickle.dumps(message))
            replies.flush()

    function = b""
    with listening(send):
        while request := requests.get():
            function = request.function or function
            send(_attempt(function, request.value))


def _receive(requests: SimpleQueue[Request]) -> None:
    """Ends the process as soon as the driver is gone, even in the middle of a call."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(function: bytes, value: bytes) -> Reply:
    try:
        return Reply(_load_function(function)(pickle.loads(value)))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return Reply(error=error)
