"""Tells the rank at fault from those that only suffered. A wrong rank is worse than none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from knowledge.diagnose.calls import Call
from knowledge.diagnose.deaths import UNSTATED
from knowledge.diagnose.errors import Error
from knowledge.diagnose.first_nan import first_nan
from knowledge.diagnose.launchers import Said
from knowledge.diagnose.locating import reporters
from knowledge.diagnose.ranks import Ending, Rank, Ranks, is_between_ranks, is_timeout
from knowledge.logs.phrases import Tag
from knowledge.model import Cause

_NO_RANKS_FAULT = (Cause.TIME_LIMIT, Cause.PREEMPTED, Cause.CANCELLED, Cause.QUEUED, Cause.NONE)
_MOST_AHEAD = 20
_TRAINING = re.compile(r"(?i)^\W*(\d+%\||epoch|step|iter|train)")


class Pattern(StrEnum):
    """How the ranks differ. Rules see this as `collective_pattern`."""

    RAISED = "raised"
    DIED = "died"
    LEFT = "left"
    """A rank exited without an error while the others still needed it."""
    NAN = "nan"
    ABSENT = "absent"
    ALONE = "alone"
    """One rank made a call that no other made."""
    OPERATIONS = "operations"
    SIZES = "sizes"
    SEQUENCES = "sequences"
    ALIKE = "alike"
    ELSEWHERE = "elsewhere"
    """The ranks in these logs all waited, but the job has others."""
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Blame:
    pattern: Pattern = Pattern.UNCLEAR
    ranks: Sequence[Rank] = ()
    why: str = ""
    """These words follow "Rank 3"."""
    lines: Sequence[Said] = ()
    """These lines show it."""


def odd_ranks(ranks: Ranks, error: Error, errors: Sequence[Error]) -> Blame:
    """Returns the ranks at fault for the error that ended the run."""
    if not ranks.by_id or error.cause in _NO_RANKS_FAULT:
        return Blame()
    if error.cause is Cause.NUMERICAL and not error.raised and (nan := first_nan(ranks)):
        first = [ranks.by_id.get(n) or Rank(n) for n in nan.ranks]
        return Blame(Pattern.NAN, first, f"had a NaN loss first, at step {nan.step:,}")
    if error.log and not is_between_ranks(error):
        own = reporters(ranks, error, errors).known or _only_rank_to_fail(ranks, error)
        if own:
            return _that_raised(ranks, error, [ranks.by_id.get(n) or Rank(n) for n in sorted(own)])
        if error.raised and error.role == "cause":
            return Blame()
    if error.cause is Cause.COLLECTIVE and error.role == "cause":
        return _out_of_step(ranks) or Blame()
    if died := _that_died(ranks):
        return died
    if not any(map(is_timeout, ranks.waits)):
        return _that_exited(ranks) or _that_left(ranks) or Blame()
    odd, absent = _out_of_step(ranks), _that_never_arrived(ranks)
    # Ranks that wait for an absent one may get as far as different calls, but never to two
    # different calls of the same number.
    is_proof = odd and odd.pattern is not Pattern.SEQUENCES and usual_call(ranks).sequence
    return (odd if is_proof else absent or odd) or _with_no_odd_rank(ranks)


def usual_call(ranks: Ranks) -> Call:
    """Returns the call that most ranks were in. Its operation is empty if none is known."""
    made = Counter(rank.call for rank in _in_calls(ranks) if rank.call)
    return max(made, key=made.__getitem__, default=Call(""))


def _that_raised(ranks: Ranks, error: Error, own: Sequence[Rank]) -> Blame:
    if not _stand_out(ranks, own):
        return Blame()
    if not error.raised and (own[0].signal or own[0].death):
        return Blame(Pattern.DIED, own, _how_they_died(own[:1]), _decisive(own))
    why = f"raised {error.raised.name}" if error.raised and error.raised.name else "failed first"
    return Blame(Pattern.RAISED, own, why)


def _only_rank_to_fail(ranks: Ranks, error: Error) -> set[int]:
    """A traceback with no prefix is that of the one rank that the launcher saw fail."""
    if not error.raised or error.role != "cause" or error.repeats:
        return set()
    if any(ranks.rank_of(wait) is None and wait.raised for wait in ranks.waits):
        return set()
    exits = ((rank, rank.exit) for rank in ranks.ended(Ending.UNKNOWN))
    failed = {rank.id for rank, ended in exits if ended and ended.code > 0}
    return failed if len(failed) == 1 else set()


def _stand_out(ranks: Ranks, odd: Sequence[Rank]) -> bool:
    """At start-up, a launcher may stop the other ranks just before they fail in the same way."""
    numbers = {rank.id for rank in odd}
    others = [rank for rank in ranks.by_id.values() if rank.id not in numbers]
    if 2 * len(odd) > ranks.count:
        return False
    if any(rank.waited for rank in others):
        return True
    return sum(rank.ending is Ending.SILENT for rank in others) >= len(odd) and _trained(ranks)


def _trained(ranks: Ranks) -> bool:
    return any(
        Tag.FINITE_LOSS in line.tags or (Tag.PROGRESS in line.tags and _TRAINING.match(line.body))
        for _, lines in ranks.logs
        for line in lines
    )


def _that_died(ranks: Ranks) -> Blame | None:
    killed = ranks.ended(Ending.KILLED)
    if ranks.waits:  # NCCL and Gloo abort the rank that notices a fault
        killed = [rank for rank in killed if rank.signal != "SIGABRT"]
    if not killed or not _stand_out(ranks, killed):
        return None
    return Blame(Pattern.DIED, killed, _how_they_died(killed), _decisive(killed))


def _how_they_died(killed: Sequence[Rank]) -> str:
    deaths = sorted({rank.death for rank in killed if rank.death})
    signals = " or ".join(sorted({rank.signal or "" for rank in killed if not rank.death}))
    return " or ".join([f"was killed by {signals}", *deaths] if signals else deaths)


def _that_exited(ranks: Ranks) -> Blame | None:
    """Finds the one rank that failed without a word, as it does after `sys.exit(3)`."""
    failed = [(r, r.exit) for r in ranks.ended(Ending.UNKNOWN) if r.exit and r.exit.code > 0]
    if len(failed) != 1 or any(wait.raised and ranks.rank_of(wait) is None for wait in ranks.waits):
        return None
    [(rank, ended)] = failed
    # Python exits with 1 after any exception, so a rank whose output is missing may be a victim.
    is_heard = bool(rank.last_line and ranks.ended(Ending.LOST_PEER))
    if (ended.code == 1 and not is_heard) or ended.was_stopped or not _stand_out(ranks, [rank]):
        return None
    if ended.code == UNSTATED and not ranks.is_whole:
        return None
    how = "died" if ended.code == UNSTATED else f"exited with code {ended.code}"
    lines = [ended.said, *_last_lines([rank])]
    return Blame(Pattern.LEFT, [rank], f"{how} and printed no error", lines)


def _that_left(ranks: Ranks) -> Blame | None:
    silent = ranks.ended(Ending.SILENT)
    gone = [rank for rank in silent if not (rank.exit and rank.exit.was_stopped)]
    lost = ranks.ended(Ending.LOST_PEER)
    if len(gone) != 1 or not lost or len(lost) + len(silent) != ranks.size:
        return None
    why = "ended with no error while the others were still working"
    return Blame(Pattern.LEFT, gone, why, _last_lines(gone))


def _that_never_arrived(ranks: Ranks) -> Blame | None:
    waiting, silent = ranks.ended(Ending.TIMED_OUT, Ending.LOST_PEER), ranks.ended(Ending.SILENT)
    if not (waiting and silent) or any(
        is_timeout(wait) and ranks.rank_of(wait) is None and wait.raised and wait.raised.frames
        for wait in ranks.waits
    ):
        return None
    call = usual_call(ranks)
    # A rank's notice counts only the calls of the default group.
    idle = [rank for rank in silent if rank.is_idle and call.group in (None, "0")]
    if len(waiting) == 1 and len(idle) > 1 and len(idle) == ranks.count - 1:
        why = f"made a call that no other rank made{f' ({call})' if call.operation else ''}"
        return Blame(Pattern.ALONE, waiting, why, _decisive([*waiting, idle[0]]))
    if [rank.id for rank in waiting] == [0] and not idle:
        return Blame(Pattern.ALONE)
    late = idle or silent
    # A launcher stops the other ranks at the first timeout, so some victims never report theirs.
    nodes = {rank.node for rank in late}
    is_a_node = len(nodes) == 1 and nodes.isdisjoint({None, *(rank.node for rank in waiting)})
    most = len(waiting) if idle or is_a_node else max(len(waiting) // 7, 1)
    if len(late) > most or (not idle and _is_in_a_subgroup(ranks, waiting)):
        return None
    why = f"never reached {call}" if call.operation else "stopped responding"
    return Blame(Pattern.ABSENT, late, why, [*_decisive(late), *_last_lines(late)])


def _is_in_a_subgroup(ranks: Ranks, waiting: Sequence[Rank]) -> bool:
    """Returns whether so few ranks waited that a silent one may have had no part in their call."""
    return 2 * len(waiting) < len(ranks.by_id)


def _out_of_step(ranks: Ranks) -> Blame | None:
    made = {rank.id: rank.call for rank in _in_calls(ranks) if rank.call}
    if len({call.group for call in made.values()} - {None}) > 1:
        return None
    if not all(call.is_collective for call in made.values()):
        return None
    # Each group counts its calls apart, and old logs do not name the group.
    numbers = [call.sequence for call in made.values() if call.sequence is not None]
    if numbers and max(numbers) - min(numbers) > _MOST_AHEAD:
        return None
    for pattern, name in (
        (Pattern.SEQUENCES, "sequence"),
        (Pattern.OPERATIONS, "operation"),
        (Pattern.SIZES, "size"),
    ):
        counts = Counter(getattr(call, name) for call in made.values())
        if len(counts) > 1 and None not in counts:
            usual, count = counts.most_common(1)[0]
            odd = [ranks.by_id[n] for n, call in made.items() if getattr(call, name) != usual]
            other = next(n for n, call in made.items() if getattr(call, name) == usual)
            lines = _decisive([odd[0], ranks.by_id[other]])
            most = 1 if pattern is Pattern.SEQUENCES else count - 1
            if len(odd) > min(most, count - 1):
                return Blame(pattern, lines=lines)
            return Blame(pattern, odd, _difference(made[odd[0].id], made[other], pattern), lines)
    return None


def _difference(odd: Call, usual: Call, pattern: Pattern) -> str:
    if pattern is Pattern.SIZES:
        return f"gave {odd} a tensor of size {odd.size}, where the others gave {usual.size}"
    return f"was in {odd} while the others were in {usual}"


def _with_no_odd_rank(ranks: Ranks) -> Blame:
    waiting = ranks.ended(Ending.TIMED_OUT, Ending.LOST_PEER)
    # The ranks in a gap of a large log were counted, but their calls were not compared.
    if len(waiting) == ranks.count > 1 and all(rank.decisive for rank in waiting):
        groups = {rank.call.group for rank in waiting if rank.call} - {None}
        return Blame(Pattern.ALIKE if len(groups) <= 1 else Pattern.UNCLEAR)
    is_partial = len(waiting) > 1 and not ranks.ended(Ending.SILENT)
    has_others = 2 * len(waiting) <= ranks.count and (ranks.size or 0 not in ranks.by_id)
    return Blame(Pattern.ELSEWHERE if is_partial and has_others else Pattern.UNCLEAR)


def _in_calls(ranks: Ranks) -> list[Rank]:
    """Where NCCL names the calls, a traceback shows only where a rank later noticed the hang."""
    in_calls = [rank for rank in ranks.by_id.values() if rank.call]
    return [rank for rank in in_calls if rank.call and not rank.call.place] or in_calls


def _decisive(ranks: Iterable[Rank]) -> list[Said]:
    return [rank.decisive for rank in ranks if rank.decisive][:2]


def _last_lines(ranks: Iterable[Rank]) -> list[Said]:
    return [rank.last_line for rank in ranks if rank.last_line][:1]
