"""Compares a platform's list with the last one, and records what changed."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session, undefer

from bot.alerts.watch import successes, vanishing, waiting
from bot.alerts.watch.round import Round, Step, fair_share
from bot.db.columns import new_id, now
from bot.db.tables import Failure
from bot.db.tables.watching import WatchedJob
from bot.errors import JobDoctorError
from bot.history import restarts
from bot.history.nodes import count_ending
from bot.jobs.allocations import carried_over
from bot.jobs.ask_platforms import ask_platform, latest_attempt
from bot.model import Job
from knowledge.model import State

OVERLAP = timedelta(minutes=5)
"""Each list overlaps the last by this much, so that a few incomplete lists lose nothing."""
MEMORY = timedelta(hours=2)
LONGEST_CATCH_UP = timedelta(days=7)
TROUBLE_KEPT = timedelta(days=7)
"""For this long, `status` can still say that a job had hung before it ended."""
JOBS_WRITTEN_AT_ONCE = 100
SEARCHES = 20
JOB = TypeAdapter(Job)
T = TypeVar("T")
Key = tuple[str, str]
log = logging.getLogger(__name__)


def catch_up(round: Round) -> None:
    """Raises JobDoctorError, with nothing changed, if the platform gives no list."""
    state = round.state
    since = max(state.listed_at or state.began_at, now() - LONGEST_CATCH_UP) - OVERLAP
    listed = ask_platform(round.platform, lambda: _by_key(round.platform.changes(since)))
    known = {watched.key: watched for watched in round.watched_jobs()}
    horizon = max(since - MEMORY, state.began_at - OVERLAP)
    _record(
        round, [job for key, job in listed.items() if _has_changed(job, known.get(key), horizon)]
    )
    uids = {uid for uid, _ in listed}
    lost = [each for key, each in known.items() if key not in listed and not each.state.has_ended]
    sought = [each for each in lost if not (each.uid in uids or each.missing_since)]
    vanishing.note_last_listing(round, [each for each in lost if each.uid not in uids])
    _search(round, sought, {job.family for job in listed.values() if job.started_at})
    past = [each for key, each in known.items() if _can_delete(each, listed.get(key), horizon)]
    run_again = [each for each in lost if each.uid in uids]
    _delete(round, [*past, *run_again])
    state.listed_at = round.began_at


def _by_key(jobs: Sequence[Job]) -> dict[Key, Job]:
    return {(job.uid, job.attempt): job for job in jobs}


def _has_changed(job: Job, known: WatchedJob | None, horizon: datetime) -> bool:
    try:
        if known:
            return _summary(job) != _recorded(known) or known.missing_since is not None
        return not (job.state.has_ended and job.ended_at and job.ended_at < horizon)
    except (TypeError, AttributeError):
        log.warning("Skipping a job of %s that I cannot make sense of", job.platform)
        return False


def _summary(job: Job) -> tuple[State, int, str | None, bool]:
    """Returns all that the watcher acts on. It omits progress, which changes every round."""
    may_hang = job.state is State.RUNNING and bool(job.gpus) and not job.is_interactive
    return job.state, job.setbacks, waiting.obstacle(job), may_hang


def _recorded(watched: WatchedJob) -> tuple[State, int, str | None, bool]:
    return watched.state, watched.setbacks, watched.obstacle, watched.may_hang


def _record(round: Round, jobs: list[Job]) -> None:
    for batch in _batches(jobs):
        pairs = [(job, fit) for job in batch if (fit := _fit_to_store(round, job))]
        name, uids = round.platform.name, [job.uid for job, _ in pairs]
        same = select(WatchedJob).where(WatchedJob.platform == name, WatchedJob.uid.in_(uids))
        same = same.options(undefer(WatchedJob.job)).order_by(WatchedJob.since.desc())
        failed = select(Failure.uid).where(Failure.platform == name, Failure.uid.in_(uids))
        with round.writing() as session:
            known = {watched.key: watched for watched in session.scalars(same)}
            seen: dict[str, list[Job]] = defaultdict(list)
            for watched in known.values():
                seen[watched.uid].append(watched.job)
            troubled = set(session.scalars(failed))
            for job, redacted in pairs:
                watched = known.get((job.uid, job.attempt)) or _start_watching(round, job)
                watched.job = redacted
                for before in seen[job.uid]:
                    watched.job = carried_over(before, watched.job)
                _advance(round, session, watched, job, job.uid in troubled)
                if job.uid in troubled and watched.key not in known and not job.state.has_ended:
                    round.queue_step(session, Step.RESTARTED, watched)


def _fit_to_store(round: Round, job: Job) -> Job | None:
    """Returns the redacted job, or None if it cannot be stored, so that the rest still are."""
    try:
        fit = JOB.validate_json(JOB.dump_json(round.context.jobs.redacted(job), warnings="error"))
        times = (fit.submitted_at, fit.started_at, fit.ended_at)
        if all(time.tzinfo for time in times if time):
            return fit
    except (TypeError, ValueError, AttributeError):
        pass
    log.warning("Skipping a job of %s that I cannot make sense of", round.platform.name)
    return None


def _start_watching(round: Round, job: Job) -> WatchedJob:
    watched = WatchedJob(
        id=new_id(), platform=round.platform.name, uid=job.uid, attempt=job.attempt
    )
    watched.state, watched.setbacks, watched.has_ended = State.PENDING, 0, False
    watched.since, began_at = now(), round.state.began_at
    if round.state.listed_at is None:
        if job.state.has_ended and not (job.ended_at and job.ended_at >= began_at):
            watched.state, watched.setbacks, watched.has_ended = job.state, job.setbacks, True
        elif job.submitted_at and began_at - job.submitted_at > round.settings.longest_wait:
            watched.judged_obstacle, watched.judged_overdue = waiting.obstacle(job), True
    return watched


def _advance(
    round: Round, session: Session, watched: WatchedJob, job: Job, had_trouble: bool
) -> None:
    state, setbacks, obstacle, _ = _recorded(watched)
    watched.state, watched.setbacks, watched.obstacle, watched.may_hang = _summary(job)
    watched.owner = watched.job.owner.account if watched.job.owner else None
    watched.family, watched.missing_since = job.family, None
    if job.state is not state or (watched.obstacle and not obstacle):
        watched.since = now()
        if not job.state.has_ended:  # the diagnosis of its ending uses what was seen
            watched.rhythm = None
    session.add(watched)
    if job.state.has_ended and not state.has_ended:
        if not watched.has_ended:
            count_ending(session, round.context.jobs.redacted(watched.job))
        if job.state is not State.SUCCEEDED or job.setbacks or had_trouble or watched.trouble:
            round.queue_step(session, Step.ENDED, watched)
        else:
            watched.cost, watched.is_read = successes.cost_of(watched.job), False
            restarts.count(session, watched.job)
        watched.has_ended = True
    elif job.setbacks > setbacks and not job.state.has_ended:
        round.queue_step(session, Step.SETBACK, watched)


def _search(round: Round, lost: list[WatchedJob], started: set[str | None]) -> None:
    """Looks up jobs that left the list unfinished: they were deleted, or the list is partial."""
    for watched in round.one_by_one(fair_share(lost, SEARCHES)):
        try:
            job = latest_attempt(round.platform, watched.job)
        except JobDoctorError:
            continue
        is_same = job and job.attempt == watched.attempt
        if job and _has_changed(job, watched if is_same else None, round.state.began_at):
            _record(round, [job])
        if not is_same:
            with round.writing() as session:
                session.get_one(WatchedJob, watched.id).missing_since = now()
                if job is None and watched.state is State.RUNNING:
                    round.queue_step(session, Step.VANISHED, watched)
                elif job is None and watched.trouble:
                    # An array's entry for its waiting tasks goes when the last one starts.
                    is_used_up = watched.obstacle and watched.family in started - {None}
                    step = Step.MOVED_ON if is_used_up else Step.DELETED
                    round.queue_step(session, step, watched)


def _can_delete(watched: WatchedJob, listed: Job | None, horizon: datetime) -> bool:
    """A row goes once its ending is too old to announce. A listed job with no end time stays."""
    if (watched.missing_since or watched.since) + OVERLAP >= horizon:
        return False
    if watched.trouble and watched.state.has_ended and now() - watched.since < TROUBLE_KEPT:
        return False
    if listed:
        return watched.state.has_ended and not _has_changed(listed, None, horizon)
    return watched.state.has_ended or watched.missing_since is not None


def _delete(round: Round, watched_jobs: list[WatchedJob]) -> None:
    busy = round.busy
    ids = [each.id for each in watched_jobs if each.id not in busy]
    for batch in _batches(ids):
        with round.writing() as session:
            session.execute(delete(WatchedJob).where(WatchedJob.id.in_(batch)))


def _batches(items: list[T]) -> Iterator[list[T]]:
    for start in range(0, len(items), JOBS_WRITTEN_AT_ONCE):
        yield items[start : start + JOBS_WRITTEN_AT_ONCE]
