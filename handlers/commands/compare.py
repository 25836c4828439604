"""`compare`: how a job differs from its last good run, or from another that succeeded."""

from __future__ import annotations

from dataclasses import replace

from bot.errors import Refusal
from bot.jobs import good_runs
from bot.model import Job, with_privacy
from bot.slack.messages import explanations
from handlers.commands.choosing import choose_job
from handlers.commands.parsing import intents
from handlers.commands.question import Question
from knowledge.changes.telling import with_changes
from knowledge.model import Cause, Diagnosis, GoodRun, State, Summary

MOST_CHANGES = 12


def compare(question: Question, intent: intents.Compare) -> None:
    question.require_member()
    if not (chosen := choose_job(question, intent.job, f"compare {{}} {intent.good}".strip())):
        return
    job, diagnosis, summary = _read(question, chosen[0])
    good, before = _named(question, intent.good, job) if intent.good else _last(question, job)
    redact, unadvised = question.context.jobs.redact, replace(diagnosis, fix=())
    compared = with_changes(unadvised, summary, GoodRun(good.address, before), redact, MOST_CHANGES)
    answer = explanations.comparison(job, good, compared)
    if question.is_private or not all(map(question.channel_may_see, (job, good))):
        question.answer_privately([answer], [job])
    else:
        with question.task.finishing() as session:
            question.post(session, [answer], jobs=[job])


def _read(question: Question, job: Job) -> tuple[Job, Diagnosis, Summary]:
    jobs = question.context.jobs
    evidence = jobs.evidence(job)
    _require_sight(question, job := with_privacy(job, evidence))
    diagnosis = jobs.explain(evidence)
    return jobs.redacted(job), diagnosis, jobs.summary(evidence, diagnosis)


def _last(question: Question, job: Job) -> tuple[Job, Summary]:
    with question.context.store.reading() as session:
        row = good_runs.before(session, job)
    if row is None:
        raise Refusal(
            f"I know of no earlier good run with the name and owner of `{job.address}`. "
            f"Name one, as in `compare {job.address} <good id>`."
        )
    _require_sight(question, row.job)
    return question.context.jobs.redacted(row.job), row.summary


def _named(question: Question, typed: str, job: Job) -> tuple[Job, Summary]:
    found = question.context.jobs.search(typed).found
    found = [each for each in found if each.platform == job.platform] or found
    if len(found) > 1:
        raise Refusal(f"Several jobs match `{typed}`. Give its platform and namespace too.")
    good, diagnosis, summary = _read(question, found[0])
    if good.state is not State.SUCCEEDED or diagnosis.cause is not Cause.NONE:
        raise Refusal(
            f"`{good.address}` did not end well, so it cannot be the good run. "
            "The good run comes second: `compare <id> <good id>`."
        )
    return good, summary


def _require_sight(question: Question, job: Job) -> None:
    if not question.asker_may_see(job):
        raise Refusal(question.why_hidden(job))
