"""Collects an export's records within limits, and writes them out as the job printed them."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from knowledge.logs.exports.records import Record

MOST_LINES = 250_000
MOST_TEXT = 32 * 1024 * 1024

_STEP = re.compile(r"(?i)\b(?:epoch|step|iter|iteration)\W{1,3}([0-9]{1,12})")
_NOT_IN_A_PREFIX = re.compile(r"[^\w./-]")


class BadExport(Exception):
    """The message says what is wrong with the export, and what to do."""


class Oversized(BadExport):
    def __init__(self) -> None:
        super().__init__(
            "it is too large an export to put in order. Export a shorter time round the failure, "
            "or the messages alone as plain text"
        )


class Damaged(BadExport):
    def __init__(self, line: int) -> None:
        super().__init__(
            f"it is an export that is cut short or damaged at line {line:,}. Export it again, "
            "and attach the whole file"
        )


class Entry(NamedTuple):
    text: str
    line: int
    """This is the entry's line in the file."""
    record: int
    """A message and its traceback share this number."""
    time: int | None
    source: str
    rank: int | None


class Entries:
    def __init__(self) -> None:
        self.all: list[Entry] = []
        self.is_dated = False
        self.lines = 0
        self._size = 0

    def add(self, record: Record, lines: Iterable[int]) -> None:
        """Adds a record. `lines` gives the line of the file for each of its texts."""
        number, source = len(self.all), _NOT_IN_A_PREFIX.sub("_", record.source[-100:])
        for text, line in zip(record.texts, lines, strict=False):
            self.all.append(Entry(text, line, number, record.time, source, record.rank))
            self.lines += text.count("\n") + 1
            self._size += len(text)
        self.is_dated |= record.is_dated
        if self.lines > MOST_LINES or self._size > MOST_TEXT:
            raise Oversized

    def in_order(self) -> list[Entry]:
        """Returns the entries oldest first. One with no time stays behind the one before it."""
        entries = self.all
        if is_backwards(entries, self.is_dated):
            entries = sorted(entries, key=lambda entry: -entry.record)
        time = next((entry.time for entry in entries if entry.time), 0)
        times = [time := entry.time or time for entry in entries]
        return [entries[at] for at in sorted(range(len(entries)), key=times.__getitem__)]


def is_backwards(entries: Sequence[Entry], is_dated: bool) -> bool:
    """Returns whether records with equal or missing times are listed last first.

    A console that lists the newest first may list such records either way, so their text decides.
    """
    pairs = [(a, b) for a, b in pairwise(entries) if a.record != b.record]
    tied = [(a.text[:300], b.text[:300]) for a, b in pairs if a.time == b.time]
    by_frames = sum(_opens(a, b) - _opens(b, a) for a, b in tied)
    if by_frames or not is_dated:
        return by_frames < 0
    by_steps = sum(_steps_on(a, b) for a, b in tied)
    by_times = sum((b.time > a.time) - (b.time < a.time) for a, b in pairs if a.time and b.time)
    return (by_steps or by_times) < 0


def written(entries: Sequence[Entry]) -> tuple[Iterable[bytes], Sequence[int]]:
    """Returns the plain log, and the line of the file that each of its lines came from."""
    is_shared = len({entry.source for entry in entries} - {""}) > 1
    numbers = array("L")
    for entry in entries:
        numbers.extend([entry.line] * (entry.text.count("\n") + 1))
    batches = (entries[at : at + 1000] for at in range(0, len(entries), 1000))
    texts = ("".join(_prefixed(entry, is_shared) for entry in batch) for batch in batches)
    return (text.encode(errors="replace") for text in texts), numbers


def _prefixed(entry: Entry, is_shared: bool) -> str:
    """A prefix keeps apart the tracebacks of processes that wrote at the same time."""
    prefix = f"[from/{entry.source}] " if is_shared and entry.source else ""
    prefix += "" if entry.rank is None else f"[rank {entry.rank}] "
    return "".join(f"{prefix}{line}\n" for line in entry.text.split("\n"))


def _opens(first: str, second: str) -> bool:
    return "Traceback (most" in first and 'File "' not in first and 'File "' in second


def _steps_on(first: str, second: str) -> int:
    before, after = ([int(step) for step in _STEP.findall(text)] for text in (first, second))
    return (after > before) - (after < before) if len(before) == len(after) else 0
