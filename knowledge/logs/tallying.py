"""Counts the ranks that print each error, in the parts of a log that the excerpt leaves out too."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable

from knowledge.logs.prefixes import rank_among, rank_named_in, read_prefixes
from knowledge.rulebook.finder import Finder

Tally = tuple[tuple[int, ...], tuple[int, ...]]
"""A tally holds the shapes of the lines that report one error, and the ranks that print them."""

_MOST_BYTES = 48 * 1024 * 1024
_MOST_SHAPES = 20_000
_MOST_LINES = 100_000
_DIGITS = b"0123456789"
_EXCEPTION = re.compile(rb"(?:Error|Exception|Interrupt)(?:: .{0,60}|$)")

_ErrorKey = tuple[int, ...] | bytes
"""An error is identified by the patterns that match its line, or else by its exception."""


def shape_of(line: bytes) -> int:
    """Hashes a line without its digits, so that the result reveals none of its text."""
    return zlib.crc32(line.translate(None, _DIGITS))


class RankCounter:
    """Reads the blocks in which something went wrong, and gives up if there are too many."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._keys: dict[bytes, _ErrorKey] = {}
        self._ranks: dict[_ErrorKey, set[int]] = defaultdict(set)
        self._bytes = self._lines = 0
        self._follows_trouble = False
        self._gave_up = False

    def add(self, block: bytes, found: Iterable[int]) -> None:
        """Takes a block, and the patterns that were found in it."""
        is_trouble = any(map(self._is_trouble, found))
        if (is_trouble or self._follows_trouble) and not self._gave_up:
            self._count(block)
        self._follows_trouble = is_trouble

    def tallies(self) -> tuple[Tally, ...]:
        shapes: dict[_ErrorKey, list[int]] = defaultdict(list)
        for kind, key in self._keys.items():
            shapes[key].append(shape_of(kind))
        counted = () if self._gave_up else self._ranks.items()
        return tuple((tuple(shapes[key]), tuple(sorted(ranks))) for key, ranks in counted)

    def _is_trouble(self, pattern: int) -> bool:
        patterns = self._finder.patterns
        return pattern >= len(patterns) or patterns[pattern][0].role in ("cause", "symptom")

    def _count(self, block: bytes) -> None:
        kinds = block.translate(None, _DIGITS).split(b"\n")
        for kind, line in zip(kinds, block.split(b"\n"), strict=True):
            if (key := self._keys.get(kind)) is None:
                key = self._keys[kind] = self._key_of(line, kind)
            if key:
                self._lines += 1
                if (rank := _rank(line)) is not None:
                    self._ranks[key].add(rank)
        self._bytes += len(block)
        self._gave_up = (
            self._bytes > _MOST_BYTES or self._lines > _MOST_LINES or len(self._keys) > _MOST_SHAPES
        )

    def _key_of(self, line: bytes, kind: bytes) -> _ErrorKey:
        hits = {pattern for pattern, _ in self._finder.first_hits(line)}
        if patterns := sorted(pattern for pattern in hits if pattern < len(self._finder.patterns)):
            return tuple(patterns)
        named = _EXCEPTION.search(kind.rstrip())
        return kind[: named.start()].rpartition(b" ")[2] + named[0] if named else b""


def _rank(line: bytes) -> int | None:
    text = line[:2000].decode(errors="replace")
    position, who = read_prefixes(text)
    rank = rank_among(who)
    return rank_named_in(text[position:]) if rank is None else rank
