"""Requests to a bucket take tens of milliseconds each, so those that need not wait for each other do not."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AT_ONCE = 32
MOST_UPLOADS = 4  # that one step leaves unfinished, since each holds its bytes


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`. After an error or Ctrl-C, no more calls are begun."""
    finish_uploads()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(threads.map(function, items))


_behind: ContextVar[tuple[ThreadPoolExecutor, list[Future[None]]] | None] = ContextVar("behind", default=None)


@contextmanager
def uploading_behind() -> Iterator[None]:
    """In here, a write to a bucket returns at once. It is finished before the next look at the bucket."""
    finish_uploads()
    with ThreadPoolExecutor(MOST_UPLOADS) as threads:
        token = _behind.set((threads, []))
        try:
            yield
            finish_uploads()
        finally:
            _behind.reset(token)


def upload(send: Callable[[], None]) -> None:
    if not (behind := _behind.get()):
        return send()
    threads, unfinished = behind
    finish_uploads(but=MOST_UPLOADS - 1)
    return unfinished.append(threads.submit(send))


def finish_uploads(but: int = 0) -> None:
    """Waits for the oldest, and raises their errors."""
    _, unfinished = _behind.get() or (None, [])
    while len(unfinished) > but:
        unfinished.pop(0).result()
