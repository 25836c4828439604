"""Whether this machine, or the container or systemd unit, has room for a second process."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

LEAST_CORES = 1.5
LEAST_MEMORY = 500 * 10**6


def has_room(root: Path = Path("/")) -> bool:
    groups = list(_control_groups(root))
    cores = min([_cores(), *map(_quota, groups)])
    memory = min([_installed_memory(), *map(_memory, groups)])
    return cores >= LEAST_CORES and memory >= LEAST_MEMORY


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # macOS has none
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _installed_memory() -> float:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _control_groups(root: Path) -> Iterator[Path]:
    """With their ancestors, whose limits hold too. A container sees its own group as the top."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        controllers, _, path = line.partition(":")[2].partition(":")
        own = Path(path.lstrip("/"))
        yield from (root / "sys/fs/cgroup" / controllers / each for each in (own, *own.parents))


def _quota(group: Path) -> float:
    """In cores. Versions 2 and 1 name the files differently; "max" or -1 means no limit."""
    words = _text(group / "cpu.max").split() or [
        _text(group / f"cpu.cfs_{name}_us") for name in ("quota", "period")
    ]
    with suppress(ValueError, ZeroDivisionError):
        quota, period = map(int, words)
        if quota > 0:
            return quota / period
    return math.inf


def _memory(group: Path) -> float:
    limit = _text(group / "memory.max") or _text(group / "memory.limit_in_bytes")
    return int(limit) if limit.isdecimal() else math.inf


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
