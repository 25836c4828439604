"""`check`: finds mistakes in the configs and datasets that people share."""

from __future__ import annotations

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.jobs.checking import ConfiguredSite
from bot.slack.blocks import notice
from bot.slack.messages import checks as messages
from handlers.commands import pasted
from handlers.commands.parsing import intents
from handlers.commands.question import Question
from knowledge import checks
from knowledge.model import Log

USAGE = (
    "Attach a file to a message that says `@jobdoctor check`, or paste it there in a code block; "
    "a slash command cannot carry a file. I check Determined experiment configs, Cerebras params, "
    "NeMo job requests and dataset records, and JSONL datasets. With a validation set, add "
    "`batch_size=16` or attach the request too."
)
_CODE_BLOCK = re.compile("```(.*?)```", re.DOTALL)
_LANGUAGE = re.compile(r"\A(?:ya?ml|jsonl?)?[ \t]*\n")


def check(question: Question, intent: intents.Check) -> None:
    blocks = list(map(_as_file, _CODE_BLOCK.findall(question.text)))
    if not (blocks or question.files):
        raise Refusal(USAGE)
    question.require_member()
    names = ["the message"] if len(blocks) == 1 else [f"block {n + 1}" for n in range(len(blocks))]
    files = [*pasted.attached(question), *map(Log.of, names, blocks)]
    if intent.may_be_log and not all(map(checks.is_checkable, files)):
        pasted.explain(question, files[: len(files) - len(blocks)])
    else:
        _answer(question, files, intent, given=len(question.files) + len(blocks))


def check_or_explain(question: Question, _: intents.Diagnose) -> None:
    """Handles a message with no command: checks its files, unless it holds a log to explain."""
    question.require_member()
    files = pasted.attached(question)
    if files and "```" not in question.text and all(map(checks.is_checkable, files)):
        _answer(question, files, intents.Check(), given=len(question.files))
    else:
        pasted.explain(question, files)


def _answer(question: Question, files: Sequence[Log], intent: intents.Check, given: int) -> None:
    jobs, platform = question.context.jobs, intent.platform
    scheduler = platform if platform in checks.SCHEDULERS else None
    site = ConfiguredSite(jobs.platforms.values(), scheduler)
    files = files[: pasted.MAX_FILES]
    reports = checks.check(files, site, jobs.redact, platform, intent.batch_size)
    contents = [messages.report(r) if r.kind else notice(r.gaps[0]) for r in reports]
    if given > len(files):
        contents.append(notice(f"I checked only the first {len(files)} files."))
    question.answer(contents)


def _as_file(block: str) -> str:
    # The message was redacted when it was stored, and YAML reads square brackets as a list.
    return _LANGUAGE.sub("", pasted.as_typed(block)).replace("[redacted]", "(redacted)")
