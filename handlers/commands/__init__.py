"""The Slack commands, which people run by slash command, by mention or with a button.

To add one, write a function that takes a `Question` and add its line to `COMMANDS`. The function
ends by answering through the question, or by raising `Refusal` with a message for the person.
"""

from __future__ import annotations

import difflib
from collections.abc import Callable
from dataclasses import dataclass

from bot.context import Context
from bot.errors import Refusal
from bot.jobs import typed_ids
from bot.model.events import Command, Shared
from bot.queue.task import Task
from bot.slack.blocks import Code, Content, Part, listing, paragraph, prose
from handlers.commands import (
    acting,
    check,
    lessons,
    logs,
    muting,
    overviews,
    report,
    route,
    status,
    watch,
)
from handlers.commands.question import Question

PRIVATE_FLAGS = {"--private", "-private", "-p", "privately"}


@dataclass(frozen=True)
class Entry:
    answer: Callable[[Question], None]
    usage: str
    summary: str


def _help(question: Question) -> None:
    items: list[list[Part]] = [
        [Code(f"/jobdoctor {e.usage}"), f" {e.summary}"] for e in COMMANDS.values()
    ]
    platforms = ", ".join(question.context.jobs.platforms) or "no platform yet"
    more = (
        "Add `--private` for an answer that only you see. In a thread, mention me instead: "
        "`@jobdoctor status 4711`. For a pasted log or a file, choose Diagnose this in the "
        f"message's menu. I look on: {platforms}."
    )
    blocks = [listing("I explain failed and stuck jobs.", items), paragraph(*prose(more))]
    question.reply_ephemeral(Content("Try /jobdoctor status and a job's id", blocks))


COMMANDS = {
    "status": Entry(status.status, "status [id]", "explains a job; without an id, your latest"),
    "logs": Entry(logs.logs, "logs [id] [lines|all]", "shows a log's end, or more as a file"),
    "jobs": Entry(overviews.jobs, "jobs [failed|pending|running]", "lists your jobs or everyone's"),
    "queue": Entry(overviews.queue, "queue", "shows who is waiting, and why"),
    "cluster": Entry(overviews.cluster, "cluster", "shows free GPUs, and nodes that are down"),
    "limits": Entry(overviews.limits, "limits", "shows your quotas against what you use"),
    "check": Entry(check.check, "check", "finds mistakes in a config or dataset that you share"),
    "retry": Entry(acting.retry, "retry <id>", "asks to run a failed job again"),
    "cancel": Entry(acting.cancel, "cancel <id>", "asks to end a job"),
    "cleanup": Entry(acting.cleanup, "cleanup [platform]", "lists stale jobs, to delete them"),
    "restart": Entry(acting.restart, "restart <platform>", "asks to restart Ray's head or NeMo"),
    "pause": Entry(acting.pause, "pause", "stops all actions; for the on-call"),
    "resume": Entry(acting.resume, "resume", "allows actions again after a pause"),
    "watch": Entry(watch.watch, "watch <id>", "sends you a message when a job starts and ends"),
    "mute": Entry(muting.mute, "mute [2h]", "silences alerts for a while, or lists the mutes"),
    "unmute": Entry(muting.unmute, "unmute <number|all>", "lifts a mute"),
    "route": Entry(route.route, "route <id>", "shows where a job's alert would go"),
    "report": Entry(report.report, "report [30d]", "shows failures and lost GPU-hours by cause"),
    "lessons": Entry(lessons.lessons, "lessons", "lists, exports or withdraws taught rules"),
    "help": Entry(_help, "help", "shows this"),
}


def run(context: Context, task: Task, command: Command) -> None:
    words = typed_ids.words(command.text.replace("```", " ``` "))
    wants_privacy = any(word.lower() in PRIVATE_FLAGS for word in words)
    name, *rest = [word for word in words if word.lower() not in PRIVATE_FLAGS] or ["help"]
    question = Question(
        context, task, command.asker, rest, wants_privacy, command.files, command.text
    )
    entry = COMMANDS.get(name.lower().lstrip("-"))
    is_pasted_log = entry is None and "\n" in command.text.strip()
    if is_pasted_log or (command.files and entry in (None, COMMANDS["help"])):
        check.check_or_explain(question)
    elif entry is None:
        raise Refusal(_unknown(name, has_more=bool(rest)))
    else:
        entry.answer(question)


def diagnose_message(context: Context, task: Task, shared: Shared) -> None:
    """Answers the "Diagnose this" shortcut in a message's menu."""
    question = Question(context, task, shared.asker, files=shared.files, text=shared.text)
    check.check_or_explain(question)


def _unknown(name: str, has_more: bool) -> str:
    nearest = difflib.get_close_matches(name.lower()[:50], COMMANDS, n=1)
    guess = nearest[0] if nearest else "help" if has_more else f"status {name}"
    return f"I have no command `{name}`. Did you mean `/jobdoctor {guess}`?"
