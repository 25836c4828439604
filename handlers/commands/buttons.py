"""Routes a click to the function for that kind of button."""

from __future__ import annotations

from bot import teaching
from bot.actions import decisions, requests
from bot.context import Context
from bot.db.tables import Button, Message, Purpose
from bot.errors import Refusal
from bot.model.events import Click, Command
from bot.queue.task import Task
from handlers import commands
from handlers.commands import groups, logs
from handlers.commands.question import Question

FORGOTTEN = (
    "I do not know that button, or no longer keep what it was about, so I did nothing. "
    "Ask for the job's status again."
)


def press(context: Context, task: Task, click: Click) -> None:
    with context.store.reading() as session:
        button = session.get(Button, click.button)
        if button is None:
            raise Refusal(FORGOTTEN)
        thread_id = session.get_one(Message, button.message_id).thread_id
    asker, subject = click.asker, button.subject
    match button.purpose:
        case Purpose.RUN:
            commands.run(context, task, Command(asker, subject))
        case Purpose.SAVED_LOG:
            logs.saved(Question(context, task, asker, wants_privacy=True), subject)
        case Purpose.GROUP:
            groups.page(Question(context, task, asker, wants_privacy=True), subject)
        case Purpose.MEMBER:
            groups.explain_member(Question(context, task, asker), subject)
        case Purpose.RETRY | Purpose.FIX:
            assert thread_id is not None
            requests.retry_by_button(context, task, asker, button, thread_id)
        case Purpose.APPROVE | Purpose.GO_ON:
            decisions.approve(context, task, asker, button)
        case Purpose.DENY | Purpose.DENY_WITH_REASON:
            decisions.deny(context, task, asker, subject, click.text)
        case Purpose.TICK | Purpose.UNTICK:
            decisions.tick(context, task, asker, subject, button.purpose is Purpose.TICK)
        case Purpose.CORRECT | Purpose.LESSON:
            teaching.press(context, task, click, button)
