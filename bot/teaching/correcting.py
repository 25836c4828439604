"""Handles the "Not right?" dialog, which records the real cause or drafts a lesson."""

from __future__ import annotations

import re
from datetime import timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot import history
from bot.context import Context
from bot.db import audit
from bot.db.columns import now
from bot.db.tables import AuditEntry, Button, Failure, Thread
from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.model.events import Asker, Correction, Due
from bot.queue.task import Task
from bot.slack import claims, outbox, people
from bot.slack.blocks import Mention, notice
from bot.teaching import deciding, forms, messages, sources, trial
from bot.teaching.sources import Source
from knowledge.diagnose.lessons import LONGEST, objection, tidied
from knowledge.logs.lines import without_prefixes
from knowledge.model import Cause, shortened

DRAFTS_LAST = timedelta(days=7)
UNUSED = (LessonState.DRAFT, LessonState.REPLACED)
MAX_EXAMPLES = 3
CHANGING = re.compile(r"(?<!\S)\S*(?:\d|/|\[redacted\])\S*")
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
        draft = deciding.editable(session, asker, lesson_id)
    source = sources.opened_by(context, asker, draft.button_id)
    # A click on a private message need not say which thread it is in.
    with context.store.reading() as session:
        thread = session.get(Thread, source.thread_id) if source.thread_id else None
    thread_ts = thread.ts if thread and thread.channel == asker.channel else asker.thread_ts
    state = forms.DialogState(str(draft.button_id), asker.channel, thread_ts, replaces=draft.id)
    form = forms.lesson(state, draft.cause, draft.words, draft.advice)
    with task.finishing() as session:
        outbox.post_private(session, asker, form)


def handle_submission(context: Context, task: Task, correction: Correction) -> None:
    source = sources.opened_by(context, correction.asker, correction.button)
    if correction.words is None:
        _record(context, task, correction.asker, source, correction.cause)
    else:
        _draft(context, task, correction, source)


def agree(context: Context, task: Task, asker: Asker, button_id: str) -> None:
    """Drafts a lesson from a model's opinion, without the numbers and paths in its quote."""
    source = sources.opened_by(context, asker, button_id)
    opinion = source.diagnosis.second_opinion
    assert opinion
    lines = [tidied(without_prefixes(quote.text))[:LONGEST] for quote in opinion.evidence]
    steady = [max(CHANGING.split(line), key=len).strip() for line in lines]
    words = next((each for each in steady if not objection(each)), lines[0])
    advice = shortened(" ".join(opinion.fix) or opinion.explanation, forms.MAX_ADVICE)
    _draft(context, task, Correction(asker, button_id, opinion.cause, words, advice), source)


def _record(context: Context, task: Task, asker: Asker, source: Source, cause: Cause) -> None:
    job = source.job
    with task.finishing() as session:
        failure = sources.stored_failure(session, job)
        was = Cause(failure.cause) if failure else source.diagnosis.cause
        if cause is was:
            outbox.post_private(session, asker, notice("I already have that as the cause."))
            return
        if failure:
            _correct(task, session, failure, cause)
        elif job.state.has_ended:
            history.add_unreported(session, job, source.diagnosis, cause)
        _audit(context, session, source, was, cause)
        _end_correction(session, source, " has since chosen another cause.")
        note = messages.corrected(asker.user, cause, job, source.diagnosis)
        if source.thread_id:
            outbox.post(session, session.get_one(Thread, source.thread_id), note, asker=asker)
        else:
            outbox.post_private(session, asker, note)


def undo(context: Context, task: Task, asker: Asker, button_id: str) -> None:
    """Goes back to the cause that the bot found."""
    source = sources.opened_by(context, asker, button_id)
    with task.finishing() as session:
        if session.get_one(Button, button_id).hidden:
            raise Refusal("That correction has already been undone or replaced.")
        failure = sources.stored_failure(session, source.job)
        was = Cause(failure.cause) if failure else None
        cause = (failure or source).diagnosis.cause
        if failure:
            _correct(task, session, failure, cause)
        _audit(context, session, source, was, cause)
        _end_correction(session, source, " has undone this correction.")


def _correct(task: Task, session: Session, failure: Failure, cause: Cause) -> None:
    if failure.alert_id:
        task.add_next(session, Due("redraw_alert", str(failure.id)))
    history.correct(session, failure, cause)


def _end_correction(session: Session, source: Source, words: str) -> None:
    claim = claims.corrected(source.job)
    claims.end(session, claim, Mention(source.person.id), words)
    outbox.set_buttons_hidden(session, claim, True)


def _audit(
    context: Context, session: Session, source: Source, was: Cause | None, cause: Cause
) -> None:
    entry = AuditEntry(event="corrected", action=deciding.ACTION, person=source.person.id)
    entry.job = source.job.address
    entry.detail = {"was": was, "cause": cause, "rule": source.diagnosis.rule}
    audit.record(session, context.jobs.redact, entry)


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
        if correction.replaces:
            deciding.replace(context, session, asker, correction.replaces)
        is_old = Lesson.created_at < now() - DRAFTS_LAST
        session.execute(delete(Lesson).where(Lesson.state.in_(UNUSED), is_old))
        session.add(draft)
        session.flush()
        if reason := reason or deciding.why_not_added(session, draft):
            outbox.post_private(session, asker, messages.refused(draft, reason))
        else:
            outbox.post_private(session, asker, messages.preview(draft, examples[:MAX_EXAMPLES]))
