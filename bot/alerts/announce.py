"""Stores a diagnosed failure once, and announces it in the thread where it belongs."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy.orm import Session

from bot import explain, history
from bot.alerts import attempts, duplicates, grouping, mutes, parents, routes, suspect_nodes
from bot.alerts.routes import Destination
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Alert, Failure, Priority, Thread, Trouble
from bot.explain import Case
from bot.jobs.allocations import with_allocation
from bot.model import Job
from bot.model.events import Due
from bot.model.fingerprint import signature
from bot.model.missing_evidence import VANISHED, missing_log
from bot.queue.task import Task
from bot.slack import claims, outbox
from bot.slack.blocks import Content
from bot.slack.messages import groups
from knowledge.model import Diagnosis, State

MOST_MENTIONS = 30
READ_AGAIN, FIRST_REREAD = "read_again", timedelta(seconds=5)
ASK_NODES_AGAIN = "ask_nodes_again"
WHILE_RUNNING = {
    Trouble.SILENT: "has since stopped making progress",
    Trouble.NAN: "now has a NaN loss",
    Trouble.SLOWED: "has since slowed down",
    Trouble.LATE: "is now short of time",
}
log = logging.getLogger(__name__)


def announce(
    context: Context,
    task: Task,
    job: Job,
    diagnosis: Diagnosis,
    trouble: Trouble,
    excerpt: str = "",
) -> None:
    """Finishes the task. The failure and its messages are written in one transaction."""
    with context.store.reading() as session:
        job = with_allocation(session, job)
        if trouble is Trouble.FAILED:
            diagnosis = duplicates.with_reported_cause(session, job, diagnosis)
    # Routing calls Slack, so it comes before the transaction.
    case, alerts = routes.case_of(context, job, diagnosis), context.config.alerts
    destination = alerts and routes.destination(context, alerts, case)
    to_mention = routes.to_mention(context, case)
    with task.finishing() as session:
        failure = _new_failure(case, trouble, excerpt)
        if stored := attempts.stored(session, job, trouble):
            if not attempts.can_recur(session, job, stored):
                return
            attempts.set_aside(session, stored)
        earlier = attempts.earlier(session, job, trouble)
        if not earlier.retry and duplicates.is_duplicate(session, failure):
            return
        if not earlier.failure and (provisional := duplicates.provisional(session, failure)):
            history.remove_failure(session, provisional)
            duplicates.mark_replaced(session, provisional)
            earlier = attempts.Earlier(provisional, is_provisional=True)
        duplicates.mark_array_task(session, failure)
        if destination:
            Announcement(context, session, case, failure, destination, to_mention).post(earlier)
        else:
            log.warning("%s is in trouble, but the config has no `alerts`", case.job.address)
        session.add(failure)
        history.remember_failure(session, failure)
        claims.job_ended(session, job)
        if trouble in WHILE_RUNNING:
            claims.job_changed(session, job, f"🟠 This job {WHILE_RUNNING[trouble]}.")
        suspect_nodes.check_soon(task, session, failure)
        retry_if_automatic(context, task, session, failure)
        if missing_log(diagnosis):
            task.add_next(session, Due(READ_AGAIN, str(failure.id)), FIRST_REREAD, job.platform)
        elif wait := context.jobs.nodes.time_to_settle(job, diagnosis):
            task.add_next(session, Due(ASK_NODES_AGAIN, str(failure.id)), wait, job.platform)


def retry_if_automatic(context: Context, task: Task, session: Session, failure: Failure) -> None:
    is_retriable = failure.platform and failure.trouble is Trouble.FAILED and failure.thread
    # A job that was recorded as a success may have results, which a retry could overwrite.
    is_certain = failure.job.state is not State.SUCCEEDED
    if is_retriable and is_certain and failure.cause in context.config.actions.auto_retry:
        task.add_next(session, Due("auto_retry", str(failure.id)))


def _new_failure(case: Case, trouble: Trouble, excerpt: str) -> Failure:
    job = case.job
    return Failure(
        platform=job.platform,
        uid=job.uid,
        attempt=job.attempt,
        trouble=trouble,
        address=job.address,
        owner=job.owner.account if job.owner else None,
        cause=case.diagnosis.cause.value,
        signature=signature(case.diagnosis, job),
        job=job,
        diagnosis=case.diagnosis,
        excerpt=excerpt,
        created_at=now(),
    )


@dataclass(frozen=True)
class Announcement:
    context: Context
    session: Session
    case: Case
    failure: Failure
    destination: Destination
    to_mention: list[str]

    def post(self, earlier: attempts.Earlier) -> None:
        """Continues the job's earlier alert. Failing that, it joins a group or opens an alert."""
        failure, before = self.failure, earlier.failure
        # The end of a retry that the bot started is posted in the thread of its request.
        is_retry = earlier.retry is not None and failure.trouble is Trouble.FAILED
        is_quiet = mutes.is_muted(self.session, self.case) or is_retry
        if before and before.alert and self._continues(before, before.alert, is_retry):
            was_announced = earlier.is_provisional and bool(before.platform)
            self._replace_attempt(before, before.alert, is_quiet or was_announced)
        else:
            if before and before.trouble is not Trouble.FAILED and not before.recovery:
                self._resolve_stuck_alert(before)
            if not is_quiet:
                self.group_or_open()
        if earlier.retry and is_retry:
            failure.thread = earlier.retry.request.thread

    def group_or_open(self) -> None:
        if group := grouping.join_group(self.session, self.failure, self.destination.place):
            self._add_to_alert(group)
        else:
            self._open_alert()

    def explained(self, thread: Thread) -> Content:
        content = explain.details(
            self.context.config,
            self.context.jobs,
            self.context.workspace,
            self.session,
            self.case,
            thread.shows_job_text,
        )
        if self.case.diagnosis.rule == VANISHED:  # there is no log to show, and no cause to correct
            return replace(content, offers=[])
        return content if self.destination.offers_actions else explain.without_actions(content)

    def _continues(self, before: Failure, alert: Alert, is_retry: bool) -> bool:
        """Returns False if the old alert would bury this failure, or is in the wrong channel."""
        failure = self.failure
        is_alike = before.signature == failure.signature and before.trouble is failure.trouble
        is_in_place = is_retry or alert.destination == self.destination.place
        return grouping.has_parent(alert) and is_in_place and (is_alike or alert.count == 1)

    def _resolve_stuck_alert(self, before: Failure) -> None:
        """The earlier alert stays behind, and must not go on saying that the job is stuck."""
        if (state := self.failure.job.state).has_ended:
            how = groups.GIVEN_UP if state is State.CANCELLED else groups.FAILED_SINCE
            parents.resolve(self.session, before, how, posts_reply=False)
        elif before.trouble in WHILE_RUNNING and before.trouble is not self.failure.trouble:
            parents.resolve(self.session, before, groups.OTHER_TROUBLE, posts_reply=False)

    def _open_alert(self) -> None:
        failure, thread = self.failure, self.destination.new_thread()
        headline = groups.single(failure, self.to_mention, thread.shows_job_text)
        parent = outbox.post(self.session, thread, headline, Priority.PARENT)
        alert = Alert(thread=thread, destination=self.destination.place, parent_id=parent.id)
        alert.bonds, alert.mentioned = [], self.to_mention
        self._attach_to(alert)
        outbox.post(self.session, thread, self.explained(thread), Priority.REPLY)
        grouping.open_groups(self.session, alert, failure)

    def _add_to_alert(self, alert: Alert) -> None:
        alert.count += 1
        self._attach_to(alert)
        unmentioned = [user for user in self.to_mention if user not in alert.mentioned]
        if len(alert.mentioned) >= MOST_MENTIONS:
            unmentioned = []
        alert.mentioned = [*alert.mentioned, *unmentioned]
        parents.redraw(self.session, alert, self.failure, is_last=True)
        if unmentioned:  # an edit notifies nobody
            content = groups.joined(self.failure, unmentioned, alert.thread.shows_job_text)
            outbox.post(self.session, alert.thread, content, Priority.REPLY)

    def _replace_attempt(self, before: Failure, alert: Alert, is_quiet: bool) -> None:
        failure = self.failure
        alert.recovered -= bool(before.recovery)
        before.is_latest = False
        self._attach_to(alert)
        if alert.count == 1:
            grouping.narrow(self.session, alert, failure)
            alert.mentioned = self.to_mention
        parents.redraw(self.session, alert, failure)
        if alert.count == 1 and not is_quiet and self._is_worth_a_reply(before, alert):
            again = groups.again(failure, self.to_mention, alert.thread.shows_job_text)
            reply = groups.under(again, self.explained(alert.thread))
            outbox.post(self.session, alert.thread, reply, Priority.REPLY)

    def _is_worth_a_reply(self, before: Failure, alert: Alert) -> bool:
        return (
            not parents.is_full(self.session, alert) or before.signature != self.failure.signature
        )

    def _attach_to(self, alert: Alert) -> None:
        self.session.add_all([alert, self.failure])
        self.failure.alert, self.failure.thread = alert, alert.thread
        if alert.destination == self.destination.place and not self.destination.shows_job_text:
            alert.thread.shows_job_text = False  # the channel has been shared since
        if self.case.job.is_private and not alert.thread.is_direct:
            alert.thread.shows_job_text = False
        self.session.flush()
