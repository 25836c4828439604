"""Corrects a failure and its alert when its log, or word of a node's fault, comes late."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot import explain, history
from bot.alerts import duplicates, grouping, mutes, parents, routes, suspect_nodes
from bot.alerts.announce import Announcement, retry_if_automatic
from bot.alerts.diagnose import Diagnosed, diagnose
from bot.alerts.parents import is_corrected
from bot.context import Context
from bot.db.tables import Alert, Button, Failure, Message, Priority, Purpose, Thread
from bot.explain import Case
from bot.model import Job
from bot.model.fingerprint import signature
from bot.model.missing_evidence import GAVE_UP, WILL_TRY, given_up, missing_log
from bot.queue.task import Task
from bot.slack import outbox
from bot.slack.blocks import Content, notice
from bot.slack.messages import groups
from knowledge.model import Cause

TRY_FOR = timedelta(hours=6)
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 600


def try_again(context: Context, task: Task, failure_id: str) -> None:
    with context.store.reading() as session:
        failure = session.get(Failure, int(failure_id))
    if failure is None or missing_log(failure.diagnosis) != WILL_TRY:
        task.finish()
        return
    job = failure.job
    if task.age > TRY_FOR or is_corrected(failure) or job.platform not in context.jobs.platforms:
        _give_up(context, task, failure)
        return
    replies = context.jobs.find(job.address, [job.platform])
    same = _same_attempt(job, replies.found)
    if not (same or replies.problems):
        _give_up(context, task, failure)
    elif same and can_correct(failure, result := diagnose(context, same)):
        correct(context, task, failure, result, keeps_trying=True)
    else:
        task.run_again_in(_pause(task))


def ask_nodes_again(context: Context, task: Task, failure_id: str) -> None:
    """Looks once more, since a job can die before its GPU's fault has been sampled."""
    with context.store.reading() as session:
        failure = session.get(Failure, int(failure_id))
    if failure and not is_corrected(failure) and failure.platform in context.jobs.platforms:
        job = failure.job
        if same := _same_attempt(job, context.jobs.find(job.address, [job.platform]).found):
            result = diagnose(context, same)
            is_the_node = result.diagnosis.cause in (Cause.GPU_HARDWARE, Cause.NODE_FAILURE)
            if is_the_node and result.is_complete:
                correct(context, task, failure, result)
                return
    task.finish()


def _same_attempt(job: Job, found: Iterable[Job]) -> Job | None:
    """A later attempt may have written over the log."""
    return next(
        (each for each in found if (each.uid, each.attempt) == (job.uid, job.attempt)), None
    )


def can_correct(failure: Failure, result: Diagnosed) -> bool:
    has_new_cause = result.diagnosis.cause not in (Cause.UNKNOWN, failure.diagnosis.cause)
    return (result.is_complete or has_new_cause) and not is_corrected(failure)


def correct(
    context: Context, task: Task, failure: Failure, result: Diagnosed, keeps_trying: bool = False
) -> None:
    """Finishes the task, unless `keeps_trying` is set and a log is still missing."""
    old, new = failure.diagnosis, result.diagnosis
    if new.cause is Cause.UNKNOWN and old.cause is not Cause.UNKNOWN:
        _give_up(context, task, failure)  # even what could be read before is gone by now
        return
    if not result.is_complete and missing_log(old) == GAVE_UP:
        new = given_up(new)
    if failure.thread_id:
        context.update_audience(failure.thread_id)
    case, alerts = routes.case_of(context, failure.job, new), context.config.alerts
    destination = alerts and routes.destination(context, alerts, case)
    to_mention, excerpt = routes.to_mention(context, case), context.jobs.excerpt(result.evidence)
    goes_on = keeps_trying and not result.is_complete
    with task.repeating(_pause(task)) if goes_on else task.finishing() as session:
        failure = session.get_one(Failure, failure.id)
        if failure.diagnosis != old and not missing_log(failure.diagnosis):
            return  # another worker has corrected it meanwhile
        if is_corrected(failure):
            _mark_given_up(context, session, failure, case.owners)
            return
        was_muted = mutes.is_muted(session, Case(case.job, old, case.owners))
        old_signature = failure.signature
        _store(task, session, failure, case, excerpt)
        if destination:
            correction = _Correction(context, session, case, failure, destination, to_mention)
            done = groups.READ_ITS_LOG if missing_log(old) else groups.HEARD_OF_A_FAULT
            correction.update(was_muted, done, is_news=failure.signature != old_signature)
        if new.cause is not old.cause and failure.is_latest:
            retry_if_automatic(context, task, session, failure)


def _pause(task: Task) -> float:
    return float(min(FIRST_PAUSE_SECONDS * 2 ** min(task.tries, 10), LONGEST_PAUSE_SECONDS))


