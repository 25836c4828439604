"""On two cores each process keeps to one, or their threads chase each other from core to core."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MOST_PASSES = 5


@contextmanager
def a_core_each(first: int, second: int) -> Iterator[None]:
    """With more cores they are not in each other's way, and are left alone."""
    cores = os.sched_getaffinity(first) if hasattr(os, "sched_getaffinity") else set()
    if len(cores) != 2:
        yield
        return
    try:
        _confine(first, {min(cores)})
        _confine(second, {max(cores)})
        yield
    finally:
        _confine(first, cores)


def _confine(process: int, cores: set[int]) -> None:
    """A thread that starts meanwhile may inherit the old cores, so it looks again."""
    for _ in range(MOST_PASSES):
        threads: list[Path] = []
        with suppress(OSError):
            threads = list(Path(f"/proc/{process}/task").iterdir())
        if not sum(_moved(int(thread.name), cores) for thread in threads):
            return


def _moved(thread: int, cores: set[int]) -> bool:
    try:
        if os.sched_getaffinity(thread) == cores:
            return False
        os.sched_setaffinity(thread, cores)
    except OSError:  # it has ended, or a sandbox forbids this
        return False
    return True
