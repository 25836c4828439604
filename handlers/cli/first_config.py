"""Renders the commented config that `jobdoctor init` writes."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

import yaml

Settings = Mapping[str, str | list[str]]
REMARKS = {
    "kubeconfig": "without it, the service account of the bot's pod",
    "namespaces": "no other namespace is looked at",
    "log_roots": "logs are read only under these folders",
    "ssh": "without it, commands run on the bot's machine",
    "token": "from the environment",
}


@dataclass(frozen=True)
class Answers:
    platforms: Mapping[str, Settings]
    channel: str
    direct_messages: bool
    on_call: list[str]
    logs_visible_to: str
    email_domain: str

    @property
    def variables(self) -> list[str]:
        tokens = (str(settings.get("token", "")) for settings in self.platforms.values())
        return re.findall(r"\$\{(\w+)\}", " ".join(dict.fromkeys(tokens)))


def render(answers: Answers) -> str:
    platforms = "\n".join(_platform(*each) for each in answers.platforms.items())
    alerts = f"""alerts:
  channel: {answers.channel or "C0123456789"}
  # If true, a cheap failure that its owner can fix goes to them by direct message. The channel
  # keeps cluster faults and expensive failures.
  direct_messages: {str(answers.direct_messages).lower()}"""
    on_call = f"on_call:\n  users: {_value(answers.on_call or ['U0123456789'])}"
    domain = f"email_domain: {_value(answers.email_domain or 'example.com')}"
    return f"""# Job Doctor. docs/config.md lists every key; `jobdoctor doctor` checks this file.
# Slack's tokens come from the environment, so this file holds no secret.

# Where jobs run. Each name starts the ids of its jobs, as in {next(iter(answers.platforms))}/4711.
platforms:
{platforms}

# Where failed and stuck jobs are announced. Without it, the bot only answers when asked.
{_comment_out_unless(answers.channel, alerts)}

# Who approves retries, cancels and cleanups. Without it, the bot never changes a job.
{_comment_out_unless(answers.on_call, on_call)}

# Who sees text from a job's log: every full member (workspace), or only the job's owner,
# the on-call and the alert channels (owner). Guests never do.
logs_visible_to: {answers.logs_visible_to}

# Whose job is whose: the account ana belongs to the member whose e-mail is ana@ this domain.
{_comment_out_unless(answers.email_domain, domain)}
# Accounts that differ from their owner's e-mail, by Slack member id.
# people:
#   U0987654321: [aruiz]

# For health checks and webhooks. In a container, use 0.0.0.0:3000.
listen: 127.0.0.1:3000
# Relative to the folder that the bot runs in.
database: sqlite:///jobdoctor.db
"""


def _platform(name: str, settings: Settings) -> str:
    lines = (
        f"    {key}: {_value(value)}" + (f"  # {REMARKS[key]}" if key in REMARKS else "")
        for key, value in settings.items()
    )
    return "\n".join([f"  {name}:", *lines])


def _value(value: str | list[str]) -> str:
    in_a_list = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, width=sys.maxsize
    )
    return in_a_list.strip()[1:-1]


def _comment_out_unless(answer: object, lines: str) -> str:
    return lines if answer else re.sub(r"(?m)^", "# ", lines)
