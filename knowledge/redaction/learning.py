"""Learns the secrets of a log of any size, while something else reads it.

Only the text around a cue, such as the word `token`, is examined. A log full of cues must stay
fast to read, so that work has a budget. Once it is spent, only the likeliest cues count.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import IO

from knowledge.logs.exports import Unpacked
from knowledge.logs.reading import BLOCK, Reader
from knowledge.redaction.finding import secrets_in
from knowledge.redaction.known import KnownSecrets
from knowledge.redaction.spans import Span, encode, hide

_REACH, _KEY_SIZE = 400, 8 * 1024
_LONGEST_LINE = 4096
_DIGITS = b"0123456789"
_MOST_SEEN = 10_000
# Work is counted in bytes examined.
_BUDGET, _MORE_A_BLOCK, _COST_OF_A_CUE = 256 * 1024, 128, 16


class LearningReader(Reader):
    def __init__(self, stream: IO[bytes], known: KnownSecrets) -> None:
        super().__init__(stream)
        self._known = known

    def __iter__(self) -> Iterator[bytes]:
        return _Learner(self._known).watching(super().__iter__())

    def _unpacked(self, head: bytes, chunks: Iterator[bytes]) -> Unpacked:
        """A field that unpacking drops may label a secret. A plain log is not read at this step."""
        with closing(_Learner(self._known).watching(chunks)) as scanned:
            return super()._unpacked(head, chain(scanned, chunks))


def learn(known: KnownSecrets, text: bytes) -> None:
    blocks = (text[start : start + BLOCK] for start in range(0, len(text), BLOCK))
    for _ in _Learner(known).watching(blocks):
        pass


class _Learner:
    def __init__(self, known: KnownSecrets) -> None:
        self._known = known
        self._seen: set[int] = set()
        self._budget = _BUDGET
        self._is_strict = False

    def watching(self, blocks: Iterable[bytes]) -> Generator[bytes, None, None]:
        """A block is scanned once the start of the next is known. The last is scanned in full."""
        before = waiting = b""
        try:
            for block in blocks:
                self._scan(before, waiting, block[:_KEY_SIZE])
                if self._budget < _KEY_SIZE and not self._is_strict:
                    self._budget, self._is_strict = _BUDGET // 2, True
                    self._scan(before, waiting, block[:_KEY_SIZE])
                before, waiting = waiting[-_REACH:], block
                yield block
        finally:
            self._budget, self._is_strict = 2 * BLOCK, False
            self._scan(before, waiting, b"")

    def _scan(self, before: bytes, block: bytes, after: bytes) -> None:
        self._budget += _MORE_A_BLOCK
        if not block or self._budget <= 0:
            return
        # Imported late, since `notify` runs inside jobs and must start without Hyperscan.
        from knowledge.redaction.cues import cues_in

        text = b"".join((before, block, after))
        cues = cues_in(text, self._budget // _COST_OF_A_CUE, is_strict=self._is_strict)
        # A cue that ends just after the block may have begun in it.
        first, last = len(before), len(before) + len(block) + _REACH
        for start, end in self._windows(text, [cue for cue in cues if first <= cue[0] <= last]):
            self._examine(text[start:end])

    def _windows(self, text: bytes, cues: list[tuple[int, bool]]) -> list[Span]:
        """Returns the lines around each cue, skipping those that differ only in their numbers."""
        windows: list[Span] = []
        if len(self._seen) > _MOST_SEEN:
            self._seen.clear()
        for at, is_private_key in cues:
            if self._budget <= 0:
                break
            self._budget -= _COST_OF_A_CUE
            words = hash(text[max(at - 12, 0) : at + 200].translate(None, _DIGITS)[:120])
            if words in self._seen and not is_private_key:
                continue
            self._seen.add(words)
            start, end = _lines(text, at - _REACH, at + (_KEY_SIZE if is_private_key else _REACH))
            if windows and start <= windows[-1][1]:
                first, last = windows.pop()
                start, end = first, max(end, last)
                self._budget += last - first
            windows.append((start, end))
            self._budget -= end - start
        return windows

    def _examine(self, window: bytes) -> None:
        window = encode(window.decode(errors="replace"))
        spans, values = secrets_in(window)
        if spans:
            self._known.add(values)
            self._known.add_lines(window, hide(window, spans))


def _lines(text: bytes, start: int, end: int) -> Span:
    """Widens a span to whole lines, unless they are too long."""
    start = max(start, 0)
    earliest = max(start - _LONGEST_LINE, 0)
    last = text.find(b"\n", end, end + _LONGEST_LINE)
    return (
        text.rfind(b"\n", earliest, start) + 1 or earliest,
        last if last >= 0 else min(end + _LONGEST_LINE, len(text)),
    )
