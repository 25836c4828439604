"""Learns the secrets of a log of any size, while something else reads it.

Hyperscan finds the words that may announce a secret, and only the text round them is examined.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO

import hyperscan

from knowledge.reading import Reader
from knowledge.redaction.finding import secrets_in
from knowledge.redaction.known import Known
from knowledge.redaction.spans import Span, encode, hide

_CUES = [
    rb"(?i)(?:token|key|secret|pass(?:word|wd|phrase)?|pwd|_pw|_pat|auth|authorization|bearer|login"
    rb"|cred(?:ential)?s?|cookie|signature|sig|wandb|mysql)[^a-z0-9]+[0-9]*[a-z]",
    rb"://[^\s/]*@|hooks?[./]|/bot[0-9]|curl ",
    rb"hf_|ghp_|sk-|eyJ|nvapi-|xox[a-z]-|glpat-|AKIA",
]
_KEY = len(_CUES)
_CUES += [rb"PRIVATE KEY"]
_BEFORE, _AFTER, _KEY_SIZE = 400, 600, 8 * 1024
_LONGEST_LINE = 4096
_DIGITS = b"0123456789"
# A log that is all cues must not be read much more slowly, so the work is rationed.
_HITS, _HITS_A_BLOCK = 100_000, 40
_BYTES, _BYTES_A_BLOCK = 512 * 1024, 256
_MOST_SEEN = 10_000
_threads = threading.local()


class LearningReader(Reader):
    def __init__(self, stream: IO[bytes], known: Known) -> None:
        super().__init__(stream)
        self._learner = _Learner(known)

    def __iter__(self) -> Iterator[bytes]:
        before = waiting = b""
        try:
            for block in super().__iter__():
                self._learner.study(before, waiting, block[:_KEY_SIZE])
                before, waiting = waiting[-_BEFORE:], block
                yield block
        finally:
            self._learner.renew()
            self._learner.study(before, waiting, b"")


def learn(known: Known, text: bytes) -> None:
    _Learner(known).study(b"", text, b"")


class _Learner:
    def __init__(self, known: Known) -> None:
        self._known = known
        self._seen: set[int] = set()
        self.renew()

    def renew(self) -> None:
        self._hits, self._bytes = _HITS, _BYTES

    def study(self, before: bytes, block: bytes, after: bytes) -> None:
        self._hits += _HITS_A_BLOCK
        self._bytes += _BYTES_A_BLOCK
        if not block or self._bytes <= 0:
            return
        text = b"".join((before, block, after))
        hits = _cues_in(text, self._hits)
        self._hits -= len(hits)
        # A cue that ends just after the block may have begun in it.
        first, last = len(before), len(before) + len(block) + _AFTER
        for start, end in self._windows(text, [hit for hit in hits if first <= hit[1] <= last]):
            self._examine(text[start:end])

    def _windows(self, text: bytes, hits: list[tuple[int, int]]) -> list[Span]:
        """The lines round each cue, unless the same words came before with other numbers."""
        windows: list[Span] = []
        if len(self._seen) > _MOST_SEEN:
            self._seen.clear()
        for cue, at in hits:
            words = hash(text[max(at - 12, 0) : at + 200].translate(None, _DIGITS)[:120])
            if words in self._seen and cue != _KEY:
                continue
            self._seen.add(words)
            start, end = _lines(text, at - _BEFORE, at + (_KEY_SIZE if cue == _KEY else _AFTER))
            if windows and start <= windows[-1][1]:
                first, last = windows.pop()
                start, end = first, max(end, last)
                self._bytes += last - first
            windows.append((start, end))
            self._bytes -= end - start
            if self._bytes <= 0:
                break
        return windows

    def _examine(self, window: bytes) -> None:
        window = encode(window.decode(errors="replace"))
        if spans := secrets_in(window):
            self._known.add(window[start:end] for start, end in spans)
            self._known.add_lines(window, hide(window, spans))


def _lines(text: bytes, start: int, end: int) -> Span:
    """Widened to whole lines, where they are not too long."""
    start = max(start, 0)
    earliest = max(start - _LONGEST_LINE, 0)
    last = text.find(b"\n", end, end + _LONGEST_LINE)
    return (
        text.rfind(b"\n", earliest, start) + 1 or earliest,
        last if last >= 0 else min(end + _LONGEST_LINE, len(text)),
    )


def _cues_in(text: bytes, most: int) -> list[tuple[int, int]]:
    """Which cue it is, and where it ends."""
    hits: list[tuple[int, int]] = []

    def record(cue: int, _start: int, end: int, _flags: int, _context: object) -> bool:
        hits.append((cue, end))
        return len(hits) >= most

    if not hasattr(_threads, "scratch"):
        _threads.scratch = hyperscan.Scratch(_database())
    with suppress(hyperscan.ScanTerminated):
        _database().scan(text, record, scratch=_threads.scratch)
    return hits


@cache
def _database() -> hyperscan.Database:
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(expressions=_CUES, ids=list(range(len(_CUES))))
    return database
