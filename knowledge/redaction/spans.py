"""Finds spans of UTF-8 text with RE2, and replaces them with `[redacted]`."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import re2

MARK = "[redacted]"
Span = tuple[int, int]


class TextWithoutGaps:
    """Removes some gaps from a text, and maps positions in the result back to the original."""

    def __init__(self, data: bytes, gaps: Iterable[Span]) -> None:
        self._cuts: list[int] = []
        self._removed = [0]
        pieces, position = [], 0
        for start, end in gaps:
            pieces.append(data[position:start])
            self._cuts.append(start - self._removed[-1])
            self._removed.append(self._removed[-1] + end - start)
            position = end
        self.data = b"".join([*pieces, data[position:]])

    def whole(self, span: Span) -> Span:
        """Returns the span in the original text, including the gaps inside it."""
        start, end = span
        return (
            start + self._removed[bisect_right(self._cuts, start)],
            end + self._removed[bisect_left(self._cuts, end)],
        )

    def pieces(self, span: Span) -> Iterator[Span]:
        """Returns the span's pieces in the original text, without the gaps."""
        start, end = span
        cuts = self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)]
        return map(self.whole, zip([start, *cuts], [*cuts, end], strict=True))


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


@cache
def compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(encode(pattern), options)


def hide(data: bytes, spans: Iterable[Span]) -> bytes:
    found = list(spans)
    if not found:
        return data
    # Earlier marks are merged in, so that a pattern that matches part of one cannot nest them.
    found += [match.span() for match in compiled(r"\[redacted\]").finditer(data)]
    pieces, position = [], 0
    for start, end in _merged(data, found):
        lines = decode(data[start:end]).splitlines(keepends=True)
        pieces += [data[position:start], encode("".join(map(_hide_line, lines)))]
        position = end
    return b"".join([*pieces, data[position:]])


def _hide_line(line: str) -> str:
    content = line.splitlines()[0]
    return MARK + line[len(content) :] if content else line


def _merged(data: bytes, spans: list[Span]) -> list[Span]:
    """Sorts the spans, widens them to whole characters, and joins those that overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        while data[start] & 0xC0 == 0x80:
            start -= 1
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end += 1
        if merged and start < merged[-1][1]:
            start, last_end = merged.pop()
            end = max(end, last_end)
        merged.append((start, end))
    return merged
