"""Finds out what became of a running job that its platform no longer has, or alerts its owner."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from bot.alerts import endings
from bot.alerts.announce import announce
from bot.alerts.watch.round import Round
from bot.context import Context
from bot.db.tables import Action, Failure, Item, ItemState, Request, Trouble
from bot.db.tables.history import Mark
from bot.db.tables.watching import WatchedJob
from bot.errors import NotFound, PlatformDown, PlatformError
from bot.history.nodes import count_ending
from bot.jobs.ask_platforms import ask_platform
from bot.jobs.saved_evidence import with_saved_evidence
from bot.model import Job, missing_evidence
from bot.platforms.protocol import Ending, KeepsEndings
from bot.queue.task import Task
from knowledge.model import Diagnosis, Evidence, State

INTERVALS_TO_BE_SURE = 2
TRIES_FOR_AN_ENDING = 4
WAIT_FOR_AN_OUTAGE = timedelta(days=1)


def note_last_listing(round: Round, unlisted: list[WatchedJob]) -> None:
    """Stores when each job was last listed, since it may be looked up only some rounds later."""
    prefix = _key(round.platform.name, "")
    keys = {prefix + each.id for each in unlisted if each.state is State.RUNNING}
    with round.context.store.reading() as session:
        is_own = Mark.key.startswith(prefix, autoescape=True)
        noted = set(session.scalars(select(Mark.key).where(is_own)))
    if keys != noted:
        with round.writing() as session:
            for key in noted - keys:
                session.execute(delete(Mark).filter_by(key=key))
            at = round.state.listed_at or round.began_at
            session.add_all(Mark(key=key, at=at) for key in keys - noted)


def check(context: Context, task: Task, id: str) -> None:
    with context.store.reading() as session:
        watched = WatchedJob.whole(session, id)
    wait = INTERVALS_TO_BE_SURE * context.config.watch.interval_seconds - task.age.total_seconds()
    if not (watched and watched.missing_since and watched.platform in context.jobs.platforms):
        task.finish()
    elif wait > 0:
        # The pods that show a deletion last only for their grace period.
        if _was_deleted(context, watched.job):
            endings.gone(task, watched.job)
        else:
            task.run_again_in(wait)
    else:
        try:
            _ask_once_more(context, task, watched)
        except PlatformError:
            if task.age < WAIT_FOR_AN_OUTAGE:
                raise
            task.finish()


def _ask_once_more(context: Context, task: Task, watched: WatchedJob) -> None:
    job, platform = watched.job, context.jobs.platforms[watched.platform]
    try:
        namesakes = ask_platform(platform, lambda: platform.find(job.id))
    except NotFound:
        namesakes = []
    this = update(WatchedJob).filter_by(id=watched.id)
    if any(each.uid == job.uid for each in namesakes):
        with task.finishing() as session:
            session.execute(this.values(missing_since=None))
        return
    # A job of the same name is its requeue or replacement. An outer job ends separately.
    outer = None if namesakes else ask_platform(platform, lambda: context.jobs.outer_job(job))
    with context.store.reading() as session:
        is_explained = _was_announced(session, watched) or _was_ended_by_the_bot(session, watched)
        mark = session.get(Mark, _key(watched.platform, watched.id))
    # Controllers such as Argo delete their own pods all the time.
    if namesakes or outer or is_explained or job.is_interactive or job.is_part:
        endings.gone(task, job)
    elif ending := _ending(context, job, is_patient=task.tries < TRIES_FOR_AN_ENDING):
        _handle_ending(context, task, watched, ending)
    else:
        _report(context, task, watched, mark.at if mark else watched.since)


def _was_deleted(context: Context, job: Job) -> bool:
    ending = _ending(context, job, is_patient=False)
    return ending is not None and ending.job.state is State.CANCELLED


def _ending(context: Context, job: Job, is_patient: bool) -> Ending | None:
    platform = context.jobs.platforms[job.platform]
    if not isinstance(platform, KeepsEndings):
        return None
    try:
        return ask_platform(platform, lambda: platform.ending(job))
    except PlatformError as error:
        if is_patient and isinstance(error, PlatformDown):
            raise
        return None


def _handle_ending(context: Context, task: Task, watched: WatchedJob, ending: Ending) -> None:
    job = replace(context.jobs.linked(ending.job), progress=None, stages=())
    if job.state is State.CANCELLED:
        endings.gone(task, job)
        return
    if not watched.has_ended:
        with context.store.transaction() as session:
            session.execute(update(WatchedJob).filter_by(id=watched.id).values(has_ended=True))
            count_ending(session, context.jobs.redacted(job))
    if job.state is State.FAILED:
        endings.failed(context, task, job, with_saved_evidence(context.store, job, ending.evidence))
    else:
        endings.ended(context, task, job)


def _report(context: Context, task: Task, watched: WatchedJob, last_listed: datetime) -> None:
    job, this = watched.job, update(WatchedJob).filter_by(id=watched.id)
    diagnosis = _what_is_known(context, job, last_listed)
    with context.store.transaction() as session:
        session.execute(this.values(trouble=Trouble.VANISHED))
    last_seen = replace(context.jobs.linked(job), progress=None, stages=())
    announce(context, task, last_seen, diagnosis, Trouble.VANISHED)


def _what_is_known(context: Context, job: Job, last_listed: datetime) -> Diagnosis:
    nothing = Evidence(platform=context.config.platforms[job.platform].kind, state=State.FAILED)
    evidence = with_saved_evidence(context.store, replace(job, state=State.FAILED), nothing)
    saved = context.jobs.explain(evidence) if evidence.logs or evidence.facts else None
    return missing_evidence.vanished(job, last_listed, saved)


def _was_announced(session: Session, watched: WatchedJob) -> bool:
    """A webhook may have reported the failure too late for the platform to confirm it."""
    job = watched.job
    is_it = or_(
        (Failure.address == job.address) & (Failure.attempt == job.attempt),
        Failure.address.in_([f"/{id}" for id in (job.id, job.address, job.id.rpartition("/")[2])]),
    )
    since = Failure.created_at > watched.since
    query = select(Failure.id).where(is_it, since, Failure.trouble == Trouble.FAILED)
    return session.scalar(query.limit(1)) is not None


def _was_ended_by_the_bot(session: Session, watched: WatchedJob) -> bool:
    job = watched.job
    query = (
        select(Item.job)
        .join(Request)
        .where(
            Request.action.in_((Action.CANCEL, Action.CLEANUP)),
            Item.claimed_at > watched.since - WAIT_FOR_AN_OUTAGE,
            Item.state != ItemState.SKIPPED,
        )
    )
    targets = (each for each in session.scalars(query) if each.platform == job.platform)
    return any(each.uid == job.uid or each.id == job.family for each in targets)


def _key(platform: str, watched_id: str) -> str:
    return f"unlisted {platform} {watched_id}"
