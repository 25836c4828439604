"""`help`: the main commands on one screen, or what the named ones do."""

from __future__ import annotations

from collections.abc import Iterable

from bot.slack.blocks import Block, Code, Content, listing, paragraph, prose
from handlers.commands.parsing import intents
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.question import Question

MAIN = ("status", "jobs", "retry")
JUST_ASK = (
    "I explain failed and stuck jobs. Mention me or write to me directly, with a question such as "
    "`why did 4711 fail?`, a log or a file. In a job's thread I need no id."
)
PRIVATE = "Add `--private` for an answer that only you see."


def help(question: Question, intent: intents.Help) -> None:
    if intent.commands:
        blocks = [_commands("Commands", intent.commands)]
    else:
        others = ", ".join(f"`{name}`" for name in COMMANDS if name not in (*MAIN, "help"))
        platforms = ", ".join(question.context.jobs.platforms) or "no platform yet"
        blocks = [
            paragraph(*prose(JUST_ASK)),
            _commands("The main commands", MAIN),
            paragraph(*prose(f"`/jobdoctor help all` explains the others: {others}.")),
            paragraph(*prose(f"{PRIVATE} I look on: {platforms}.")),
        ]
    question.reply_ephemeral(Content("Try /jobdoctor status and a job's id", blocks))


def _commands(heading: str, names: Iterable[str]) -> Block:
    forms = [COMMANDS[name] for name in dict.fromkeys(names)]
    return listing(heading, [[Code(f"/jobdoctor {f.usage}"), f" {f.summary}"] for f in forms])
