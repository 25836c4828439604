"""Measures how fast training went, and whether it had slowed down or stopped by the log's end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from knowledge.logs.lines import Line
from knowledge.logs.progress.counters import Counter
from knowledge.logs.progress.marks import Mark
from knowledge.logs.progress.processes import Process
from knowledge.logs.progress.training import Activity, Pace, Position
from knowledge.logs.times import seconds_between, time_of

_SHORTEST_SPAN = 4
"""Clocks in logs show whole seconds, so a shorter span gives no usable speed."""
_SLOWER = 2
_ENOUGH_SPANS = 5
_SHORTEST_STALL = 60
_HOUR = 3600
_STAMP_REACH = 200


class Span(NamedTuple):
    start: Mark
    steps: float
    seconds: float

    @property
    def speed(self) -> float:
        return self.seconds / self.steps


class _Seen(NamedTuple):
    time: float
    is_exact: bool
    """If this is false, the step may have been later."""


def measure(
    process: Process, counter: Counter, position: Position, logs: Sequence[Sequence[Line]]
) -> Pace:
    spans = _spans(counter.stretch)
    if len(spans) < _ENOUGH_SPANS:
        spans = max(spans, _printed_speeds(counter.stretch), key=len)
    slow = _slow_spans(spans)
    recent = slow or spans[len(spans) // 2 :]
    speed = _mean_speed(slow[1:] or recent) if recent else counter.last.reading.seconds_per_step
    if not speed:
        return Pace(left=_left(position, counter))
    before = median(span.speed for span in spans[: -len(slow)]) if slow else None
    pace = Pace(
        speed,
        speed_before=before,
        slow_since=_onset(process, spans[-len(slow) - 1 :], before, speed) if before else None,
        trained=_time_trained(counter, position, spans, speed),
        left=_left(position, counter),
    )
    seen = _last_seen(counter, process.lines)
    if not seen or (end := _end_of(logs, process, counter)) is None:
        return pace
    silence = seconds_between(seen.time, end)
    counts = [_count(second) - _count(first) for first, second in pairwise(counter.stretch[-8:])]
    usual = speed * min((count for count in counts if count > 0), default=1)
    typical = median(span.speed for span in recent) if recent else speed
    pause = max((span.seconds - span.steps * typical for span in recent), default=0)
    patience = max(_SHORTEST_STALL, 10 * usual, 2 * pause, min((pace.trained or 0) / 10, _HOUR))
    soon = 3 * usual + 30
    # The job and its scheduler may keep their clocks in different time zones.
    may_be_a_zone = silence <= 14 * _HOUR and silence % _HOUR <= min(soon, _HOUR / 4)
    is_judged = (
        seen.is_exact and len(counter.marks) > 1 and process.activity != Activity("evaluation")
    )
    return replace(
        pace,
        silence=silence,
        is_advancing=0 <= silence <= soon,
        has_stopped=is_judged and silence > patience and not may_be_a_zone,
    )


def _onset(process: Process, spans: Sequence[Span], before: float, after: float) -> Position | None:
    """Works out where, in the two spans round a slowdown, the speed must have changed."""
    position = process.position(spans[0].start.at)
    if not position or position.step is None or after <= before:
        return process.position(spans[1].start.at)
    steps, seconds = spans[0].steps + spans[1].steps, spans[0].seconds + spans[1].seconds
    fast = min(max((steps * after - seconds) / (after - before), 0), steps)
    return replace(position, step=position.step + round(fast))


def _left(position: Position, counter: Counter) -> float | None:
    if position.step is None:
        return position.epochs - position.epoch if position.epochs and position.epoch else None
    if not position.total or position.step > position.total:
        return None
    if not position.is_in_epoch:
        return position.total - position.step
    if not counter.is_per_epoch or not position.epochs or position.epoch is None:
        return None
    epochs = position.epochs - position.epoch - position.is_from_zero
    return max(epochs, 0) * position.total + position.total - position.step


def _time_trained(
    counter: Counter, position: Position, spans: Sequence[Span], speed: float
) -> float | None:
    if not position.is_in_epoch:
        return counter.last.reading.elapsed or sum(span.seconds for span in spans) or None
    if position.epoch is None or not position.total or not counter.is_per_epoch:
        return None
    epochs = max(position.epoch - (not position.is_from_zero), 0)
    return (epochs * position.total + (position.step or 0)) * speed or None


def _end_of(logs: Sequence[Sequence[Line]], process: Process, counter: Counter) -> float | None:
    """Returns the latest time that a line states, unless only the steps themselves have a time."""
    since = counter.marks[-1].at
    ends = (lines[since:] if lines is process.lines else lines for lines in logs)
    texts = (line.text for lines in ends for line in lines[-_STAMP_REACH:] if ":" in line.text)
    step = counter.marks[-1].line.text
    times = sorted(
        time for text in texts if (text is not step or "%|" in text) and (time := time_of(text))
    )
    return max(times, key=lambda time: seconds_between(times[0], time), default=None)


def _count(mark: Mark) -> int:
    reading = mark.reading
    return reading.epoch or 0 if reading.step is None else reading.step


def _clock(mark: Mark) -> float | None:
    elapsed = mark.reading.elapsed
    return time_of(mark.line.text) if elapsed is None else elapsed


def _spans(marks: Sequence[Mark]) -> list[Span]:
    """A span is measured in steps, so lines that were skipped inside it do not distort it."""
    timed = [(mark, time) for mark in marks if (time := _clock(mark)) is not None]
    # The first step includes compiling and warming up.
    timed = [(mark, time) for mark, time in timed if _count(mark) > 0]
    spans = []
    start, began = timed[0] if timed else (marks[0], 0)
    for mark, time in timed[1:]:
        count = _count(mark) - _count(start)
        if count > 0 and time - began >= _SHORTEST_SPAN:
            spans.append(Span(start, count, time - began))
            start, began = mark, time
    return spans


def _printed_speeds(marks: Sequence[Mark]) -> list[Span]:
    return [
        Span(first, count, count * speed)
        for first, second in pairwise(marks)
        if (speed := second.reading.seconds_per_step)
        and second.reading.elapsed is None
        and (count := _count(second) - _count(first)) > 0
    ]


def _mean_speed(spans: Sequence[Span]) -> float:
    return sum(span.seconds for span in spans) / sum(span.steps for span in spans)


def _slow_spans(spans: Sequence[Span]) -> Sequence[Span]:
    """Returns the spans since a lasting slowdown. One slow span is only an evaluation or a save."""
    if len(spans) < _ENOUGH_SPANS:
        return ()
    after = median(span.speed for span in spans[-3:])
    start = len(spans)
    while start and spans[start - 1].speed > after / _SLOWER:
        start -= 1
    if start < 2 or len(spans) - start < 3:
        return ()
    return spans[start:] if after >= _SLOWER * median(s.speed for s in spans[:start]) else ()


def _last_seen(counter: Counter, lines: Sequence[Line]) -> _Seen | None:
    """A bar has no stamp, so its time is that of an earlier line plus what it has run since."""
    last = counter.last
    if last.reading.elapsed is None:
        return _Seen(time, True) if (time := time_of(last.line.text)) else None
    for at in range(last.at, max(last.at - 10 * _STAMP_REACH, -1), -1):
        line = lines[at]
        is_bar = "%|" in line.text[:40]
        if not is_bar and line.speaker == last.line.speaker and (time := time_of(line.text)):
            since = (counter.after(at) or last).reading.elapsed or 0
            is_inside = counter.stretch[0].at <= at
            return _Seen(time + max(last.reading.elapsed - since, 0), is_inside)
        if line.after_gap or line.skipped_bytes:
            break
    return None
