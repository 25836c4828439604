"""Settings for a process that will read large logs for a long time."""

import ctypes
import gc
import platform

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before any thread starts. Each would get a heap of its own, and keep a log's worth free."""
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)


def settle_in() -> None:
    # What start-up made stays for good, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(10_000)
    # Once it has freed a block this large, glibc keeps a log's memory for the next log.
    bytes(4 * 2**20)


def give_back_memory() -> None:
    """What a storm has freed stays with the process otherwise."""
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)
