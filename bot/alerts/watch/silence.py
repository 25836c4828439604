"""Learns how often a job moves on, to distinguish a hang from a job that prints rarely."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

from bot.model import LastOutput
from bot.model.health import Rhythm
from knowledge.logs.progress.glimpse import Glimpse, continued
from knowledge.model import Health

GAPS_KEPT, GAPS_NEEDED = 20, 2
KINDS_KEPT = 100
BURST_SECONDS = 1
"""Lines closer together than this are one print."""
BUFFER_BYTES, BUFFER_LINES = 4096, 20
TIMES_USUAL, TIMES_LONGEST = 5, 3
TIMES_LEAST_IN_DOUBT = 4


def update(before: Rhythm | None, output: LastOutput, latest: Glimpse, now: datetime) -> Rhythm:
    """Takes output that has changed since the last check."""
    if before is None:
        printed_at = min([*output.times[-1:], now])
        first = Rhythm(output.mark, now, printed_at, size=output.size, seen=latest)
        gaps = _gaps(_times_of_moves(first, output))
        return _learning(replace(first, gaps=_kept(gaps), longest=max(gaps, default=0)), latest)
    seen = continued(before.seen, latest)
    after = replace(before, mark=output.mark, probed_at=now, size=output.size, seen=seen)
    after = replace(after, is_unchanged=False)
    if not _has_moved_on(before, output, latest):
        return replace(after, has_printed_since=True)
    known = _times_of_moves(after, output)
    times = [time for time in known if time > before.printed_at]
    # Whatever the platform's clock says, it moved on between the two checks.
    printed_at = max(min([*output.times[-1:], now]), before.probed_at)
    bridge = (min([*times[:1], printed_at]) - before.printed_at).total_seconds()
    # It may have moved on unseen, unless the platform's record reaches back far enough.
    is_exact = 0 < len(times) < len(known)
    pause = bridge if is_exact else (before.probed_at - before.printed_at).total_seconds()
    # How a job prints as it starts up says nothing of how it will print its steps.
    has_begun = after.is_training and not before.is_training
    after = replace(
        after,
        printed_at=printed_at,
        gaps=() if has_begun else _kept([*before.gaps, bridge, *_gaps(times)]),
        longest=max(before.longest, pause, *_gaps(times)),
        has_printed_since=False,
        bursts=before.bursts + 1 if _is_burst(before, output) else 0,
        meter=None,
    )
    return _learning(after, latest)


def verdict(rhythm: Rhythm, started_at: datetime, least: timedelta, is_idle: bool) -> Health:
    """Returns QUIET for a long silence that may as well be a buffer that has not yet filled."""
    stalled = rhythm.probed_at - rhythm.printed_at
    own = max(TIMES_USUAL * median(rhythm.gaps or [0]), TIMES_LONGEST * rhythm.longest)
    if stalled < max(least, timedelta(seconds=own)):
        return Health.WELL
    if rhythm.seen.is_server and not rhythm.seen.position:
        return Health.QUIET
    if is_idle:
        return Health.HUNG
    age, in_doubt = rhythm.printed_at - started_at, TIMES_LEAST_IN_DOUBT * least
    is_regular, seen = len(rhythm.gaps) >= GAPS_NEEDED, rhythm.seen
    if rhythm.bursts >= (2 if is_regular else 1):
        return Health.QUIET
    if rhythm.is_training:
        if not is_regular:
            # If its steps come out of a buffer, that took at most the job's age to fill.
            is_hung = stalled >= max(in_doubt, TIMES_LONGEST * age)
        else:
            is_hung = (age >= least and not _may_do_other_work(rhythm)) or stalled >= in_doubt
        return Health.HUNG if is_hung else Health.WELL
    is_steady = is_regular and age >= in_doubt and not (seen.activity or seen.is_over)
    if is_steady and not seen.position:
        return Health.HUNG
    return Health.QUIET if is_steady or stalled >= in_doubt else Health.WELL


def _may_do_other_work(rhythm: Rhythm) -> bool:
    seen = rhythm.seen
    is_elsewhere = seen.activity not in (None, "training")
    return is_elsewhere or seen.has_announced or _is_unfamiliar(rhythm, seen)


def _has_moved_on(before: Rhythm, output: LastOutput, latest: Glimpse) -> bool:
    if not before.is_training or latest.work - before.seen.work:
        return True
    if not (latest.position or _reaches_back(before, output)):
        return True  # a step may lie in the part that was not read
    # With no steps known to be left, new kinds of line may be the job's next stage.
    has_steps_left = bool(before.seen.left or (before.seen.position and before.seen.position.total))
    return not has_steps_left and _is_unfamiliar(before, latest)


def _reaches_back(before: Rhythm, output: LastOutput) -> bool:
    if output.size is not None and before.size is not None:
        return 0 <= output.size - before.size <= LastOutput.BYTES
    return len(output.times) > 1 and output.times[0] <= before.probed_at


def _is_burst(before: Rhythm, output: LastOutput) -> bool:
    if output.size is not None and before.size is not None:
        return before.is_unchanged and output.size - before.size >= BUFFER_BYTES
    lines = sum(time > before.probed_at for time in output.times)
    return before.is_unchanged and lines >= BUFFER_LINES


def _is_unfamiliar(rhythm: Rhythm, seen: Glimpse) -> bool:
    return bool(seen.since_work - rhythm.routine)


def _learning(rhythm: Rhythm, latest: Glimpse) -> Rhythm:
    kinds = [*latest.between_steps, *(rhythm.routine - latest.between_steps)]
    seen = replace(rhythm.seen, between_steps=frozenset())
    return replace(rhythm, routine=frozenset(kinds[:KINDS_KEPT]), seen=seen)


def _times_of_moves(rhythm: Rhythm, output: LastOutput) -> tuple[datetime, ...]:
    """The times of a monitor's lines are not those of the steps."""
    return output.times if rhythm.seen.is_mostly_work or not rhythm.is_training else ()


def _gaps(times: tuple[datetime, ...] | list[datetime]) -> list[float]:
    return [(later - earlier).total_seconds() for earlier, later in pairwise(times)]


def _kept(gaps: list[float]) -> tuple[float, ...]:
    return tuple(gap for gap in gaps if gap >= BURST_SECONDS)[-GAPS_KEPT:]
