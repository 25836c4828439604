"""Learns how often a job prints, to distinguish a hang from a job that prints rarely."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

from bot.db.tables.watching import Rhythm
from bot.model import Job, LastOutput, wording
from knowledge.model import Cause, Diagnosis, Quote

GAPS_KEPT, GAPS_NEEDED = 20, 2
BURST_SECONDS = 1
"""Lines closer together than this are one print."""
TIMES_USUAL, TIMES_LONGEST = 5, 3
TIMES_LEAST_AT_START = 4
STEPS = (
    "See where it stands, with `py-spy dump --pid PID` for each rank and `nvidia-smi`.",
    "If it is stuck, cancel it to free its GPUs, and start again from the last checkpoint.",
)


def update(rhythm: Rhythm | None, output: LastOutput, now: datetime) -> Rhythm:
    if rhythm and rhythm.mark == output.mark:
        return replace(rhythm, probed_at=now)
    times = [time for time in output.times if rhythm is None or time > rhythm.printed_at]
    gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    longest, printed_at = max(gaps, default=0), min(times[-1], now) if times else now
    if rhythm:
        # Whatever the platform's clock says, it printed between the two probes.
        printed_at = max(printed_at, rhythm.probed_at)
        bridge = (min([*times[:1], printed_at]) - rhythm.printed_at).total_seconds()
        # It may have printed unseen, unless the platform's record reaches back far enough.
        is_exact = len(times) < len(output.times) and bool(times)
        known = bridge if is_exact else (rhythm.probed_at - rhythm.printed_at).total_seconds()
        gaps, longest = [*rhythm.gaps, bridge, *gaps], max(rhythm.longest, longest, known)
    kept = tuple(gap for gap in gaps if gap >= BURST_SECONDS)[-GAPS_KEPT:]
    return Rhythm(output.mark, now, printed_at, kept, longest)


def has_hung(
    rhythm: Rhythm, started_at: datetime, least: timedelta, watched_since: datetime
) -> bool:
    # A file's time shows a burst at the start as one print. It hides an older job's earlier gaps.
    has_rhythm = len(rhythm.gaps) >= GAPS_NEEDED
    if not has_rhythm and started_at < watched_since:
        return False
    # A job's first lines come quickly, and say little of how it will print once it trains.
    if not has_rhythm or rhythm.printed_at - started_at < least:
        least *= TIMES_LEAST_AT_START
    own = max(TIMES_USUAL * median(rhythm.gaps or [0]), TIMES_LONGEST * rhythm.longest)
    return rhythm.probed_at - rhythm.printed_at >= max(least, timedelta(seconds=own))


def as_a_hang(job: Job, found: Diagnosis, rhythm: Rhythm, last: Quote | None) -> Diagnosis:
    silent = wording.duration(rhythm.probed_at - rhythm.printed_at)
    holding = f" while holding {wording.count(job.gpus, 'GPU')}" if job.gpus else ""
    facts = f"It has printed nothing for {silent}{holding}. {_before_that(rhythm)}"
    quotes = (last,) if last else ()
    if found.cause not in (Cause.NONE, Cause.UNKNOWN, Cause.QUEUED):
        is_quoted = last and any(quote.text == last.text for quote in found.evidence)
        return replace(
            found,
            title=f"{found.title}, and silent for {silent}",
            explanation=f"{found.explanation} {facts}",
            evidence=found.evidence if is_quoted else (*found.evidence[:5], *quotes),
        )
    return Diagnosis(
        Cause.UNKNOWN,
        f"Silent for {silent}, and may be hung",
        f"{facts} Its log names no cause that I know.",
        STEPS,
        fix_by="user",
        evidence=quotes,
        other_findings=found.other_findings,
        gaps=found.gaps,
        is_private=found.is_private,
    )


def _before_that(rhythm: Rhythm) -> str:
    if len(rhythm.gaps) < GAPS_NEEDED:
        return (
            "I have not seen it print regularly, "
            "so it may be well if it buffers its output or logs elsewhere."
        )
    usual = wording.duration(timedelta(seconds=median(rhythm.gaps)))
    return f"Before that it usually printed at least once every {usual}."
