"""Handles the "Not right?" dialog, which records the real cause or drafts a lesson."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import delete

from bot import history
from bot.context import Context
from bot.db import audit
from bot.db.columns import now
from bot.db.tables import AuditEntry, Thread
from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.model.events import Asker, Correction
from bot.queue.task import Task
from bot.slack import outbox, people
from bot.slack.blocks import notice
from bot.teaching import deciding, forms, messages, sources, trial
from bot.teaching.sources import Source
from knowledge.lessons import objection, tidied
from knowledge.model import Cause

DRAFTS_LAST = timedelta(days=7)
MAX_EXAMPLES = 3
NO_DIALOG = notice("Slack did not let me open the dialog in time. Please click again.")
NOT_IN_THE_LOG = (
    "No line at the end of this job's log has those words. "
    "Cut only from the start and the end of the line, and keep its spelling and capitals."
)


def begin(context: Context, task: Task, asker: Asker, button_id: str) -> None:
    source = sources.opened_by(context, asker, button_id)
    can_teach = context.config.on_call is not None
    lines = sources.to_pick_from(sources.lines_of(context, source), source) if can_teach else []
    state = forms.DialogState(button_id, asker.channel, asker.thread_ts, lines)
    form = forms.correction(state, source.job, source.diagnosis, can_teach)
    with task.finishing() as session:
        outbox.post_private(session, asker, form)


def edit(context: Context, task: Task, asker: Asker, lesson_id: str) -> None:
    with context.store.reading() as session:
        draft = deciding.own_draft(session, asker, lesson_id)
    source = sources.opened_by(context, asker, draft.button_id)
    # A click on a private message need not say which thread it is in.
    with context.store.reading() as session:
        thread = session.get(Thread, source.thread_id) if source.thread_id else None
    thread_ts = thread.ts if thread and thread.channel == asker.channel else asker.thread_ts
    state = forms.DialogState(str(draft.button_id), asker.channel, thread_ts)
    form = forms.lesson(state, draft.cause, draft.words, draft.advice)
    with task.finishing() as session:
        outbox.post_private(session, asker, form)


def handle_submission(context: Context, task: Task, correction: Correction) -> None:
    source = sources.opened_by(context, correction.asker, correction.button)
    if correction.words is None:
        _record(context, task, correction.asker, source, correction.cause)
    else:
        _draft(context, task, correction, source)


def _record(context: Context, task: Task, asker: Asker, source: Source, cause: Cause) -> None:
    job = source.job
    with task.finishing() as session:
        failure = sources.stored_failure(session, job)
        was = Cause(failure.cause) if failure else source.diagnosis.cause
        if cause is was:
            outbox.post_private(session, asker, notice("I already have that as the cause."))
            return
        if failure:
            history.correct(session, failure, cause)
        entry = AuditEntry(event="corrected", action=deciding.ACTION, person=asker.user)
        entry.job = job.address
        entry.detail = {"was": was, "cause": cause, "rule": source.diagnosis.rule}
        audit.record(session, context.jobs.redact, entry)
        note = messages.corrected(asker.user, cause)
        if source.thread_id:
            outbox.post(session, session.get_one(Thread, source.thread_id), note, asker=asker)
        else:
            outbox.post_private(session, asker, note)


def _draft(context: Context, task: Task, correction: Correction, source: Source) -> None:
    """Stores and tries a draft. A refused one is stored too, so that its author can edit it."""
    if context.config.on_call is None:
        raise Refusal(forms.NO_ON_CALL)
    asker, words = correction.asker, tidied(correction.words or "")
    draft = Lesson(words=words, cause=correction.cause, advice=correction.advice.strip())
    draft.job, draft.author, draft.button_id = source.job, asker.user, correction.button
    reason, examples = objection(words), []
    # Only this job's own words are tried, or the counts would reveal what other logs say.
    if not (reason or any(words in line for line in sources.lines_of(context, source))):
        reason = NOT_IN_THE_LOG
    if not reason:
        result = trial.run(context.store, words)
        reason, draft.trial = result.objection, result.summary
        examples = [
            m for m in result.matches if people.may_see(source.person, m.job, context.config)
        ]
    with task.finishing() as session:
        is_old = Lesson.created_at < now() - DRAFTS_LAST
        session.execute(delete(Lesson).where(Lesson.state == LessonState.DRAFT, is_old))
        session.add(draft)
        session.flush()
        if reason := reason or deciding.why_not_added(session, draft):
            outbox.post_private(session, asker, messages.refused(draft, reason))
        else:
            outbox.post_private(session, asker, messages.preview(draft, examples[:MAX_EXAMPLES]))
