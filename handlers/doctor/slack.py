"""Checks Slack's tokens, the app's scopes and the alert channels."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing

from bot.config import Config, Secrets
from bot.slack import manifest
from bot.slack.api import BAD_TOKEN, SlackApi, SlackDown, SlackRefused
from handlers.doctor.results import Result, Results, failed, guarded, ok, warning

BOT_TOKEN_FIX = "Copy the Bot User OAuth Token (xoxb-) from the app's OAuth & Permissions page."
APP_TOKEN_FIX = (
    "On the app's Basic Information page, make an app-level token (xapp-) with connections:write."
)


def check(config: Config, environment: Mapping[str, str]) -> Results:
    secrets = Secrets.for_calling_slack(environment)
    with closing(SlackApi(secrets)) as api:
        try:
            identity = api.call("auth_test")
        except (SlackDown, SlackRefused) as error:
            yield _refused("SLACK_BOT_TOKEN", error, BOT_TOKEN_FIX)
            identity = {}
        if identity:
            yield _identity(identity)
            yield from guarded(_scopes, api)
        yield from guarded(_incoming_events, api, secrets)
        if config.alerts is None:
            yield warning("No failure is announced. Set `alerts.channel` to have them posted.")
        elif identity:
            for channel in config.alerts.channels:
                yield from guarded(_channel, api, channel, f"/invite @{identity['user']}")


def _refused(variable: str, error: Exception, fix: str) -> Result:
    if isinstance(error, SlackDown) and str(error) not in BAD_TOKEN:
        raise error
    return failed(f"Slack refused {variable} ({error}). {fix}")


def _identity(identity: Mapping[str, str]) -> Result:
    if not identity.get("bot_id"):
        return failed(f"SLACK_BOT_TOKEN is a person's token, not the bot's. {BOT_TOKEN_FIX}")
    return ok(f"SLACK_BOT_TOKEN signs in to {identity['team']} as @{identity['user']}.")


def _scopes(api: SlackApi) -> Results:
    granted = api.scopes()
    if granted is None:
        yield warning("Slack did not list the app's scopes. Compare them with the manifest.")
        return
    missing = [scope for scope in manifest.scopes() if scope not in granted]
    if missing == ["im:history"]:
        yield warning(
            "The app lacks im:history, so the bot does not hear direct messages. Paste "
            "manifest.yml into the app's App Manifest page, and reinstall the app."
        )
    elif missing:
        yield failed(
            f"The app lacks {', '.join(missing)}. Add what is missing under Bot Token Scopes on "
            "its OAuth & Permissions page, and reinstall the app."
        )
    else:
        yield ok("The app has every scope of the manifest.")


def _incoming_events(api: SlackApi, secrets: Secrets) -> Results:
    secrets.check_slack_can_reach_us()
    if secrets.app_token is None:
        yield ok("SLACK_SIGNING_SECRET is set. Only a request from Slack can prove it right.")
        return
    try:
        # This only hands out an address. Connecting to it would take events from a running bot.
        api.call("apps_connections_open", app_token=secrets.app_token)
    except (SlackDown, SlackRefused) as error:
        yield _refused("SLACK_APP_TOKEN", error, APP_TOKEN_FIX)
    else:
        yield ok("SLACK_APP_TOKEN may open Socket Mode.")


def _channel(api: SlackApi, id: str, invite: str) -> Results:
    try:
        channel = api.call("conversations_info", channel=id)["channel"]
    except SlackRefused as error:
        if str(error) != "channel_not_found":
            yield failed(f"Cannot look up the channel {id} ({error}). Check the app's scopes.")
        else:
            yield failed(
                f"The bot sees no channel {id}. Check that id under `alerts`. "
                f"If the channel is private, run `{invite}` in it."
            )
        return
    name = f"#{channel.get('name', id)}"
    if channel.get("is_archived"):
        yield failed(f"{name} is archived. Unarchive it, or replace {id} under `alerts`.")
    elif not channel.get("is_member"):
        yield failed(f"The bot is not in {name}. Run `{invite}` there.")
    elif channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"):
        yield warning(
            f"{name} is shared with another organisation, so alerts there show nothing from a "
            "job's log. Use an internal channel to see it."
        )
    else:
        yield ok(f"The bot is in {name}.")
