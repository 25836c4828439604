"""Compiles expressions for Hyperscan, which is slow, and so keeps the result between runs."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import hyperscan

from knowledge.rulebook.cache import cached

_VERSION: str = vars(hyperscan)["__version__"]


class Database:
    """One instance is safe to share between threads."""

    def __init__(self, kind: str, key: Iterable[bytes], build: Callable[[], bytes]) -> None:
        """`build` returns what `serialised` made. It is called only if the key is new."""
        stored = cached(kind, [_VERSION.encode(), _processor(), *key], build)
        self._database = hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
        self._threads = threading.local()

    def scan(self, text: bytes, on_match: Callable[..., bool | None], context: Any = None) -> None:
        """Stops early if `on_match` returns True."""
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = hyperscan.Scratch(self._database)
        try:
            self._database.scan(text, on_match, context=context, scratch=self._threads.scratch)
        except hyperscan.ScanTerminated:
            return


def serialised(expressions: Sequence[bytes], flags: int = 0) -> bytes:
    """Raises `hyperscan.error` if an expression cannot be used."""
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(expressions=expressions, ids=list(range(len(expressions))), flags=flags)
    return hyperscan.dumpb(database)


def _processor() -> bytes:
    """Identifies the CPU: a database is built for one instruction set, and nodes share homes."""
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open("rb") as lines:
        for line in lines:
            if line.startswith((b"flags", b"Features")):
                return line
    import platform

    return f"{platform.machine()} {platform.node()}".encode()
