"""What this process has to work with."""

import gc
import os

WORKER_MEMORY = 1 << 30


def cores() -> int:
    """Those that it may run on, which in a container are often fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def available_workers() -> int:
    """As many as this process has cores, and the machine has memory for."""
    return max(1, min(cores(), os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // WORKER_MEMORY))


def collect_less_often() -> None:
    """For a process of our own. Its stages make few cycles, and what lives long is mostly in their caches."""
    gc.set_threshold(300_000, 300)
