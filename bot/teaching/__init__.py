"""Lets people correct a diagnosis, and teach the bot a rule, which the code calls a lesson."""

from bot.context import Context
from bot.db.tables import Button, Purpose
from bot.model.events import Click
from bot.queue.task import Task
from bot.slack import outbox
from bot.teaching import correcting, deciding


def press(context: Context, task: Task, click: Click, button: Button) -> None:
    if button.purpose is Purpose.LESSON:
        step, _, lesson_id = button.subject.partition(" ")
        deciding.STEPS[step](context, task, click.asker, lesson_id)
    elif button.purpose is Purpose.UNDO:
        correcting.undo(context, task, click.asker, button.id)
    elif button.purpose is Purpose.AGREE:
        correcting.agree(context, task, click.asker, button.id)
    elif click.asker.dialog is None:
        with task.finishing() as session:
            outbox.post_private(session, click.asker, correcting.NO_DIALOG)
    elif button.job is None:
        correcting.edit(context, task, click.asker, button.subject)
    else:
        correcting.begin(context, task, click.asker, button.id)
