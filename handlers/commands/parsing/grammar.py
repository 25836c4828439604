"""The table of commands, from which the parser and `help` both work."""

from __future__ import annotations

from dataclasses import dataclass

from handlers.commands.parsing import arguments, intents
from handlers.commands.parsing.arguments import Reader, job, nothing, on_platforms
from handlers.commands.parsing.words import Words, joined


@dataclass(frozen=True)
class Form:
    read: Reader
    usage: str
    summary: str
    changes_something: bool = False
    """Such a command is never guessed at: it is read word for word, or refused."""


def _changing(read: Reader, usage: str, summary: str) -> Form:
    return Form(read, usage, summary, changes_something=True)


def _help(words: Words, platforms: arguments.Platforms) -> intents.Intent:
    if joined(words).lower() == "all":
        return intents.Help(tuple(COMMANDS))
    return nothing(intents.Help())(words, platforms)


_ONE_JOB = "To end one job, use `cancel <id>`, and to run one again, `retry <id>`."
_FORMS = [
    Form(job(intents.Status), "status [id]", "explains a job; without an id, your latest"),
    Form(arguments.logs, "logs [id] [lines|all]", "shows a log's end, or more as a file"),
    Form(arguments.compare, "compare <id> [good id]", "shows what changed since a good run"),
    Form(arguments.jobs, "jobs [failed|pending|running]", "lists your jobs or everyone's"),
    Form(on_platforms(intents.Queue), "queue", "shows who is waiting, and why"),
    Form(on_platforms(intents.Cluster), "cluster", "shows free GPUs, and nodes that are down"),
    Form(on_platforms(intents.Limits), "limits", "shows your quotas against what you use"),
    Form(arguments.check, "check", "finds mistakes in a config or dataset that you share"),
    _changing(arguments.retry, "retry <id> [with more memory]", "asks to run a failed job again"),
    _changing(job(intents.Cancel), "cancel <id>", "asks to end a job"),
    _changing(on_platforms(intents.Cleanup), "cleanup [platform]", "asks to delete stale jobs"),
    _changing(on_platforms(intents.Restart), "restart <platform>", "asks to restart Ray or NeMo"),
    _changing(nothing(intents.Pause(), _ONE_JOB), "pause", "stops all actions; for the on-call"),
    _changing(nothing(intents.Resume(), _ONE_JOB), "resume", "allows actions again after a pause"),
    Form(job(intents.Watch), "watch <id>", "sends you a message when a job starts and ends"),
    _changing(arguments.unwatch, "unwatch <id|all>", "stops those messages"),
    _changing(arguments.mute, "mute [2h]", "silences alerts for a while, or lists the mutes"),
    _changing(arguments.unmute, "unmute <number|all>", "lifts a mute"),
    Form(job(intents.Route), "route <id>", "shows where a job's alert would go"),
    Form(arguments.report, "report [30d]", "shows failures and lost GPU-hours by cause"),
    _changing(arguments.lessons, "lessons", "lists, exports or withdraws taught rules"),
    Form(_help, "help [command|all]", "says what a command does"),
]
COMMANDS = {form.usage.split()[0]: form for form in _FORMS}
