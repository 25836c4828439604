"""Measures a job's speed by the watcher's own clock, since most logs have no timestamps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median

from bot.model import Job
from bot.model.health import RECENT_SPANS, Rhythm, Span, Speed
from knowledge.logs.progress.glimpse import Glimpse
from knowledge.model import Health

SPANS_KEPT = 40
SLOWER, BACK_TO_USUAL = 3, 1.5
MARGIN = 1.2
"""A job is short of time only if it needs this many times what it has."""
RESUMED = 1.5
"""A job has resumed if its steps would have taken this many times its age."""


def update(speed: Speed, before: Glimpse, seen: Glimpse, now: datetime, least: timedelta) -> Speed:
    old, new = before.position, seen.position
    if not (old and new and before.done is not None and seen.done is not None) or seen.is_over:
        return Speed()
    steps = seen.done - before.done
    if old.is_in_epoch != new.is_in_epoch or (steps < 0 and old.epoch != new.epoch):
        return replace(speed, counted_at=now)  # the two counts cannot be compared
    if steps < 0 or (old.total, old.step is None) != (new.total, new.step is None):
        return Speed(now)  # another run has begun
    if steps == 0:
        return speed
    if speed.counted_at is None or now <= speed.counted_at:
        return replace(speed, counted_at=now)
    span = Span(before.done, steps, (now - speed.counted_at).total_seconds())
    return _judged(replace(speed, counted_at=now, spans=(*speed.spans, span)[-SPANS_KEPT:]), least)


def is_late(rhythm: Rhythm, job: Job, least: timedelta) -> bool:
    """A job that was requeued, or that resumed from a checkpoint, is taken to run in parts."""
    spans, needed = rhythm.speed.spans, rhythm.seconds_left
    if not (needed and rhythm.deadline and job.started_at):
        return False
    left = (rhythm.deadline - rhythm.probed_at).total_seconds()
    if rhythm.health is Health.LATE:
        return needed > left
    if not _cover(spans, least) or left < least.total_seconds() / 2 or job.attempt != "1":
        return False
    typical = median(span.speed for span in spans)
    age = (rhythm.probed_at - job.started_at).total_seconds()
    if (rhythm.seen.done or 0) * typical > RESUMED * age:
        return False
    return min(needed, (rhythm.seen.left or 0) * typical) > MARGIN * left


def _judged(speed: Speed, least: timedelta) -> Speed:
    """An evaluation, a checkpoint or a compilation makes only one or two spans slow."""
    spans = speed.spans
    if speed.usual:
        is_back = (speed.recent or 0) < BACK_TO_USUAL * speed.usual
        return Speed(speed.counted_at, spans[-RECENT_SPANS:]) if is_back else speed
    for start in range(RECENT_SPANS, len(spans)):
        earlier, slow = spans[:start], spans[start:]
        usual = median(span.speed for span in earlier)
        is_slow = all(span.speed >= SLOWER * usual for span in slow)
        if is_slow and _cover(slow, least) and _cover(earlier, least / 2):
            return replace(speed, usual=usual, slow_since=slow[0].start)
    return speed


def _cover(spans: Sequence[Span], period: timedelta) -> bool:
    seconds = sum(span.seconds for span in spans)
    return len(spans) >= RECENT_SPANS and seconds >= period.total_seconds()
