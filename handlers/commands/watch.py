"""`watch` and `unwatch`: a message when a job starts and ends."""

from __future__ import annotations

from bot.alerts.watch.subscriptions import subscribe, subscriptions_of
from bot.errors import Refusal
from bot.jobs import typed_ids
from bot.jobs.typed_ids import names_of
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands.choosing import choose_job, job_of_thread
from handlers.commands.parsing import intents
from handlers.commands.question import Question
from knowledge.model import State


def watch(question: Question, intent: intents.Watch) -> None:
    chosen = choose_job(question, intent.job, "watch {}")
    if chosen is None:
        return
    context, task, job = question.context, question.task, chosen[0]
    if not context.jobs.can_store(job):
        raise Refusal("That job's id matches a `redact` pattern, so I cannot keep track of it.")
    if job.state.has_ended:
        raise Refusal(
            f"`{job.address}` has already ended. `/jobdoctor status {job.address}` says how."
        )
    when = "starts and when it ends" if job.state is State.PENDING else "ends"
    promise = notice(f"I will send you a direct message when `{job.address}` {when}.")
    stored = context.jobs.redacted(job)
    with task.finishing() as session:
        subscribe(context, task, session, question.asker, stored)
        outbox.post_private(session, question.asker, promise)


def unwatch(question: Question, intent: intents.Unwatch) -> None:
    """Looks among the asker's subscriptions, since the platform may have forgotten the job."""
    context = question.context
    typed = intent.job.id or (None if intent.all else job_of_thread(question, "unwatch {}"))
    ids = typed_ids.candidates(typed, context.jobs.platforms) if typed else []
    with question.task.finishing() as session:
        theirs = subscriptions_of(session, question.asker.user)
        named = [each for each in theirs if not typed or {*ids} & names_of(each.job)]
        if not theirs:
            raise Refusal("I am not watching any job for you.")
        if not named or (len(named) > 1 and not intent.all):
            watched = ", ".join(f"`{each.job.address}`" for each in theirs)
            raise Refusal(f"I am watching {watched} for you. Name one, or say `unwatch all`.")
        for each in named:
            session.delete(each)
        stopped = ", ".join(f"`{each.job.address}`" for each in named)
        outbox.post_private(session, question.asker, notice(f"I have stopped watching {stopped}."))
