"""Checks a limited number of jobs in each round, to find those that are stuck or unwell."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.alerts.watch import activity, health, waiting
from bot.alerts.watch.round import Round, Step, fair_share
from bot.alerts.watch.steps import TROUBLES
from bot.db.columns import now
from bot.db.tables import Trouble
from bot.db.tables.watching import WatchedJob
from bot.errors import JobDoctorError
from bot.jobs.ask_platforms import ask_platform
from bot.model.health import Rhythm
from bot.platforms.protocol import HasLastOutput, HasUsage
from knowledge.model import Health, State

PROBES, DIAGNOSES = 50, 6
PROBES_PER_SILENCE = 10


def check(round: Round) -> None:
    watched_jobs, busy = round.watched_jobs(), round.busy
    idle = [each for each in watched_jobs if each.id not in busy]
    _queue_steps(round, Step.MOVED_ON, [each for each in idle if _has_moved_on(each)])
    if isinstance(round.platform, HasLastOutput):
        _probe(round, round.platform, idle)
    overdue, undiagnosed = waiting.to_diagnose(watched_jobs, round.settings, now())
    due = (each for each in (*overdue, *undiagnosed) if each.id not in busy)
    chosen, late = fair_share(due, _diagnoses_left(round)), set(overdue)
    _queue_steps(round, Step.OVERDUE, [each for each in chosen if each in late])
    _queue_steps(round, Step.WAITING, [each for each in chosen if each not in late])


def _has_moved_on(watched: WatchedJob) -> bool:
    if watched.trouble is Trouble.VANISHED:
        return not (watched.missing_since or watched.state.has_ended)
    return watched.trouble is Trouble.WAITING and watched.state is State.RUNNING


def _diagnoses_left(round: Round) -> int:
    diagnosing = (Step.WAITING, Step.OVERDUE, Step.UNWELL)
    return DIAGNOSES - sum(due.step in diagnosing for due in round.steps)


def _queue_steps(round: Round, step: Step, watched_jobs: list[WatchedJob]) -> None:
    if watched_jobs:
        with round.writing() as session:
            for watched in watched_jobs:
                session.get_one(WatchedJob, watched.id).looked_at = now()
                round.queue_step(session, step, watched)


def _probe(round: Round, platform: HasLastOutput, watched_jobs: list[WatchedJob]) -> None:
    stale = now() - round.settings.least_silence / PROBES_PER_SILENCE
    due = (
        each
        for each in watched_jobs
        if each.may_hang and not each.missing_since and (each.looked_at or stale) <= stale
    )
    for watched in round.one_by_one(fair_share(due, PROBES)):
        try:
            rhythm = ask_platform(round.platform, partial(_checked, round, platform, watched))
        except JobDoctorError:
            continue
        if rhythm:
            with round.writing() as session:
                session.get_one(WatchedJob, watched.id).rhythm = rhythm
                if step := _next_step(round, watched, rhythm):
                    round.queue_step(session, step, watched)


def _checked(round: Round, platform: HasLastOutput, watched: WatchedJob) -> Rhythm | None:
    job, before, least = watched.job, watched.rhythm, round.settings.least_silence
    if before and watched.trouble is Trouble.SILENT and before.reported is None:
        # Release 0.1.0 recorded the alert, and no health.
        before = replace(before, health=Health.HUNG, reported=Health.HUNG)
    if not (output := platform.last_output(job)):
        return before and health.paused(before, now())
    usage = None
    if before and activity.is_wanted(before, least) and isinstance(platform, HasUsage):
        with suppress(JobDoctorError):
            usage = platform.usage(job)
    formats = round.context.jobs.knowledge.rulebook.progress
    is_in_doubt = before and activity.wants_gpus(before, least, now())
    gpus = round.context.jobs.nodes.uses(job, least / 2) if is_in_doubt else []
    judge = health.Judge(job, job.started_at or watched.since, least, formats, gpus)
    rhythm = judge.after(before, output, usage, now())
    return replace(rhythm, reported=Health.WELL) if rhythm.health is Health.WELL else rhythm


def _next_step(round: Round, watched: WatchedJob, rhythm: Rhythm) -> Step | None:
    if rhythm.health is Health.WELL:
        return Step.MOVED_ON if watched.trouble in TROUBLES.values() else None
    is_news = rhythm.health is not rhythm.reported
    return Step.UNWELL if is_news and _diagnoses_left(round) > 0 else None
