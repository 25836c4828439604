"""`status`: what happened to one job, and why."""

from __future__ import annotations

from bot import explain
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands.choosing import the_job
from handlers.commands.question import Question


def status(question: Question) -> None:
    chosen = the_job(question, " ".join(question.words), "status {}")
    if chosen is None:
        return
    context, task = question.context, question.task
    (job, notes) = chosen
    case = explain.case_of(
        context.config, context.jobs, context.workspace, job, context.jobs.diagnose(job, *notes)
    )
    job = case.job
    may_see = question.asker_may_see(job)
    if question.is_private:
        refusal = [] if may_see else [notice(question.why_hidden(job))]
        question.answer_privately(
            [
                *explain.in_private(
                    context.config, context.store, context.workspace, case, may_see
                ),
                *refusal,
            ]
        )
        return
    shows_job_text = question.channel_may_see(job)
    details = (
        explain.in_private(context.config, context.store, context.workspace, case, True)[-1]
        if may_see and not shows_job_text
        else None
    )
    with task.finishing() as session:
        question.post(
            session,
            explain.opening(
                context.config, context.jobs, context.workspace, session, case, shows_job_text
            ),
            shows_job_text,
        )
        if not shows_job_text:
            outbox.tell(session, question.asker, details or notice(question.why_hidden(job)))
