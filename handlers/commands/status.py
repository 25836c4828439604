"""`status`: what happened to one job, and why."""

from __future__ import annotations

from dataclasses import replace

from bot import explain
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands.choosing import choose_job
from handlers.commands.parsing import intents
from handlers.commands.question import Question


def status(question: Question, intent: intents.Status) -> None:
    chosen = choose_job(question, intent.job, "status {}")
    if chosen is None:
        return
    context, (job, notes) = question.context, chosen
    case = question.diagnose(job, *notes)
    may_see = question.asker_may_see(case.job)
    is_public = not question.is_private and question.channel_may_see(case.job)
    private = []
    if not is_public:
        private = explain.in_private(
            context.config, context.store, context.workspace, case, may_see
        )
        if not may_see:
            private.append(notice(question.why_hidden(case.job)))
        else:
            asking = explain.model_button(context.jobs, case.job, case.diagnosis)
            private[-1] = replace(private[-1], offers=[*private[-1].offers, *asking])
    if question.is_private:
        question.answer_privately(private, [job])
        return
    with question.task.finishing() as session:
        question.post_case(session, case, is_public)
        if private:  # the channel already has the headline, which comes first
            outbox.post_private(session, question.asker, private[-1])
