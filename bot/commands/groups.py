"""The buttons that reach each job of a grouped alert."""

from __future__ import annotations

from bot import people, threads
from bot.alerts import parents
from bot.commands.question import Question
from bot.errors import Refusal
from bot.slack import groups, outbox
from bot.slack.blocks import Content
from bot.store.tables import Alert, Failure, Thread

FORGOTTEN = "I no longer have that alert. Ask for the job's status instead."


def page(question: Question, subject: str) -> None:
    question.insist_on_member()
    turn, (id, start) = question.turn, map(int, subject.split())
    accounts = {
        account
        for platform in ("", *turn.config.platforms)
        for account in people.accounts_of(question.person, platform, turn.config)
    }
    with turn.finishing() as session:
        if (alert := session.get(Alert, id)) is None:
            raise Refusal(FORGOTTEN)
        failures = parents.members(session, alert, start, groups.ROWS, Failure.owner.in_(accounts))
        outbox.tell(session, question.asker, groups.page(alert, failures, start))


def explain(question: Question, subject: str) -> None:
    """From what was stored, since the platform may have forgotten the job by now."""
    question.insist_on_member()
    turn = question.turn
    with turn.store.reading() as session:
        failure = session.get(Failure, int(subject))
    if failure is None or failure.thread_id is None:
        raise Refusal(FORGOTTEN)
    threads.check_audience(turn, failure.thread_id)
    is_owner = people.owns(question.person, failure.job, turn.config)
    with turn.finishing() as session:
        failure = session.get_one(Failure, failure.id)
        thread = session.get_one(Thread, failure.thread_id)
        case = turn.triage.redacted(threads.Case(failure.job, failure.diagnosis, []))
        details = threads.explained(turn, session, case, thread.shows_job_text)
        if failure.recovery or (thread.is_direct and not is_owner):
            details = threads.without_actions(details)
        first = groups.single(failure, (), thread.shows_job_text)
        reply = Content(first.text, [*first.blocks, *details.blocks], details.offers)
        outbox.post(session, thread, reply, asker=question.asker)
