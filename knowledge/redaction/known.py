"""Remembers a job's secrets, so that they are hidden even where nothing marks them as secrets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from knowledge.redaction.spans import MARK, Span, encode

T = TypeVar("T")
_MOST = 400
_LONGEST = 4096
_SHORTEST = 6
_ANYWHERE = 20
"""From this length on, a value is also found inside a longer word, and by either of its ends."""
_END = 12
_NOT_IN_WORDS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_WORDS = re.compile(rb"[A-Za-z][a-z]{0,18}(?:[ _.-][A-Za-z][a-z]*)?|[A-Z_]+|[a-z_.]*[_.][a-z_.]*")
_NUMBER = re.compile(rb"[0-9.e+-]{1,11}")
_RUN = re.compile(rb"[A-Za-z0-9+/]{%d}" % _END)
_COMMON = re.compile(rb"(?i)(?:b?float|u?int|python|cuda|sha|base|rank|node|gpu|step|epoch)[0-9]+")


class KnownSecrets:
    def __init__(self) -> None:
        self._values: dict[bytes, None] = {}
        self._lines: dict[bytes, bytes] = {}

    def add(self, values: Iterable[bytes]) -> None:
        self._values = _bounded(self._values | dict.fromkeys(filter(_is_distinct, values)))

    def add_lines(self, text: bytes, hidden: bytes) -> None:
        """A line may be quoted without the neighbours that show it to hold a secret."""
        pairs = zip(text.splitlines(), hidden.splitlines(), strict=False)
        changed = {a.rstrip(): b.rstrip() for a, b in pairs if a != b and len(a) <= _LONGEST}
        self._lines = _bounded(self._lines | changed)

    def update(self, other: KnownSecrets) -> None:
        self._values = _bounded(self._values | other._values)
        self._lines = _bounded(self._lines | other._lines)

    def in_context(self, text: bytes) -> bytes:
        """Returns a known line as it was redacted among its neighbours, and other text as is."""
        line = text.rstrip()
        return self._lines.get(line, line) + text[len(line) :]

    def occurs_in(self, text: bytes) -> bool:
        return text.rstrip() in self._lines or any(self.spans(text))

    def spans(self, text: bytes) -> Iterator[Span]:
        for value in self._values:
            yield from _as_a_word(value, text) if len(value) < _ANYWHERE else _in_part(value, text)


def _is_distinct(value: bytes) -> bool:
    """Hiding `admin` or `1234` everywhere would spoil the log, and give the password away."""
    if not _SHORTEST <= len(value) <= _LONGEST or encode(MARK) in value:
        return False
    return len(set(value)) > 3 and not any(p.fullmatch(value) for p in (_WORDS, _NUMBER, _COMMON))


def _bounded(entries: dict[bytes, T]) -> dict[bytes, T]:
    """Keeps the first and last entries: a job prints settings at its start and fails at its end."""
    if len(entries) <= _MOST:
        return entries
    last = islice(entries.items(), len(entries) - _MOST // 2, None)
    return dict([*islice(entries.items(), _MOST // 2), *last])


def _places(part: bytes, text: bytes) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _as_a_word(value: bytes, text: bytes) -> Iterator[Span]:
    for start in _places(value, text):
        end = start + len(value)
        if len(value) >= _END or not (text[start - 1 : start] + text[end : end + 1]).strip(
            _NOT_IN_WORDS
        ):
            yield start, end


def _in_part(value: bytes, text: bytes) -> Iterator[Span]:
    """Finds the value, and also a copy of it that was cut short or wrapped over two lines."""
    yield from ((at, at + len(value)) for at in _places(value, text))
    value = value[:100] + value[100:][-100:]
    if _RUN.fullmatch(value[:_END]):
        for at in _places(value[:_END], text):
            yield at, at + _common_prefix_length(value, text[at : at + len(value)])
    if _RUN.fullmatch(value[-_END:]):
        for at in _places(value[-_END:], text):
            end = at + _END
            before = text[max(end - len(value), 0) : end]
            yield end - _common_prefix_length(value[::-1], before[::-1]), end


def _common_prefix_length(one: bytes, other: bytes) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
