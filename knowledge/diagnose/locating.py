"""Names the ranks that reported an error, and the node on which it happened."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from knowledge.diagnose.calls import is_notice
from knowledge.diagnose.errors import Error
from knowledge.diagnose.ranks import Ranks

_NODE = re.compile(
    r"srun: error: ([\w.-]+): task|(?<![\w.-])([A-Za-z][\w.-]*):\d+:\d+ \[\d+\] "
    r"|Node failure on (\S+)"
)


class Reporters(NamedTuple):
    known: frozenset[int]
    is_all: bool

    def how_many(self, excluding: frozenset[int] = frozenset()) -> str:
        return f"{'' if self.is_all else 'at least '}{len(self.known - excluding):,}"


def reporters(ranks: Ranks, error: Error, errors: Iterable[Error]) -> Reporters:
    """Returns the ranks that reported the error, even in parts of the log outside the excerpt."""
    ranked = [
        each
        for each in (error, *error.repeats)
        if ranks.rank_of(each) is not None and not is_notice(each.line.text)
    ]
    seen = frozenset(rank for each in ranked for rank in ranks.all_like(each))
    tallies = {each.line.ranks_alike for each in ranked if not ranks.has_own_log(each)}
    tallies -= {frozenset()}
    if not tallies:
        return Reporters(seen, is_all=True)
    # A tally does not tell this failure from one like it that the job survived.
    if any(other is not error and other.lines and other.kind == error.kind for other in errors):
        return Reporters(seen, is_all=False)
    counted = frozenset[int]().union(*filter(None, tallies))
    was_looked_for = bool(error.hit or (error.raised and error.raised.frames))
    return Reporters(seen | counted, was_looked_for and None not in tallies and seen <= counted)


def node_of(ranks: Ranks, error: Error) -> str | None:
    """Returns the node, unless the error happened on several or the log does not say."""
    if not error.log or any(each.log and each.log.stands_for for each in (error, *error.repeats)):
        return None
    named = {node for each in (error, *error.repeats) if (node := _named_by(ranks, each))}
    nodes = named or _of_the_launchers(ranks, error)
    return min(nodes) if len(nodes) == 1 else None


def _named_by(ranks: Ranks, error: Error) -> str | None:
    if not error.log:
        return None
    if named := _NODE.search(error.line.body):
        return named[named.lastindex or 0]
    number = ranks.rank_of(error)
    rank = None if number is None else ranks.by_id.get(number)
    return error.line.node or (rank and rank.node) or error.log.node


def _of_the_launchers(ranks: Ranks, error: Error) -> set[str]:
    """srun names a host for each task that failed, and torchrun for each rank."""
    ends = (line.body for line in error.lines[error.at :] if line.body.startswith("srun: error"))
    failed = {named[1] for named in map(_NODE.match, ends) if named}
    return failed or {rank.node for rank in ranks.by_id.values() if rank.exit and rank.node}
