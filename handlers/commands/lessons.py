"""`lessons`: the rules that people taught."""

from __future__ import annotations

from sqlalchemy import select

from bot.db.tables import Thread
from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.jobs.taught import in_force
from bot.model import wording
from bot.slack import outbox
from bot.slack.blocks import notice
from bot.teaching import deciding, messages
from handlers.commands.question import Question
from knowledge.lessons import PREFIX
from knowledge.rulebook.exporting import as_yaml

USAGE = "Try `/jobdoctor lessons`, `lessons export` or `lessons withdraw <id>`."


def lessons(question: Question) -> None:
    question.insist_on_member()
    match [word.lower() for word in question.words]:
        case [] | ["list"]:
            _list(question)
        case ["export"]:
            _export(question)
        case ["withdraw", id]:
            deciding.withdraw(
                question.context, question.task, question.asker, id.removeprefix(PREFIX)
            )
        case _:
            raise Refusal(USAGE)


def _list(question: Question) -> None:
    query = select(Lesson).where(Lesson.state.in_(deciding.LIVE))
    with question.context.store.reading() as session:
        live = session.scalars(query.order_by(Lesson.created_at.desc())).all()
    # Until it is approved, a lesson's words are its job's own text.
    shown = [x for x in live if x.state is LessonState.APPROVED or question.asker_may_see(x.job)]
    question.tell(messages.overview(shown))


def _export(question: Question) -> None:
    context, task = question.context, question.task
    asker = question.asker
    taught = in_force(context.store)
    if not taught:
        raise Refusal(f"No taught rule is in use, so there is nothing to export. {messages.HOW}")
    text = as_yaml(context.jobs.redacted(taught), context.jobs.knowledge)
    caption = f"{wording.count(len(taught), 'taught rule')}, for a folder under `rules.folders`."
    with task.finishing() as session:
        # A file cannot be shown to one person in a channel.
        thread = Thread(channel=asker.user, shows_job_text=True)
        outbox.post(session, thread, notice(caption), asker=asker)
        outbox.attach(session, thread, "taught.yaml", text, asker)
        outbox.tell(session, asker, notice("I am sending you the file directly."))
