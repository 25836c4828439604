"""Hands what the watcher knows of a job to its diagnosis, and to lists of jobs."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median

from sqlalchemy import false, or_, select
from sqlalchemy.orm import Session, undefer

from bot.db import Store
from bot.db.columns import now
from bot.db.tables.watching import WatchedJob
from bot.errors import PlatformError
from bot.jobs.ask_platforms import platform_errors
from bot.model import Job, wording
from bot.model.health import TROUBLES, Known, Rhythm
from bot.platforms.protocol import HasStacks, Platform
from knowledge.logs.progress.training import duration, step_time
from knowledge.model import Evidence, Fact, Health, Progress, State

FRESH = timedelta(hours=1)
"""What the watcher saw longer than this before a job's end, or before now, is not used."""
_MOST_JOBS = 500
_USUAL_GAPS = 3
"""A job was still advancing if its last step was at most this many usual gaps before its end."""


def last_known(session: Session, jobs: Sequence[Job]) -> dict[str, Known]:
    """Returns, by address, the progress and trouble of those jobs that run and are watched."""
    running = [job for job in jobs if job.state is State.RUNNING][:_MOST_JOBS]
    found = _watched(session, running, may_be_outer=True)
    return {job.address: _known(rhythm, has_alert) for job, rhythm, has_alert in found}


def is_advancing(session: Session, job: Job) -> bool:
    """Returns whether the job was taking its steps as usual when the watcher last looked."""
    return any(
        rhythm.health is Health.WELL and _kept_its_pace(rhythm, rhythm.probed_at)
        for _, rhythm, _ in _watched(session, [job], may_be_outer=True)
    )


def with_watched(store: Store, platform: Platform, job: Job, evidence: Evidence) -> Evidence:
    if job.state in (State.PENDING, State.SUCCEEDED):
        return evidence
    with store.reading() as session:
        found = _watched(session, [job], may_be_outer=platform.host is not None)
    if not found:
        return evidence
    rhythm = found[0][1]
    values = {"health": rhythm.health.value, **_of_speed(rhythm), **_of_stall(rhythm, job)}
    is_hung = rhythm.health is Health.HUNG and job.state is State.RUNNING
    if is_hung and isinstance(platform, HasStacks):
        with suppress(PlatformError), platform_errors(platform.name):
            values["stacks_command"] = platform.stacks_command(job)
    facts = (Fact(name, value, "the watcher") for name, value in values.items() if value)
    return replace(evidence, facts=(*evidence.facts, *facts))


def _watched(
    session: Session, jobs: Sequence[Job], may_be_outer: bool
) -> list[tuple[Job, Rhythm, bool]]:
    """Returns each job that has a rhythm, with whether an alert says that it is in trouble."""
    is_troubled = WatchedJob.trouble.is_not(None) if may_be_outer else false()
    platforms, uids = {job.platform for job in jobs}, [job.uid for job in jobs]
    is_own = WatchedJob.platform.in_(platforms) & WatchedJob.uid.in_(uids)
    query = select(WatchedJob).where(or_(is_own, is_troubled)).options(undefer(WatchedJob.rhythm))
    rows = session.scalars(query.where(WatchedJob.rhythm.is_not(None))).all() if jobs else ()
    own = {(row.platform, *row.key): row for row in rows}
    inner = {row.rhythm.outer: row for row in rows if row.trouble and row.rhythm}
    found = []
    for job in jobs:
        row = inner.get(job.uid)
        # An outer job that outlives the job that it ran as has been started again.
        if not row or (not job.state.has_ended and (row.state.has_ended or row.missing_since)):
            row = own.get((job.platform, job.uid, job.attempt))
        if row and row.rhythm and (job.ended_at or now()) - row.rhythm.probed_at <= FRESH:
            found.append((job, row.rhythm, row.trouble is not None))
    return found


def _known(rhythm: Rhythm, has_alert: bool) -> Known:
    # A quiet job has an alert only if its log ends with an error.
    health = Health.HUNG if rhythm.health is Health.QUIET and has_alert else rhythm.health
    if not (at := rhythm.seen.position):
        return Known(None, TROUBLES.get(health), None, None)
    speed = None if at.step is None else rhythm.speed.recent
    progress = Progress(at.step, at.total, rhythm.seen.loss, speed, None, at.epoch, at.epochs)
    return Known(at.words(with_totals=True), TROUBLES.get(health), progress, rhythm.seconds_left)


def _of_speed(rhythm: Rhythm) -> dict[str, str | None]:
    """Most of these take the place of the values that the log alone would give to the rules."""
    speed, position, needed = rhythm.speed, rhythm.seen.position, rhythm.seconds_left
    if not (position and speed.recent):
        return {}
    values: dict[str, str | None] = {"speed": f"{step_time(speed.recent)} {position.one}"}
    if needed:
        values["time_needed"] = f"about {duration(needed)}"
        values["hours_needed"] = f"{needed / 3600:.4f}"
    if rhythm.deadline and rhythm.deadline > rhythm.probed_at:
        values["time_left"] = duration((rhythm.deadline - rhythm.probed_at).total_seconds())
    if speed.usual and speed.slow_since is not None:
        unit = "epoch" if position.step is None else position.unit
        values["pace"], values["speed_before"] = "slowed", step_time(speed.usual)
        values["slow_since"] = f"{unit} {speed.slow_since:,}"
        values["times_slower"] = f"{speed.recent / speed.usual:.0f}"
    return values


def _kept_its_pace(rhythm: Rhythm, until: datetime) -> bool:
    pause = (until - rhythm.printed_at).total_seconds()
    is_steady = len(rhythm.gaps) > 1 and pause <= _USUAL_GAPS * median(rhythm.gaps)
    return is_steady and rhythm.is_training and not rhythm.speed.usual


def _of_stall(rhythm: Rhythm, job: Job) -> dict[str, str | None]:
    end, meter = job.ended_at or rhythm.probed_at, rhythm.meter
    if rhythm.health not in (Health.HUNG, Health.QUIET):
        return {"pace": "advancing"} if _kept_its_pace(rhythm, end) else {}
    position = rhythm.seen.position if rhythm.is_training else None
    reached = position.words(with_totals=True) if position else None
    idle = (meter.read_at - meter.busy_at).total_seconds() if meter else 0
    return {
        "pace": "stopped" if rhythm.health is Health.HUNG else None,
        "time_stalled": duration((end - rhythm.printed_at).total_seconds()),
        # Kubernetes deletes the log of a job that it stops, so the log may not give the step.
        "reached": reached,
        "stalled_at": reached,
        "printed_since": "other lines" if rhythm.has_printed_since else None,
        "time_idle": duration(idle) if idle else None,
        "usual_gap": duration(median(rhythm.gaps)) if len(rhythm.gaps) > 1 else None,
        "gpus_held": wording.count(job.gpus, "GPU") if job.gpus else None,
    }
