"""Looks up who is on call. Nothing is cached, so that a handover takes effect at once."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import Any

import httpx

from bot.config import Config, PagerDuty
from bot.slack.api import SlackDown, SlackRefused
from bot.slack.workspace import Workspace

PAGE = 100
MAX_RECORDS = 10_000
LOOKUP_FAILED = "I could not look up who is on call, so I cannot allow this. Try again in a minute."
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Duty:
    users: tuple[str, ...]
    is_complete: bool = True
    """This is false if a source could not be read, so someone may be missing."""


def now(config: Config, workspace: Workspace) -> Duty:
    if config.on_call is None:
        return Duty(())
    users: list[str | None] = [*config.on_call.users]
    if config.on_call.user_group:
        try:
            users += workspace.group(config.on_call.user_group)
        except (SlackDown, SlackRefused) as error:
            log.error("Cannot read the on-call user group: %s", error)
            users.append(None)
    if config.on_call.pagerduty:
        try:
            for email in pagerduty_emails(config.on_call.pagerduty):
                if user := workspace.user_by_email(email):
                    users.append(user)
                else:
                    log.error("%s is on call in PagerDuty, but has no Slack account", email)
        except (httpx.HTTPError, SlackDown, ValueError, LookupError, TypeError) as error:
            log.error("Cannot read the PagerDuty schedule: %r", error)
            users.append(None)
    return Duty(tuple(dict.fromkeys(filter(None, users))), is_complete=None not in users)


def pagerduty_emails(settings: PagerDuty) -> list[str]:
    headers = {
        "Authorization": f"Token token={settings.token.get_secret_value()}",
        "Accept": "application/vnd.pagerduty+json;version=2",
    }
    query = {"schedule_ids[]": settings.schedule, "include[]": "users", "limit": str(PAGE)}
    entries: list[Any] = []
    with httpx.Client(base_url=settings.url, headers=headers, timeout=10) as client:
        while len(entries) < MAX_RECORDS:
            reply = client.get("/oncalls", params={**query, "offset": len(entries)})
            page = reply.raise_for_status().json()
            entries += page["oncalls"]
            if not (page["oncalls"] and page["more"]):
                break
    # A person comes once for each policy and level that uses the schedule.
    return list(dict.fromkeys(entry["user"]["email"] for entry in entries))
