"""Recognises shells, notebooks and TensorBoards by their names and commands."""

from __future__ import annotations

import re

_TOOLS = r"jupyter(?:[-_ ]?(?:lab|notebook|hub))?|tensorboard|vscode|code-server|rstudio"
_NAME = re.compile(
    rf"(?i)(?:{_TOOLS}|interactive|notebook)(?:[-_. ]?(?:server|session|tunnel|\d+))?$"
    r"|spawner-jupyterhub$"
    r"|(?:sys/dashboard|ondemand)/(?:sys|dev|usr)/(?!myjobs)"  # Open OnDemand's apps
    r"|det-ai_cmd"  # Determined names its shells, notebooks and commands alike
)
_COMMAND = re.compile(
    r"(?:^|[\s/])(?:jupyter[- ](?:lab|notebook|server)|jupyterhub-singleuser|start-notebook\.\w+"
    r"|code-server|tensorboard(?= .*--logdir)|sleep inf(?:inity)?|tail -f /dev/null)(?:[\s'\"]|$)"
)
_LONGEST_COMMAND = 2000


def is_session_name(name: str) -> bool:
    return bool(_NAME.match(name))


def is_session_command(script: str) -> bool:
    """Only the last command counts, since training can run beside a TensorBoard."""
    last = re.split(r"[;\n]|(?<!>)&", script.strip()[-_LONGEST_COMMAND:])[-1]
    return bool(_COMMAND.search(last))
