"""Lets one rank's logs stand for those of the hundreds of ranks that ended in the same way.

Every log is searched for every rule's patterns, which is fast. Reading a log line by line is slow,
so that is done for only a few ranks of each kind.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from knowledge.diagnose import calls
from knowledge.model import Log
from knowledge.redaction import JobRedactor
from knowledge.rulebook.finder import Finder

_FEW_LOGS = 32
_OF_EACH_KIND = 8
"""A node usually has up to this many ranks, and all of them may be at fault."""
_END = 16 * 1024
_LINE = 1024
_NUMERALS = b"0123456789abcdef"
_RANK = re.compile(rb"\[rank(\d{1,5})\]:")
_FRAME_LINE = re.compile(rb'", line (\d+)')


class _Outline(NamedTuple):
    ranks: frozenset[int]
    kind: Hashable


def without_like_logs(logs: Sequence[Log], finder: Finder, redact: JobRedactor) -> tuple[Log, ...]:
    """Returns the logs to read. Each one's `stands_for` has the ranks of those left out."""
    plain = [log for log in logs if not (log.from_platform or log.task or log.parts)]
    plain = [log for log in plain if not (log.is_dump or log.death)]
    if len(plain) <= _FEW_LOGS:
        return tuple(logs)
    kinds: dict[Hashable, list[tuple[int, list[Log]]]] = defaultdict(list)
    for own in _by_process(plain):
        outlines = [outline for log in own if (outline := _outline(log, finder, redact))]
        ranks = frozenset[int]().union(*(each.ranks for each in outlines))
        if len(outlines) == len(own) and len(ranks) == 1:
            kinds[own[0].attempt, *(each.kind for each in outlines)].append((min(ranks), own))
    stands_for: dict[Log, frozenset[int]] = {}
    left_out: set[Log] = set()
    for alike in kinds.values():
        if rest := alike[_OF_EACH_KIND:]:
            stands_for |= dict.fromkeys(alike[0][1], frozenset(rank for rank, _ in rest))
            left_out.update(log for _, own in rest for log in own)
    kept = (log for log in logs if log not in left_out)
    return tuple(
        replace(log, stands_for=stands_for[log]) if log in stands_for else log for log in kept
    )


def _by_process(logs: Sequence[Log]) -> list[list[Log]]:
    """torchrun gives each process a folder, even where the folder's name is not its rank."""
    groups: dict[Hashable, list[Log]] = defaultdict(list)
    for log in sorted(logs, key=lambda log: log.name):
        name = log.name.rpartition("/")[0] if log.attempt else log.name
        groups[log.attempt, name if log.rank is None else log.rank].append(log)
    return list(groups.values())


def _outline(log: Log, finder: Finder, redact: JobRedactor) -> _Outline | None:
    """Returns None if the log is not of one rank, or if reading it has something to report."""
    ranks = set() if log.rank is None else {log.rank}
    found: set[Hashable] = set()
    end = b""
    try:
        with redact.reading(log) as reader:
            for block in reader:
                for pattern, at in finder.first_hits(block):
                    line = _line_at(block, at)
                    found.add((pattern, calls.gist(line.decode(errors="replace"))))
                    ranks.update(map(int, _RANK.findall(line)))
                end = (end + block[-_END:])[-_END:]
                if len(ranks | {int(rank) for rank in _RANK.findall(end[-_LINE:])}) > 1:
                    return None
    except OSError:
        return None
    if reader.skipped or reader.damaged:
        return None
    end = end.partition(b"\n")[2] if len(end) == _END else end
    ranks.update(map(int, set(_RANK.findall(end))))
    wordings = frozenset(end.translate(None, _NUMERALS).split(b"\n"))
    return _Outline(frozenset(ranks), (frozenset(found), wordings, *_FRAME_LINE.findall(end)))


def _line_at(block: bytes, at: int) -> bytes:
    before = block[max(at - _LINE, 0) : max(at - 1, 0)].rpartition(b"\n")[2]
    return before + block[max(at - 1, 0) : at + _LINE].partition(b"\n")[0]
