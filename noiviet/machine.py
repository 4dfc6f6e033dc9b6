"""What this process has to work with."""

import os


def cores() -> int:
    """Those that it may run on, which in a container are often fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