def _store(task: Task, session: Session, failure: Failure, case: Case, excerpt: str) -> None:
    is_counted = not duplicates.was_replaced(session, failure)
    if is_counted:
        history.remove_failure(session, failure)
    failure.job, failure.diagnosis, failure.excerpt = case.job, case.diagnosis, excerpt
    failure.cause = case.diagnosis.cause.value
    failure.signature = signature(case.diagnosis, case.job)
    duplicates.mark_array_task(session, failure)
    if is_counted:
        history.remember_failure(session, failure)
        suspect_nodes.check_soon(task, session, failure)


def _give_up(context: Context, task: Task, failure: Failure) -> None:
    if failure.thread_id:
        context.update_audience(failure.thread_id)
    owners = routes.case_of(context, failure.job, failure.diagnosis).owners
    with task.finishing() as session:
        _mark_given_up(context, session, session.get_one(Failure, failure.id), owners)


def _mark_given_up(context: Context, session: Session, failure: Failure, owners: list[str]) -> None:
    if missing_log(failure.diagnosis) != WILL_TRY:
        return
    failure.diagnosis = given_up(failure.diagnosis)
    if failure.alert and failure.is_latest:
        parents.redraw(session, failure.alert, failure)
    if thread := failure.thread:
        case = Case(failure.job, failure.diagnosis, owners)
        details = explain.details(
            context.config, context.jobs, context.workspace, session, case, thread.shows_job_text
        )
        _rewrite_replies(session, failure, thread, details)


class _Correction(Announcement):
    def update(self, was_muted: bool, done: str, is_news: bool) -> None:
        session, failure, case = self.session, self.failure, self.case
        alert, thread, is_muted = failure.alert, failure.thread, mutes.is_muted(session, case)
        if thread is None:
            if was_muted and not is_muted:  # the mute was for the cause that it seemed to have
                self.group_or_open()
            return
        if case.job.is_private and not thread.is_direct:
            thread.shows_job_text = False
        is_live = is_news and failure.is_latest and not failure.recovery
        if alert and is_live and self._belongs_elsewhere(alert):
            self._move_out(alert, done, is_muted)
            return
        if alert and is_live:
            alert.mentioned = self.to_mention
            grouping.open_groups(session, alert, failure)
        if alert and failure.is_latest:
            parents.redraw(session, alert, failure)
        details = self.explained(thread)
        is_explained = bool(_replies_about(session, failure, thread))
        _rewrite_replies(session, failure, thread, details)
        if alert and alert.count == 1 and alert.list_id:
            in_its_place = notice(groups.OTHERS_MOVED)
            if is_muted and not is_explained:  # no reply will follow
                in_its_place = groups.under(in_its_place, details)
            outbox.rewrite(session, alert.list_id, in_its_place)
        if is_live and not is_muted:  # an edit notifies nobody
            news = groups.now_known(failure, done, self.to_mention, thread.shows_job_text)
            reply = news if is_explained else groups.under(news, details)
            outbox.post(session, thread, reply, Priority.REPLY)

    def _belongs_elsewhere(self, alert: Alert) -> bool:
        """A failure that had an alert to itself keeps it, unless another channel should know."""
        session, destination = self.session, self.destination
        is_rerouted = destination.place != alert.destination and not destination.is_direct
        if alert.count > 1 or is_rerouted or not grouping.has_parent(alert):
            return True
        group = alert.list_id and grouping.join_group(session, self.failure, destination.place)
        return bool(group) and group is not alert

    def _move_out(self, alert: Alert, done: str, is_muted: bool) -> None:
        session, failure, thread = self.session, self.failure, alert.thread
        moved = groups.moved(failure, done, is_muted)
        for message in _replies_about(session, failure, thread):
            outbox.rewrite(session, message.id, moved)
        failure.alert = failure.thread = None
        parents.remove(session, alert, failure, self.case.owners, moved)
        if not is_muted:
            self.group_or_open()


def _rewrite_replies(session: Session, failure: Failure, thread: Thread, details: Content) -> None:
    """A reply needs a headline of its own, unless it comes right after the thread's parent."""
    in_order = select(Message.id).filter_by(thread_id=thread.id).order_by(Message.id)
    first = session.scalar(in_order.offset(1).limit(1))
    headline = groups.single(failure, (), thread.shows_job_text)
    for message in _replies_about(session, failure, thread):
        content = details if message.id == first else groups.under(headline, details)
        outbox.rewrite(session, message.id, content)


def _replies_about(session: Session, failure: Failure, thread: Thread) -> list[Message]:
    """Returns the failure's outdated explanations. Only buttons show what a reply is about."""

    def is_about_it(button: Button) -> bool:
        if button.purpose is Purpose.MEMBER:
            return button.beside is None and button.subject == str(failure.id)
        if button.purpose is Purpose.AGREE:
            return False
        job, own = button.job, failure.job
        is_same = job is not None and (job.uid, job.attempt) == (own.uid, own.attempt)
        return is_same and button.diagnosis not in (None, failure.diagnosis)

    messages = session.scalars(select(Message).filter_by(thread_id=thread.id))
    return [message for message in messages if any(map(is_about_it, message.buttons))]
