"""Names the rank and the node on which an error happened, where the log says so."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from knowledge.judging.errors import Error
from knowledge.parsing.prefixes import rank_named_in

_NODE = re.compile(
    r"srun: error: ([\w.-]+): task|(?<![\w.-])([A-Za-z][\w.-]*):\d+:\d+ \[\d+\] "
    r"|Node failure on (\S+)"
)
_REPORTED_HOST = re.compile(r"\s*host\s+: (\S+)")
_REPORTED_RANK = re.compile(r"\s*rank\s+: (\d{1,7}) ")


class Ranks(NamedTuple):
    known: frozenset[int]
    is_all: bool


def rank_of(error: Error) -> int | None:
    if not error.lines:
        return None
    if error.line.rank is not None:
        return error.line.rank
    return rank_named_in(error.line.body)


def ranks_of(error: Error, errors: Iterable[Error]) -> Ranks:
    """Returns the ranks that reported the error, even in parts of the log outside the excerpt."""
    ranked = [
        (each, rank) for each in (error, *error.repeats) if (rank := rank_of(each)) is not None
    ]
    seen = frozenset(rank for _, rank in ranked)
    tallies = {each.line.ranks_alike for each, _ in ranked} - {frozenset()}
    if not tallies:
        return Ranks(seen, is_all=True)
    # A tally does not tell this failure from one like it that the job survived.
    if any(other is not error and other.lines and other.kind == error.kind for other in errors):
        return Ranks(seen, is_all=False)
    counted = frozenset[int]().union(*filter(None, tallies))
    was_looked_for = bool(error.hit or (error.raised and error.raised.frames))
    return Ranks(seen | counted, was_looked_for and None not in tallies and seen <= counted)


def node_of(error: Error) -> str | None:
    if not error.log:
        return None
    if named := _NODE.search(error.line.body):
        return named[named.lastindex or 0]
    return error.line.node or _from_launcher(error, rank_of(error)) or error.log.node


def _from_launcher(error: Error, rank: int | None) -> str | None:
    """torchrun's report pairs ranks with hosts. srun's names a host for each task that failed."""
    host = None
    failed = set()
    for line in error.lines[error.at :]:
        if reported := _REPORTED_HOST.match(line.body):
            host = reported[1]
        elif (reported := _REPORTED_RANK.match(line.body)) and int(reported[1]) == rank:
            return host
        elif line.body.startswith("srun: error") and (named := _NODE.match(line.body)):
            failed.add(named[named.lastindex or 0])
    return failed.pop() if len(failed) == 1 else None
