"""Explains logs that people paste or attach."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.explain import model_button
from bot.jobs.typed_ids import SLACK_LINK
from bot.slack.messages import explanations
from handlers.commands.question import Question
from knowledge.logs.archives import unpacked
from knowledge.logs.folders import as_one_job
from knowledge.model import Cause, Evidence, Log

MAX_FILES = 10
"""Slack allows this many in one message."""
MAX_MB_IN_ALL = 250


def attached(question: Question) -> list[Log]:
    logs, size = [], 0
    for id in question.files[:MAX_FILES]:
        name, content = question.context.workspace.file(id)
        if (size := size + len(content)) > MAX_MB_IN_ALL * 2**20:
            raise Refusal(
                f"These files hold over {MAX_MB_IN_ALL} MB in all, which is more than I read from "
                "one message. `jobdoctor explain FOLDER` takes any size."
            )
        logs.append(Log.of(name, content))
    return logs


def explain(question: Question, files: Sequence[Log]) -> None:
    jobs, (found, left_out) = question.context.jobs, unpacked(files)
    logs = list(as_one_job(found))
    if pasted := _pasted_log(jobs.originals.of(question.text), has_files=bool(logs)):
        logs.append(Log.of("the message", pasted))
    if not logs:
        raise Refusal("I see no log in that message. Paste one into it, or attach a file.")
    gaps = (f"I read only the first {MAX_FILES} files.",) * (len(question.files) > MAX_FILES)
    diagnosis = jobs.explain(Evidence(tuple(logs), gaps=(*gaps, *left_out)))
    if sum(gap.startswith("Cannot read ") for gap in diagnosis.gaps) == len(logs):
        raise Refusal(" ".join(diagnosis.gaps))
    offers = model_button(jobs, None, diagnosis)
    question.answer([replace(explanations.explanation(None, diagnosis), offers=offers)])


def is_a_known_error(question: Question) -> bool:
    """Returns whether a rule explains the message, which is then a log however short it is."""
    jobs = question.context.jobs
    log = Log.of("the message", as_typed(jobs.originals.of(question.text)).strip())
    diagnosis = jobs.explain(Evidence((log,)))
    return diagnosis.cause not in (Cause.NONE, Cause.UNKNOWN) and question.person.is_member


def _pasted_log(text: str, has_files: bool) -> str:
    """Returns the code blocks, or the whole text if there are neither code blocks nor files."""
    blocks = re.findall("```(.*?)```", text, re.DOTALL)
    return as_typed("\n".join(blocks) if blocks or has_files else text).strip()


def as_typed(text: str) -> str:
    """Removes the links and escapes that Slack adds."""
    text = SLACK_LINK.sub(lambda link: link[2] or link[1], text)
    # Redacting a link's last word takes its closing bracket too.
    text = re.sub("<(?=https?://)", "", text)
    return re.sub("&(?:lt|gt|amp);", lambda entity: html.unescape(entity[0]), text)
