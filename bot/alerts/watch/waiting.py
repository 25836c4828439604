"""Decides which waiting jobs to diagnose, and which of those diagnoses deserve an alert."""

from __future__ import annotations

import hashlib
import re
from dataclasses import replace
from datetime import datetime, timedelta

from bot.config.settings import Watch
from bot.db.tables.watching import WatchedJob
from bot.model import Job, wording
from knowledge.model import Cause, Diagnosis, State

ON_PURPOSE = re.compile(
    r"Dependency(?!Never)|BeginTime|JobHeld|JobArrayTaskLimit"  # Slurm
    r"|held$|Job held by|its start time|moved"  # PBS
    r"|(Job)?Suspended|SchedulingGated"  # Kubernetes
    r"|paused$"  # Determined
)
# A place in the queue or a count of nodes moves while the obstacle stays.
DRIFT = re.compile(r", (about )?number \d+ in the queue.*|, \d+ jobs? ahead|\d+")


def obstacle(job: Job) -> str | None:
    """Returns a digest of why the job waits, or None unless it is trying to start."""
    words = job.waiting_for or ""
    if job.state is not State.PENDING or ON_PURPOSE.match(words):
        return None
    return hashlib.sha256(DRIFT.sub("", words).encode(errors="replace")).hexdigest()[:16]


def to_diagnose(
    watched_jobs: list[WatchedJob], settings: Watch, now: datetime
) -> tuple[list[WatchedJob], list[WatchedJob]]:
    """Returns the jobs that have waited too long, and those whose reason is not yet diagnosed.

    One job stands for all those of an array or a sweep that wait for the same thing.
    """
    present = [each for each in watched_jobs if not each.missing_since]
    moving = {each.family for each in present if each.family and each.state is not State.PENDING}
    representatives: dict[tuple[str, str], WatchedJob] = {}
    for each in sorted(present, key=lambda each: (not each.trouble, not each.judged_obstacle)):
        if each.obstacle:
            representatives.setdefault((each.family or each.id, each.obstacle), each)
    overdue, undiagnosed = [], []
    for each in (first for first in representatives.values() if not first.trouble):
        waited = now - each.since
        if waited >= settings.longest_wait and not (each.judged_overdue or each.family in moving):
            overdue.append(each)
        elif waited >= settings.grace and each.judged_obstacle != each.obstacle:
            undiagnosed.append(each)
    return overdue, undiagnosed


def can_never_start(diagnosis: Diagnosis) -> bool:
    is_explained = diagnosis.cause not in (Cause.NONE, Cause.QUEUED, Cause.UNKNOWN)
    return is_explained and diagnosis.retry in ("after_fix", "no")


def as_a_long_wait(diagnosis: Diagnosis, threshold: timedelta) -> Diagnosis:
    why = f"I mention it because it has waited for more than {wording.duration(threshold)}."
    return replace(diagnosis, explanation=f"{diagnosis.explanation} {why}")
