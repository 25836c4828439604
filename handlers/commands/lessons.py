"""`lessons`: lists, exports or withdraws the rules that people taught."""

from __future__ import annotations

from sqlalchemy import select

from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.jobs.taught import in_force
from bot.model import wording
from bot.slack import outbox
from bot.slack.blocks import notice
from bot.teaching import deciding, messages
from handlers.commands.parsing import intents
from handlers.commands.question import Question
from knowledge.rulebook.exporting import as_yaml


def withdraw(question: Question, intent: intents.WithdrawLesson) -> None:
    question.require_member()
    deciding.withdraw(question.context, question.task, question.asker, intent.id)


def overview(question: Question, _: intents.ListLessons) -> None:
    question.require_member()
    query = select(Lesson).where(Lesson.state.in_(deciding.LIVE))
    with question.context.store.reading() as session:
        live = session.scalars(query.order_by(Lesson.created_at.desc())).all()
    # A lesson quotes its job's log, so until it is approved it is as private as that log.
    shown = [x for x in live if x.state is LessonState.APPROVED or question.asker_may_see(x.job)]
    question.reply_ephemeral(messages.overview(shown))


def export(question: Question, _: intents.ExportLessons) -> None:
    question.require_member()
    context = question.context
    taught = in_force(context.store)
    if not taught:
        raise Refusal(f"No taught rule is in use, so there is nothing to export. {messages.HOW}")
    text = as_yaml(context.jobs.redacted(taught), context.jobs.knowledge)
    caption = f"{wording.count(len(taught), 'taught rule')}, for a folder under `rules.folders`."
    with question.task.finishing() as session:
        thread = question.post_directly(session, notice(caption), "file")
        outbox.attach(session, thread, "taught.yaml", text, question.asker)
