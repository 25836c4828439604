"""Tells the ranks that held up a job from those that only waited, by their recorded calls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from knowledge.diagnose.blaming import listed
from knowledge.dumps.recorder import Dump, Entry
from knowledge.dumps.verdict import Shows, Verdict
from knowledge.dumps.waiting import Waiting
from knowledge.model import Culprit, Quote

_NEED_EVERY_RANK = ("all-reduce", "all-gather", "reduce-scatter", "all-to-all", "barrier")
"""A rank can finish any other call, such as a broadcast, before some peer has begun it."""
_QUOTED = 3

Held = frozenset[tuple[str, int]]
"""Unfinished calls, by operation and number. Those match in groups that do the same work."""


class Lag(NamedTuple):
    """A rank is behind a peer, the witness, at a call."""

    shows: Shows
    rank: int
    witness: int
    call: Entry


def compare(dumps: Sequence[Dump]) -> Verdict:
    job = Waiting(dumps)
    if not any(job.unfinished.values()):
        shows = Shows.NO_WAIT if dumps[1:] or not job.everyone[1:] else Shows.TOO_FEW
        whose = listed(job.dumps)
        return Verdict(shows, f"The flight recorder shows no unfinished call on {whose}.")
    return _mismatch(job) or _behind(job) or _with_nobody_behind(job)


def _mismatch(job: Waiting) -> Verdict | None:
    firsts = {(w.group, w.sequence): w for waits in job.waits.values() for w in waits.values()}
    for group, sequence in sorted(firsts, key=lambda key: firsts[key].time):
        made = {r: call for r in job.present(group) if (call := job.call(r, group, sequence))}
        kinds = Counter(map(_kind, made.values()))
        if len(kinds) < 2:
            continue
        usual, count = kinds.most_common(1)[0]
        odd = [rank for rank, call in made.items() if _kind(call) != usual]
        other = next(rank for rank, call in made.items() if _kind(call) == usual)
        own, theirs = made[odd[0]], made[other]
        quotes = [_quote(job, rank, "called", made[rank]) for rank in (*odd[:_QUOTED], other)]
        values = {"call": job.described(theirs), "place": own.place}
        if count <= len(odd):
            sides = f"rank {odd[0]} called {_kind(own)}, but rank {other} called {usual}"
            sentence = f"The ranks disagree on call {sequence}: {sides}."
            return Verdict(Shows.MISMATCH, sentence, (), quotes, values)
        whys = {
            rank: f"called {_kind(made[rank])} where the others called {usual} (call {sequence})"
            for rank in odd
        }
        return _naming(Shows.MISMATCH, whys, quotes, values)
    return None


def _behind(job: Waiting) -> Verdict | None:
    found = (lag for group in job.waits for lag in _lags_in(job, group))
    lags: dict[int, Lag] = {}
    for lag in sorted([*found, *_unanswered(job)], key=_telling_first):
        if not job.may_wait_unseen(lag.rank):
            lags.setdefault(lag.rank, lag)
    if not lags:
        return None
    first = next(iter(lags.values()))
    waiting = [rank for rank, calls in job.unfinished.items() if calls and rank not in lags]
    quotes = [_quote_lag(job, lags[rank]) for rank in sorted(lags)[:_QUOTED]]
    verb = "finished" if first.shows is Shows.STALLED else "waits in"
    quotes.append(_quote(job, first.witness, verb, first.call))
    call = job.described(first.call)
    values = {"call": call, "place": first.call.place, "waiting_ranks": listed(waiting)}
    if 2 * len(lags) <= len(job.everyone):
        whys = {rank: _why(job, lags[rank]) for rank in sorted(lags)}
        return _naming(first.shows, whys, quotes, values)
    if len(waiting) == 1:
        why = f"made a call that no other rank made ({call})"
        return _naming(Shows.ALONE, {waiting[0]: why}, quotes[::-1], values)
    sentence = f"Most of the job ({listed(lags)}) never reached {call}."
    return Verdict(Shows.UNCLEAR, sentence, (), quotes, values)


def _telling_first(lag: Lag) -> tuple[bool, bool, float]:
    return lag.shows is not Shows.STALLED, not lag.call.is_collective, lag.call.time


def _lags_in(job: Waiting, group: str) -> Iterator[Lag]:
    waits, present = job.waits[group], job.present(group)
    newest = max(job.last_made(rank, group) or 0 for rank in waits)
    yield from _absent(job, group, newest)
    for call in {call.sequence: call for call in waits.values()}.values():
        inside = [rank for rank, wait in waits.items() if wait.sequence == call.sequence]
        past = [rank for rank in present if _has_finished(job, rank, call, newest)]
        have_all_come = len({*waits, *past}) == len(job.members(group))
        if len(past) < len(inside) or not (have_all_come or call.operation in _NEED_EVERY_RANK):
            continue
        ahead = {_held_in(job, rank, waits.get(rank)) for rank in past}
        # A rank that has an earlier unfinished call than its peers may be held back by that one.
        is_free = all(any(map(_held_in(job, r, waits[r]).issubset, ahead)) for r in inside)
        for rank in inside:
            if is_free or _took_part(job, rank, past[0], group, newest):
                yield Lag(Shows.STALLED, rank, past[0], waits[rank])


def _absent(job: Waiting, group: str, newest: int) -> Iterator[Lag]:
    waits = job.waits[group]
    ahead: dict[Held, int] = {}
    for rank, call in waits.items():
        ahead.setdefault(_held_in(job, rank, call), rank)
    for rank in sorted({*job.present(group)} - {*waits}):
        if (witness := _went_further(job, rank, ahead)) is None:
            continue
        # A rank that is in no call at all may be past the witness's first, and miss a later one.
        calls = [waits[witness]] if job.unfinished[rank] else job.unfinished[witness]
        own = (call for call in calls if call.group == group and call.is_collective)
        if missed := next((c for c in own if not _has_finished(job, rank, c, newest)), None):
            yield Lag(Shows.ABSENT, rank, witness, missed)


def _took_part(job: Waiting, rank: int, peer: int, group: str, newest: int) -> bool:
    """Returns whether the peer finished a call that needed the rank, which did not finish it."""
    return any(
        call.operation in _NEED_EVERY_RANK and _has_finished(job, peer, call, newest)
        for call in job.unfinished[rank]
        if call.group == group and call.is_collective
    )


def _has_finished(job: Waiting, rank: int, call: Entry, newest: int) -> bool:
    if wait := job.waits[call.group].get(rank):
        return wait.sequence > call.sequence
    if (last := job.last_made(rank, call.group)) is not None:
        return last >= call.sequence
    # A dump of unfinished calls has only a count, and one that is too high counts sends instead.
    group = job.dumps[rank].groups.get(call.group)
    return bool(group and call.sequence <= (group.completed or 0) <= newest)


def _held_in(job: Waiting, rank: int, before: Entry | None) -> Held:
    """Returns the unfinished calls that a rank made before this one."""
    calls = job.unfinished[rank]
    earlier = calls[: calls.index(before)] if before else calls
    return frozenset((call.operation, call.sequence) for call in earlier)


def _went_further(job: Waiting, rank: int, peers: Mapping[Held, int]) -> int | None:
    """Returns a peer that went on although the rank's last unfinished call is its own too.

    If there is none, that call may be what holds the rank back, and it counts as a victim.
    """
    last = {(call.operation, call.sequence) for call in job.unfinished[rank][-1:]}
    return next((peer for held, peer in peers.items() if last <= held), None)


def _unanswered(job: Waiting) -> Iterator[Lag]:
    """Finds the ranks that are in no call while another waits to send to or receive from them."""
    for rank, calls in job.unfinished.items():
        for call in calls:
            peer = job.peer_of(rank, call)
            if peer is not None and job.unfinished.get(peer) == []:
                yield Lag(Shows.ABSENT, peer, rank, call)


def _with_nobody_behind(job: Waiting) -> Verdict:
    waits = {rank: calls[0] for rank, calls in job.unfinished.items() if calls}
    sides = {(call.group, call.sequence): rank for rank, call in reversed(waits.items())}
    shown = sorted(sides.values())[:_QUOTED]
    quotes = [_quote(job, rank, "waits in", waits[rank]) for rank in shown]
    first = waits[shown[0]]
    values = {"call": job.described(first), "place": first.place, "waiting_ranks": listed(waits)}
    if missing := _awaited_with_no_dump(job):
        if _lacks_few(job):
            why = "left no dump, while the ranks that did are waiting"
            return _naming(Shows.NO_DUMP, dict.fromkeys(missing, why), quotes, values)
        sentence = f"Rank {shown[0]} waits in {values['call']}."
        return Verdict(Shows.TOO_FEW, sentence, (), quotes, values)
    if len(sides) == 1 and first.is_collective and len(waits) == len(job.members(first.group)):
        who = "Every rank" if len(waits) == len(job.everyone) else "Every member of the group"
        sentence = f"{who} reached {values['call']}, and it did not finish."
        return Verdict(Shows.ALIKE, sentence, (), quotes, values)
    places = ", and ".join(f"rank {r} waits in {job.described(waits[r])}" for r in shown[:2])
    return Verdict(Shows.UNCLEAR, f"R{places[1:]}.", (), quotes, values)


def _awaited_with_no_dump(job: Waiting) -> list[int]:
    awaited: set[int | None] = {rank for group in job.waits for rank in job.members(group)}
    awaited |= {job.peer_of(rank, call) for rank, calls in job.unfinished.items() for call in calls}
    return [rank for rank in job.everyone if rank in awaited and rank not in job.dumps]


def _lacks_few(job: Waiting) -> bool:
    """Where many dumps are missing, they were more likely left on their nodes."""
    lacking = len(job.everyone) - len(job.dumps)
    return len(job.dumps) > 1 and lacking <= max(len(job.everyone) // 8, 1)


def _naming(
    shows: Shows, whys: Mapping[int, str], quotes: Sequence[Quote], values: Mapping[str, str | None]
) -> Verdict:
    alike = [rank for rank, why in whys.items() if why == next(iter(whys.values()))]
    sentence = f"{listed(alike).capitalize()} {whys[alike[0]]}."
    if others := [rank for rank in whys if rank not in alike]:
        how = "differed" if shows is Shows.MISMATCH else "fell behind"
        sentence += f" {listed(others).capitalize()} {how} too."
    culprits = [Culprit(rank, None, why) for rank, why in whys.items()]
    return Verdict(shows, sentence, culprits, quotes, values)


def _why(job: Waiting, lag: Lag) -> str:
    if lag.shows is Shows.STALLED:
        return f"never finished {job.described(lag.call)}, although others did"
    if lag.call.is_collective:
        return f"never reached {job.described(lag.call)}"
    return f"never answered rank {lag.witness}'s {job.described(lag.call)}"


def _kind(call: Entry) -> str:
    return f"{call.operation} on {call.size}" if call.size else call.operation


def _quote_lag(job: Waiting, lag: Lag) -> Quote:
    dump = job.dumps[lag.rank]
    if lag.shows is Shows.STALLED:
        return _quote(job, lag.rank, "never finished", lag.call)
    if dump.entries:
        return _quote(job, lag.rank, "last called", dump.entries[-1])
    return Quote(dump.log.name, None, f"rank {lag.rank} is in no call")


def _quote(job: Waiting, rank: int, verb: str, call: Entry) -> Quote:
    """A dump has no lines to show, so this puts one of its records into words."""
    size = f" on {call.size}" if call.size and verb == "called" else ""
    place = f" at {call.place}" if call.place else ""
    text = f"rank {rank} {verb} {job.described(call)}{size}{place}"
    return Quote(job.dumps[rank].log.name, None, text.replace("`", ""))
