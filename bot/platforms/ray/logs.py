"""Removes other jobs' messages and secrets from the text that Ray returns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from bot.platforms.kubernetes.objects import mapping
from bot.platforms.ray.dashboard import Record, Resources
from bot.platforms.ray.requests import Request, nonzero

LEFT_OUT = "[Left out: a message that Ray sent to every job on the cluster.]"
HIDDEN = "[hidden]"

_BROADCAST = re.compile(
    r"^(?:\x1b\[[\d;]*m)*\((?:"
    r"(?:autoscaler|scheduler) \+[^)\n]*\).*(?:Error|Warning|No available node types)"
    r"|raylet[^)\n]*\).*Workers \(tasks / actors\) killed due to memory pressure"
    r").*",
    re.MULTILINE,
)
_SENDER = re.compile(r"\((?:autoscaler|scheduler|raylet)")  # a quick test before _BROADCAST
_RESOURCES = re.compile(r"\{[^{}]*\}")
_AMOUNT = re.compile(r"""['"]([^'"]{1,200})['"]: (\d+(?:\.\d+)?)""")
_TAIL = re.compile(r", last available logs[^\n]*\n?")
_ENVIRONMENT = re.compile(r"""(env_vars\\*['"]: ?)\{.*""")
_SECRET_NAME = re.compile(r"(?i)token|secret|passw|credential|key|auth")


def split_message(message: str) -> tuple[str, str]:
    """Separates Ray's own message from the end of the job's output, which Ray appends to it."""
    words, *tail = _TAIL.split(message, maxsplit=1)
    return words, "".join(tail)


def without_broadcasts(log: str, own: Sequence[Request]) -> str:
    """Replaces messages sent to every job, unless they name one of `own`. No line moves."""
    shapes = [shape for each in own for shape in (each.total, *each.bundles)]

    def replacement(line: re.Match[str]) -> str:
        is_own = any(_parsed(named) in shapes for named in _RESOURCES.findall(line[0]))
        return line[0] if is_own else LEFT_OUT

    return _BROADCAST.sub(replacement, log) if _SENDER.search(log) else log


def without_environment(text: str, record: Record) -> str:
    for name, value in mapping(record.runtime_env, "env_vars").items():
        if isinstance(value, str) and len(value) >= 8 and _SECRET_NAME.search(name):
            text = text.replace(value, HIDDEN + "\n" * value.count("\n"))
    return _ENVIRONMENT.sub(rf"\1{HIDDEN}", text) if "env_vars" in text else text


def _parsed(text: str) -> Resources:
    return nonzero({name: float(amount) for name, amount in _AMOUNT.findall(text)})
