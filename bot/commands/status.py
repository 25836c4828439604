"""`status`: what happened to one job, and why."""

from __future__ import annotations

from bot import threads
from bot.commands.choosing import the_job
from bot.commands.question import Question
from bot.slack import outbox
from bot.slack.blocks import notice


def status(question: Question) -> None:
    chosen = the_job(question, " ".join(question.words), "status {}")
    if chosen is None:
        return
    turn, (job, notes) = question.turn, chosen
    case = threads.case_of(turn, job, turn.triage.diagnose(job, *notes))
    job = case.job
    may_see = question.asker_may_see(job)
    if question.is_private:
        refusal = [] if may_see else [notice(question.why_hidden(job))]
        question.answer_privately([*threads.in_private(turn, case, may_see), *refusal])
        return
    shows_job_text = question.channel_may_see(job)
    details = threads.in_private(turn, case, True)[-1] if may_see and not shows_job_text else None
    with turn.finishing() as session:
        question.post(session, threads.opening(turn, session, case, shows_job_text), shows_job_text)
        if not shows_job_text:
            outbox.tell(session, question.asker, details or notice(question.why_hidden(job)))
