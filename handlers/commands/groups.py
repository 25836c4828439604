"""The buttons of a grouped alert, which list its jobs and explain one of them."""

from __future__ import annotations

from bot import explain
from bot.alerts import parents
from bot.db.tables import Alert, Failure, Thread
from bot.errors import Refusal
from bot.slack import outbox, people
from bot.slack.blocks import Content
from bot.slack.messages import groups
from handlers.commands.question import Question

FORGOTTEN = "I no longer have that alert. Ask for the job's status instead."


def page(question: Question, subject: str) -> None:
    question.require_member()
    config = question.context.config
    alert_id, start = map(int, subject.split())
    accounts = {
        account
        for platform in ("", *config.platforms)
        for account in people.accounts_of(question.person, platform, config)
    }
    with question.task.finishing() as session:
        if (alert := session.get(Alert, alert_id)) is None:
            raise Refusal(FORGOTTEN)
        failures = parents.members(session, alert, start, groups.ROWS, Failure.owner.in_(accounts))
        outbox.post_private(session, question.asker, groups.page(alert, failures, start))


def explain_member(question: Question, subject: str) -> None:
    """Explains the stored failure, because the platform may have forgotten the job by now."""
    question.require_member()
    context, task = question.context, question.task
    with context.store.reading() as session:
        failure = session.get(Failure, int(subject))
    if failure is None or failure.thread_id is None:
        raise Refusal(FORGOTTEN)
    context.update_audience(failure.thread_id)
    is_owner = people.owns(question.person, failure.job, context.config)
    with task.finishing() as session:
        failure = session.get_one(Failure, failure.id)
        thread = session.get_one(Thread, failure.thread_id)
        case = context.jobs.redacted(explain.Case(failure.job, failure.diagnosis, []))
        details = explain.details(
            context.config, context.jobs, context.workspace, session, case, thread.shows_job_text
        )
        if failure.recovery or (thread.is_direct and not is_owner):
            details = explain.without_actions(details)
        first = groups.single(failure, (), thread.shows_job_text)
        reply = Content(first.text, [*first.blocks, *details.blocks], details.offers)
        outbox.post(session, thread, reply, asker=question.asker)
