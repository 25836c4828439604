"""Judges a running job's health from one check after another. Nothing here does I/O."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.alerts.watch import activity, silence, speed
from bot.model import Job, LastOutput, Usage
from bot.model.health import Rhythm
from knowledge.logs.progress.glimpse import Glimpse, glimpse
from knowledge.logs.progress.marks import Format
from knowledge.logs.progress.training import Position
from knowledge.model import Health
from knowledge.nodes.model import GpuUse


@dataclass(frozen=True)
class Judge:
    job: Job
    started_at: datetime
    least: timedelta
    """This is `silent_minutes`. Every other period is a multiple of it."""
    formats: Sequence[Format]
    gpus: Sequence[GpuUse] = ()
    """This is how busy the job's GPUs have been for half of `least`, if that was measured."""

    def after(
        self, before: Rhythm | None, output: LastOutput, usage: Usage | None, now: datetime
    ) -> Rhythm:
        if before and before.mark == output.mark:
            rhythm = replace(before, probed_at=now, is_unchanged=True)
        else:
            rhythm = silence.update(before, output, self._seen_in(output), now)
        rhythm = _timing_its_nan(replace(rhythm, deadline=output.deadline))
        if before is None:
            return rhythm
        rhythm = replace(
            rhythm,
            speed=speed.update(before.speed, before.seen, rhythm.seen, now, self.least),
            meter=activity.update(rhythm.meter, usage, now),
        )
        return replace(rhythm, health=self._health(before, rhythm))

    def _seen_in(self, output: LastOutput) -> Glimpse:
        if output.step is None:
            return glimpse(output.tails, self.formats)
        return Glimpse(Position(output.step), work=frozenset({output.step}))

    def _health(self, before: Rhythm, rhythm: Rhythm) -> Health:
        """Returns the gravest trouble that the job has."""
        is_idle = activity.is_idle(rhythm.meter, self.least)
        is_idle = is_idle or activity.are_gpus_stalled(rhythm, self.gpus)
        stall = silence.verdict(rhythm, self.started_at, self.least, is_idle)
        is_still_hung = before.health is Health.HUNG and rhythm.printed_at == before.printed_at
        if stall is Health.HUNG or is_still_hung:
            return Health.HUNG
        # A loss scaler skips a few bad batches, so one check is not enough.
        is_lasting = _seconds_of_nan(rhythm) > silence.TIMES_LONGEST * rhythm.longest_nan
        if is_lasting and not rhythm.seen.is_sweep:
            return Health.NAN
        if rhythm.speed.usual:
            return Health.SLOWED
        return Health.LATE if speed.is_late(rhythm, self.job, self.least) else stall


def _timing_its_nan(rhythm: Rhythm) -> Rhythm:
    if rhythm.seen.is_nan:
        return replace(rhythm, nan_since=rhythm.nan_since or rhythm.probed_at)
    return replace(
        rhythm, nan_since=None, longest_nan=max(rhythm.longest_nan, _seconds_of_nan(rhythm))
    )


def _seconds_of_nan(rhythm: Rhythm) -> float:
    return (rhythm.probed_at - (rhythm.nan_since or rhythm.probed_at)).total_seconds()


def paused(rhythm: Rhythm, now: datetime) -> Rhythm:
    """The job may be suspended. That time counts neither as a stall nor towards its speed."""
    printed_at = rhythm.printed_at + (now - rhythm.probed_at)
    unclocked = replace(rhythm.speed, counted_at=None)
    return replace(rhythm, probed_at=now, printed_at=printed_at, speed=unclocked, meter=None)
