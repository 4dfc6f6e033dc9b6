"""Putting off the signals that end a process, until something that would outlive it has been stopped."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from noiviet.errors import JobError

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
TICK_SECONDS = 0.1
Pause = Callable[[float], None]


@contextmanager
def held() -> Iterator[Pause]:
    """Gives a way to sleep that fails once a signal has come. Nothing else in here is cut short by one.

    The signal takes effect on leaving. One that is ignored, as under `nohup`, stays so.
    """
    received: list[int] = []

    def pause(seconds: float) -> None:
        until = time.monotonic() + seconds
        while not received and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, TICK_SECONDS))
        if received:
            raise JobError(f"stopped by {signal.Signals(received[0]).name}")

    is_main = threading.current_thread() is threading.main_thread()  # no other thread can set a handler
    numbers = [it for it in ENDINGS if is_main and signal.getsignal(it) not in (signal.SIG_IGN, None)]
    before = {int(it): signal.signal(it, lambda number, _: received.append(number)) for it in numbers}
    try:
        yield pause
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:
            if before[received[0]] == signal.SIG_DFL:
                raise SystemExit(128 + received[0])  # unlike the signal, this frees the folder's lock
            signal.raise_signal(received[0])
