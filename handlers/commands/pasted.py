"""Explains logs that people paste or attach."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.jobs.typed_ids import SLACK_LINK
from bot.slack.messages import explanations
from handlers.commands.question import Question
from knowledge.model import Evidence, Log

MAX_FILES = 5


def attached(question: Question) -> list[Log]:
    return [Log.of(*question.context.workspace.file(id)) for id in question.files[:MAX_FILES]]


def explain(question: Question, files: Sequence[Log]) -> None:
    jobs, logs = question.context.jobs, list(files)
    if pasted := _pasted_log(jobs.originals.of(question.text), has_files=bool(logs)):
        logs.append(Log.of("the message", pasted))
    if not logs:
        raise Refusal("I see no log in that message. Paste one into it, or attach a file.")
    gaps = (f"I read only the first {MAX_FILES} files.",) * (len(question.files) > MAX_FILES)
    diagnosis = jobs.explain(Evidence(tuple(logs), gaps=gaps))
    if sum(gap.startswith("Cannot read ") for gap in diagnosis.gaps) == len(logs):
        raise Refusal(" ".join(diagnosis.gaps))
    question.answer([explanations.explanation(None, diagnosis)])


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
