"""Routes a click to the function for that kind of button."""

from __future__ import annotations

from datetime import timedelta

from bot import teaching
from bot.actions import decisions, requests
from bot.context import Context
from bot.db.tables import Button, Message, Purpose
from bot.db.tables.history import Mark
from bot.errors import Refusal
from bot.model.events import Click, Command
from bot.opinions import consulting
from bot.platforms.protocol import Retrying
from bot.queue.task import Task
from handlers import commands, home
from handlers.commands import groups, logs
from handlers.commands.question import Question

FORGOTTEN = (
    "I do not know that button, or no longer keep what it was about, so I did nothing. "
    "Ask for the job's status again."
)
DOUBLE_CLICK = timedelta(seconds=3)
ANSWERS = (Purpose.RUN, Purpose.SAVED_LOG, Purpose.GROUP, Purpose.MEMBER, Purpose.HOME)


def press(context: Context, task: Task, click: Click) -> None:
    try:
        _press(context, task, click)
    finally:
        if click.asker.on_home:
            home.refresh(context, click.asker)


def _press(context: Context, task: Task, click: Click) -> None:
    with context.store.reading() as session:
        button = session.get(Button, click.button)
        if button is None:
            raise Refusal(FORGOTTEN)
        thread_id = session.get_one(Message, button.message_id).thread_id
    if _only_answers(context, button) and _is_a_double_click(context, task, click, button):
        task.finish()
        return
    asker, subject = click.asker, button.subject
    match button.purpose:
        case Purpose.RUN:
            commands.run(context, task, Command(asker, subject))
        case Purpose.CANCEL:
            assert button.job and thread_id is not None
            requests.cancel_by_button(context, task, asker, button.job, thread_id)
        case Purpose.SAVED_LOG:
            logs.saved(Question(context, task, asker, wants_privacy=True), subject)
        case Purpose.GROUP:
            groups.page(Question(context, task, asker, wants_privacy=True), subject)
        case Purpose.MEMBER:
            groups.explain_member(Question(context, task, asker), subject)
        case Purpose.HOME if subject:
            home.explain_failure(context, task, asker, subject)
        case Purpose.HOME:
            task.finish()
        case Purpose.RETRY | Purpose.FIX:
            assert thread_id is not None
            requests.retry_by_button(context, task, asker, button, thread_id)
        case Purpose.APPROVE | Purpose.GO_ON:
            decisions.approve(context, task, asker, button)
        case Purpose.DENY | Purpose.DENY_WITH_REASON:
            decisions.deny(context, task, asker, subject, click.text)
        case Purpose.TICK | Purpose.UNTICK:
            decisions.tick(context, task, asker, subject, button.purpose is Purpose.TICK)
        case Purpose.CORRECT | Purpose.LESSON | Purpose.UNDO | Purpose.AGREE:
            teaching.press(context, task, click, button)
        case Purpose.CONSULT:
            consulting.press(context, task, asker, button)


def _only_answers(context: Context, button: Button) -> bool:
    """The other buttons change a state, so their second click is refused with the reason."""
    if button.purpose is Purpose.RETRY and button.job:  # it may only say how to retry
        return not isinstance(context.jobs.platforms.get(button.job.platform), Retrying)
    return button.purpose in ANSWERS


def _is_a_double_click(context: Context, task: Task, click: Click, button: Button) -> bool:
    # The Home tab gets new buttons after each click.
    key = f"click {click.asker.user} {button.subject if click.asker.on_home else button.id}"
    with context.store.transaction() as session:
        first = session.get(Mark, key)
        if first and abs(task.received_at - first.at) < DOUBLE_CLICK:
            return first.at != task.received_at  # the first click's task can run again
        session.merge(Mark(key=key, at=task.received_at))
        return False
