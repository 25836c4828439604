"""Carries out one approved item at most once, whatever is interrupted.

The claim is committed before the call. A try that finds a claim, after a crash or a timeout, only
polls the platform. The task's lock keeps other replicas away for as long as the call takes.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy.orm import Session

from bot.actions import guards, holds, transitions
from bot.actions.kinds import KINDS, Ended, Kind, Started
from bot.actions.saving import Saving
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Action, Item, ItemState, RequestState, SavedLog
from bot.errors import ByHand, JobDoctorError, PlatformDown, PlatformError, Refusal
from bot.jobs.ask_platforms import platform_errors
from bot.model import Job, Progress, Target, wording
from bot.model.events import Due
from bot.queue.task import AlreadyHandled, Task
from bot.slack import claims, outbox
from bot.slack.messages import outcomes

APPROVAL_LASTS = timedelta(minutes=10)
TRIES_BEFORE_THE_CLAIM = 5
MIN_POLLS = 8  # after a long outage, the bot may be back before the platform is
LONGEST_POLL_SECONDS = 15
CLAIM_LASTS = timedelta(seconds=60)  # well within every kind's patience
DELAYED = "I was delayed just before calling the platform, so I sent nothing. You can ask again."
DRY_RUN = "This is a dry run: every check passed, and I sent nothing to the platform."


def perform(context: Context, task: Task, item_id: str) -> None:
    with context.store.reading() as session:
        item = session.get_one(Item, item_id)
    if item.state.is_final or item.request.state is not RequestState.APPROVED:
        task.finish()
    elif item.state is ItemState.PLANNED:
        _start(context, task, item)
    else:
        _verify(context, task, item)


def _start(context: Context, task: Task, item: Item) -> None:
    try:
        kind = KINDS[item.request.action](context, item.job.platform)
        target = _checked(kind, item)
        saving = Saving(context.jobs, item.diagnosis)
        saving.copy_logs_at_risk(target)
        if saving.saved or saving.unsaved:
            target = _checked(kind, item)  # reading them can take a while
        if not holds.may_lose(item.plan.hold, saving.unsaved):
            _hold(context, task, item, saving)
            return
        if item.request.is_dry_run or context.config.actions.dry_run:
            raise Refusal(DRY_RUN)
        _claim(context, item, saving.saved)
    except JobDoctorError as error:
        if isinstance(error, PlatformDown) and task.tries < TRIES_BEFORE_THE_CLAIM:
            task.back_off()
        else:
            _skip(context, task, item, error)
    else:
        _do(context, task, kind, item, target.job)


def _checked(kind: Kind, item: Item) -> Target:
    with platform_errors(item.job.platform):
        return kind.check(item)


def _hold(context: Context, task: Task, item: Item, saving: Saving) -> None:
    if saving.met_an_outage and task.tries < TRIES_BEFORE_THE_CLAIM:
        task.back_off()
        return
    context.update_audience(item.request.thread_id)
    with task.finishing() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is not ItemState.PLANNED:
            raise AlreadyHandled
        holds.hold(stored, saving.unsaved)
        outcome = f"I could not save {wording.count(len(saving.unsaved), 'log')}."
        _settle(context, task, session, stored, ItemState.HELD, outcome, logs=saving.unsaved)


def _claim(context: Context, item: Item, logs: list[SavedLog]) -> None:
    with context.store.transaction() as session:
        stored = session.get_one(Item, item.id)
        request = stored.request
        if stored.state is not ItemState.PLANNED:
            raise AlreadyHandled
        if request.decided_at is None or now() > request.decided_at + APPROVAL_LASTS:
            raise Refusal("The approval expired before I could act on it.")
        guards.check_item(session, context.config, request.action, stored)
        stored.state, stored.claimed_at = ItemState.CLAIMED, now()
        for log in logs:
            log.item_id, stored.has_saved_logs = item.id, True
        session.add_all(logs)
        transitions.audit(context, session, "claimed", stored)
    item.state, item.claimed_at = ItemState.CLAIMED, stored.claimed_at


def _do(context: Context, task: Task, kind: Kind, item: Item, job: Job) -> None:
    assert item.claimed_at is not None
    try:
        # A replica that wakes from a freeze must not act once another may have closed the item.
        if now() > item.claimed_at + CLAIM_LASTS:
            raise Refusal(DELAYED)
        with platform_errors(job.platform):
            progress = kind.do(job, item)
    except PlatformDown:
        task.run_again_in(1)
    except JobDoctorError as error:
        _skip(context, task, item, error)
    else:
        if progress and progress.is_complete:
            _end(context, task, item, ItemState.DONE, progress)
        else:
            _note_as_sent(context, item)
            task.run_again_in(0)


def _note_as_sent(context: Context, item: Item) -> None:
    with context.store.transaction() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is ItemState.CLAIMED:
            stored.state = ItemState.SENT
            if stored.request.action is Action.RESTART:
                outbox.post(session, stored.request.thread, outcomes.under_way(stored))


def _verify(context: Context, task: Task, item: Item) -> None:
    kind, problem = KINDS[item.request.action], None
    try:
        with platform_errors(item.job.platform):
            progress = kind(context, item.job.platform).progress(item)
    except JobDoctorError as error:
        progress, problem = None, str(error)
    assert item.claimed_at is not None
    if progress and progress.is_complete:
        _end(context, task, item, ItemState.DONE, progress)
    elif now() < item.claimed_at + kind.patience or (problem and task.tries < MIN_POLLS):
        task.run_again_in(min(1 + task.tries // 2, LONGEST_POLL_SECONDS))
    else:
        words = outcomes.unconfirmed(item, progress, problem, kind.patience)
        _end(context, task, item, ItemState.UNCONFIRMED, Progress(False, words))


def _end(context: Context, task: Task, item: Item, state: ItemState, progress: Progress) -> None:
    progress = context.jobs.redacted(progress)
    with task.finishing() as session:
        stored = session.get_one(Item, item.id)
        if isinstance(progress, Started):
            stored.result, stored.result_uid = progress.job, progress.job.uid
            task.add_next(session, Due("follow_up", item.id), timedelta(seconds=2))
        _settle(context, task, session, stored, state, progress.words)
        if isinstance(progress, Ended):
            claims.job_ended(session, replace(item.job, state=progress.state))


def _skip(context: Context, task: Task, item: Item, error: JobDoctorError) -> None:
    reason = str(error)
    with task.finishing() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is not item.state:
            raise AlreadyHandled
        if isinstance(error, ByHand):
            stored.command = context.jobs.redacted(error.command)
        # A platform's own words can quote the job's spec.
        if isinstance(error, PlatformError) and not stored.shows_job_text:
            transitions.audit(context, session, "platform_error", stored, reason=reason)
            reason = f"{item.job.platform} did not accept it. The audit trail has its answer."
        _settle(context, task, session, stored, ItemState.SKIPPED, reason)


def _settle(
    context: Context,
    task: Task,
    session: Session,
    item: Item,
    state: ItemState,
    outcome: str,
    **detail: Any,
) -> None:
    transitions.settle(context, session, item, state, outcome, **detail)
    holds.ask_what_to_do(context, task, session, item.request)
