"""Checks that each source of the on-call names someone who can approve."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing

import httpx

from bot.config import Config, PagerDuty, Secrets
from bot.errors import ConfigError, Refusal
from bot.model.events import Asker
from bot.model.wording import count
from bot.slack.api import SlackApi, SlackDown, SlackRefused
from bot.slack.on_call import pagerduty_emails
from bot.slack.workspace import Workspace
from handlers.doctor.results import Results, failed, guarded, ok, warning

NOT_CHECKED = warning("Not checked, because it needs Slack. Fix that first.")


def check(config: Config, environment: Mapping[str, str]) -> Results:
    if config.on_call is None:
        yield ok("There is no `on_call`, so the bot explains jobs and never changes one.")
        return
    try:
        api = SlackApi(Secrets.for_calling_slack(environment))
    except ConfigError:
        yield NOT_CHECKED
        return
    with closing(api):
        workspace = Workspace(api)
        try:
            workspace.team  # noqa: B018
        except (SlackDown, SlackRefused):
            yield NOT_CHECKED
            return
        if config.on_call.users:
            yield from guarded(_members, workspace, config.on_call.users, "`on_call.users`")
        if config.on_call.user_group:
            yield from guarded(_group, workspace, config.on_call.user_group)
        if config.on_call.pagerduty:
            yield from guarded(_pagerduty, workspace, config.on_call.pagerduty)
        if config.actions.approvers:
            yield from guarded(_members, workspace, config.actions.approvers, "`actions.approvers`")


def _members(workspace: Workspace, users: Sequence[str], source: str) -> Results:
    able = 0
    for user in users:
        try:
            person = workspace.person(Asker(user, team=None, channel=""))
        except Refusal:
            yield failed(
                f"Cannot look up {user} of {source}. Copy the member id from their profile, "
                "and check that the app has users:read."
            )
            continue
        if person.is_guest or person.is_external:
            yield failed(
                f"{user} of {source} is a guest, deactivated or from another organisation, and "
                "so cannot approve. Name a full member."
            )
        else:
            able += 1
    if able:
        yield ok(f"{source} gives {count(able, 'member')} who can approve.")


def _group(workspace: Workspace, id: str) -> Results:
    try:
        users = workspace.group(id)
    except SlackRefused as error:
        yield failed(
            f"Cannot read the user group {id} ({error}). Check `on_call.user_group`, "
            "and that the app has usergroups:read."
        )
        return
    if not users:
        yield failed(f"The user group {id} is empty. Add whoever is on call to it.")
    yield from _members(workspace, users, "`on_call.user_group`")


def _pagerduty(workspace: Workspace, settings: PagerDuty) -> Results:
    try:
        emails = pagerduty_emails(settings)
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        key = "token" if status in (401, 403) else "schedule"
        yield failed(f"PagerDuty answered HTTP {status}. Check `on_call.pagerduty.{key}`.")
        return
    except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
        yield failed(
            f"No usable answer came from PagerDuty ({type(error).__name__}). "
            "Check that this machine can reach it, and `on_call.pagerduty.url`."
        )
        return
    if not emails:
        yield failed(
            f"Nobody is on call in the PagerDuty schedule {settings.schedule}. Check "
            "`on_call.pagerduty.schedule`, and that an escalation policy uses it."
        )
    users = {email: workspace.user_by_email(email) for email in emails}
    for email in (email for email, user in users.items() if user is None):
        yield failed(
            f"{email} is on call in PagerDuty, but no Slack member has that address. Use the "
            "same one in both, and check that the app has users:read.email."
        )
    yield from _members(workspace, [user for user in users.values() if user], "PagerDuty")
