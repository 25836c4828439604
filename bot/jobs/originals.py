"""Keeps text as it arrived, before it was redacted for the database.

A `redact` pattern can hide the very words that a rule looks for, so the bot diagnoses the
original. Originals are held in memory only. After a restart, or on another replica, the redacted
copy is diagnosed instead.
"""

from __future__ import annotations

import hashlib
import threading

from cachetools import LRUCache

MOST_CHARACTERS = 16 * 2**20


class Originals:
    def __init__(self) -> None:
        # Even a short text costs some memory.
        self._texts: LRUCache[bytes, str] = LRUCache(MOST_CHARACTERS, lambda text: len(text) + 1000)
        self._lock = threading.Lock()

    def remember(self, original: str, redacted: str) -> None:
        if original != redacted:
            with self._lock:
                self._texts[_key(redacted)] = original

    def of(self, redacted: str) -> str:
        with self._lock:
            return self._texts.get(_key(redacted), redacted)


def _key(redacted: str) -> bytes:
    return hashlib.sha256(redacted.encode(errors="replace")).digest()
