"""Sets aside the dumps of other jobs. A dump's name holds no job id, so old ones stay around."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.dumps.recorder import Dump
from knowledge.dumps.waiting import members_in
from knowledge.logs.times import seconds_between

_CLOCKS_DIFFER = 60
_DEFAULT_TIMEOUT = 600
_ANY_ZONE = 24 * 3600
"""A log's times have no zone, and its first may be that of a timeout long after the last call."""
_MOST_AHEAD = 100


@dataclass(frozen=True)
class Known:
    """What the platform and the logs say of the job's last run."""

    began: float | None = None
    ended: float | None = None
    first_logged: float | None = None
    timed_out_in: frozenset[int] = frozenset()
    """These are the numbers of the collectives in which the logs report a timeout."""
    has_waited: bool = False
    """True if the logs report a timeout between ranks, which is when PyTorch writes a dump."""
    size: int | None = None


def is_doubtful(dump: Dump, known: Known) -> bool:
    """Times cannot tell apart two jobs that ran at once, so the job's own story has to agree."""
    if not dump.log.may_be_anothers:
        return False
    everyone = members_in(dump.groups["0"].members) if "0" in dump.groups else []
    size = known.size
    is_another_size = size and (dump.rank >= size or len(everyone) not in (0, size))
    return bool(is_another_size) or not known.has_waited


def of_this_job(dumps: Sequence[Dump], known: Known) -> list[Dump]:
    """Returns the oldest first. Those of a job that ran at the same time may be among them."""
    timely = [dump for dump in dumps if not (dump.time and _is_outside(dump.time, known))]
    by_age = sorted(timely, key=lambda dump: dump.time or 0)
    # A dump with no calls has no time, and goes the way of those around it.
    if not by_age or (not by_age[-1].time and len(timely) < len(dumps)):
        return []
    newest = by_age[-1]
    everyone = {*members_in(newest.groups["0"].members)} if "0" in newest.groups else set()
    own = [
        dump
        for dump in by_age
        if (not everyone or dump.rank in everyone) and not _is_older(dump, newest)
    ]
    numbers = {entry.sequence for dump in own for entry in dump.entries}
    return [] if known.timed_out_in and not known.timed_out_in & numbers else own


def are_of_several_runs(dumps: Sequence[Dump]) -> bool:
    """Jobs that ran at once leave two dumps for one rank, or overwrite some of each other's."""
    endings = {(dump.rank, dump.time) for dump in dumps}
    return len(endings) > len({dump.rank for dump in dumps}) or _are_far_apart(dumps)


def _is_outside(time: float, known: Known) -> bool:
    if known.ended and time > known.ended + _CLOCKS_DIFFER:
        return True
    if known.began:
        return time < known.began - _CLOCKS_DIFFER
    return bool(known.first_logged and seconds_between(time, known.first_logged) > _ANY_ZONE)


def _is_older(dump: Dump, newest: Dump) -> bool:
    """The rank at fault also stops before the others, so age alone is not enough."""
    if (age := (newest.time or 0) - (dump.time or newest.time or 0)) <= _CLOCKS_DIFFER:
        return False
    patience = (newest.timeout or _DEFAULT_TIMEOUT) + _CLOCKS_DIFFER
    theirs = {(e.group, e.sequence): e.time for e in newest.entries if e.is_collective}
    shared = [(e.time, theirs.get((e.group, e.sequence))) for e in dump.entries if e.is_finished]
    if apart := [abs(own - other) for own, other in shared if other]:
        return min(apart) > min(patience, age / 2)
    return age > patience or _are_far_apart((dump, newest))


def _are_far_apart(dumps: Sequence[Dump]) -> bool:
    """In one job, no rank finishes many collectives that another member has not even made."""
    fewest: dict[str, int] = {}
    for dump in dumps:
        made = {entry.group: entry.sequence for entry in dump.entries if entry.is_collective}
        fewest |= {group: min(last, fewest.get(group, last)) for group, last in made.items()}
    return any(
        entry.sequence > fewest[entry.group] + _MOST_AHEAD
        for dump in dumps
        for entry in dump.entries
        if entry.is_collective and entry.is_finished
    )
