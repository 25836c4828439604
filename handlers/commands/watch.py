"""`watch`: a message when a job starts and ends."""

from __future__ import annotations

from bot.alerts.watch.subscriptions import subscribe
from bot.errors import Refusal
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands.choosing import choose_job
from handlers.commands.question import Question
from knowledge.model import State


def watch(question: Question) -> None:
    chosen = choose_job(question, question.words, "watch {}")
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
