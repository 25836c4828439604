"""Fetches many small logs together, when the first of them is opened."""

from __future__ import annotations

import io
import zlib
from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)

BYTES_IN_ALL, LEAST_SHARE = 128 * 2**20, 64 * 2**10


def share_of(logs: int, most: int) -> int:
    """Returns how many bytes to keep of the end of each of a job's logs."""
    return min(max(BYTES_IN_ALL // max(logs, 1), LEAST_SHARE), most)


class ReadAhead(Generic[K]):
    """Keeps what it has fetched, compressed, since logs are read again and in any order.

    `fetch` returns each log or its error. Once it raises instead, it is not called again.
    Without `keeps_all`, only the last batch is kept.
    """

    def __init__(
        self,
        batches: Sequence[Sequence[K]],
        fetch: Callable[[Sequence[K]], Sequence[bytes | OSError]],
        keeps_all: bool = True,
    ) -> None:
        self._batch_of = {key: batch for batch in batches for key in batch}
        self._fetch, self._keeps_all = fetch, keeps_all
        self._kept: dict[K, bytes | OSError] = {}
        self._outage: OSError | None = None
        self._lock = Lock()

    def open(self, key: K) -> io.BytesIO:
        with self._lock:
            if key not in self._kept:
                self._load(self._batch_of[key])
            content = self._kept[key]
        if isinstance(content, OSError):
            raise type(content)(str(content))
        return io.BytesIO(zlib.decompress(content))

    def _load(self, batch: Sequence[K]) -> None:
        if not self._keeps_all:
            self._kept.clear()
        try:
            fetched = [self._outage] * len(batch) if self._outage else self._fetch(batch)
        except OSError as error:
            self._outage, fetched = error, [error] * len(batch)
        for key, each in zip(batch, fetched, strict=True):
            self._kept[key] = each if isinstance(each, OSError) else zlib.compress(each, 1)
