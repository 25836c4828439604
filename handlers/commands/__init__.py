"""The Slack commands, which people run by slash command, by writing to the bot or with a button.

`parsing` turns a message into an intent, and `ANSWERS` has the function for each intent. That
function ends by answering through its `Question`, or by raising `Refusal` with a message.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.context import Context
from bot.errors import Refusal
from bot.model.events import Command, Shared
from bot.queue.task import Task
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands import (
    acting,
    check,
    compare,
    helping,
    lessons,
    logs,
    muting,
    overviews,
    pasted,
    report,
    route,
    status,
    watch,
)
from handlers.commands.parsing import Message, intents, parse
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.question import Question

__all__ = ["ANSWERS", "COMMANDS", "diagnose_message", "run"]


def _thanks(question: Question, _: intents.Thanks) -> None:
    question.reply_ephemeral(notice("Any time."))


def _refuse(_: Question, intent: intents.Refused) -> None:
    raise Refusal(intent.why)


ANSWERS: dict[type[intents.Intent], Callable[[Question, Any], None]] = {
    intents.Status: status.status,
    intents.Compare: compare.compare,
    intents.Logs: logs.logs,
    intents.Jobs: overviews.jobs,
    intents.Queue: overviews.queue,
    intents.Cluster: overviews.cluster,
    intents.Limits: overviews.limits,
    intents.Check: check.check,
    intents.Diagnose: check.check_or_explain,
    intents.Retry: acting.retry,
    intents.Cancel: acting.cancel,
    intents.Cleanup: acting.cleanup,
    intents.Restart: acting.restart,
    intents.Pause: acting.pause,
    intents.Resume: acting.resume,
    intents.Watch: watch.watch,
    intents.Unwatch: watch.unwatch,
    intents.Mute: muting.mute,
    intents.ListMutes: muting.in_force,
    intents.Unmute: muting.unmute,
    intents.Route: route.route,
    intents.Report: report.report,
    intents.ListLessons: lessons.overview,
    intents.ExportLessons: lessons.export,
    intents.WithdrawLesson: lessons.withdraw,
    intents.Help: helping.help,
    intents.Thanks: _thanks,
    intents.Refused: _refuse,
}


def run(context: Context, task: Task, command: Command) -> None:
    asker = command.asker
    kinds = {name: platform.settings.kind for name, platform in context.jobs.platforms.items()}
    prefix = "" if asker.wrote_directly else "@jobdoctor " if asker.thread_ts else "/jobdoctor "
    reading = parse(Message(command.text, kinds, bool(command.files), prefix))
    question = Question(context, task, asker, files=command.files, text=command.text)
    if reading.as_a_log and pasted.is_a_known_error(question):
        reading = reading.as_a_log
    question = replace(question, wants_privacy=reading.wants_privacy)
    if reading.note and not task.tries:
        with context.store.transaction() as session:
            outbox.post_private(session, asker, notice(reading.note))
    ANSWERS[type(reading.intent)](question, reading.intent)


def diagnose_message(context: Context, task: Task, shared: Shared) -> None:
    """Answers the "Diagnose this" shortcut in a message's menu."""
    question = Question(context, task, shared.asker, files=shared.files, text=shared.text)
    check.check_or_explain(question, intents.Diagnose())
