"""Skips the middle of a long run of routine lines, which need not be parsed one by one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowledge.logs.scanning import Passage
from knowledge.rulebook.finder import Finder

# A run's two ends together have more lines, and more of each kind, than judging tells apart.
_END_LINES = 32
_OF_EACH_KIND = 21
_COUNTED = re.compile(rb"(?i)error|exception|fail|fatal|critical|rank:? +(?:/|of) *,? on ")
"""These lines are never skipped, because an explanation counts or places the ranks of each."""


def thinned(passage: Passage, finder: Finder) -> Passage:
    """Lines that differ only in their numbers are of one kind. No line with a hit is skipped."""
    kinds = passage.text.translate(None, b"0123456789").split(b"\n")
    frequent = (kind for kind, count in Counter(kinds).items() if count > 2 * _OF_EACH_KIND)
    routine = {kind for kind in frequent if not _COUNTED.search(kind)}
    if not routine:
        return passage
    lines, skips = passage.text.split(b"\n"), []
    for start, stop in _runs(kinds, routine):
        run = kinds[start:stop]
        start, stop = start + _enough(run, set(run)), stop - _enough(reversed(run), set(run))
        if start < stop and not finder.first_hits(b"\n".join(lines[start:stop])):
            skips.append((start, stop))
    return passage._replace(skips=tuple(skips))


def _runs(kinds: list[bytes], routine: set[bytes]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_routine, run in groupby(kinds, routine.__contains__):
        stop = start + len(list(run))
        if is_routine and stop - start > 2 * _END_LINES:
            yield start, stop
        start = stop


def _enough(run: Iterable[bytes], lacking: set[bytes]) -> int:
    """Returns how many lines from this end it takes to show each kind often enough."""
    seen: Counter[bytes] = Counter()
    for kind in run:
        seen[kind] += 1
        if seen[kind] == _OF_EACH_KIND:
            lacking.remove(kind)
            if not lacking:
                break
    return max(seen.total(), _END_LINES)
