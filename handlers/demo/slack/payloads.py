"""Builds the payloads that Slack sends to the app when a person does something."""

import time
from collections.abc import Mapping

from handlers.demo.slack.model import APP_ID, BOT_USER_ID, TEAM_ID, Message, View
from handlers.demo.slack.reading import Json
from handlers.demo.slack.workspace import Workspace


def command(space: Workspace, name: str, text: str, user: str, channel: str) -> Json:
    return {
        "command": name,
        "text": text,
        "user_id": user,
        "user_name": space.users[user].name.lower(),
        "channel_id": channel,
        "channel_name": space.channels[channel].name,
        "team_id": TEAM_ID,
        "team_domain": "local",
        "api_app_id": APP_ID,
        "is_enterprise_install": "false",
        "response_url": space.new_response_url(user, channel),
        "trigger_id": space.new_trigger(user),
    }


def _interaction(space: Workspace, kind: str, user_id: str) -> Json:
    user = space.users[user_id]
    return {
        "type": kind,
        "user": {"id": user.id, "username": user.name.lower(), "team_id": user.team_id},
        "team": {"id": TEAM_ID, "domain": "local"},
        "api_app_id": APP_ID,
        "is_enterprise_install": False,
        "trigger_id": space.new_trigger(user.id),
    }


def _about(space: Workspace, message: Message) -> Json:
    about: Json = {"channel": {"id": message.channel, "name": space.channels[message.channel].name}}
    if message.only_for is None:
        about["message"] = message.payload()
        if space.in_channel(message.channel, message.ts):
            about["message"]["thread_ts"] = message.ts
    return about


def click(space: Workspace, message: Message | View, block: Json, button: Json, user: str) -> Json:
    action: Json = {key: button[key] for key in ("type", "text", "value", "style") if key in button}
    action["action_id"] = button.get("action_id") or space.new_id("a")
    action |= {"block_id": block["block_id"], "action_ts": space.new_ts()}
    if isinstance(message, View):
        where = {"container": {"type": "view", "view_id": message.id}, "view": message.payload()}
        return _interaction(space, "block_actions", user) | where | {"actions": [action]}
    container = {
        "type": "message",
        "message_ts": message.ts,
        "channel_id": message.channel,
        "is_ephemeral": message.only_for is not None,
    }
    return {
        **_interaction(space, "block_actions", user),
        **_about(space, message),
        "container": container,
        "actions": [action],
        "response_url": space.new_response_url(user, message.channel, clicked=message),
    }


def shortcut(space: Workspace, callback_id: str, message: Message, user: str) -> Json:
    return {
        **_interaction(space, "message_action", user),
        **_about(space, message),
        "callback_id": callback_id,
        "message_ts": message.ts,
        "response_url": space.new_response_url(user, message.channel),
    }


def submission(space: Workspace, view: View, values: Mapping[str, str], user: str) -> Json:
    inputs = {b["block_id"]: b for b in view.definition["blocks"] if b["type"] == "input"}
    if unknown := values.keys() - inputs.keys():
        raise LookupError(f"The dialog has no input {sorted(unknown)}, only {sorted(inputs)}.")
    state = {name: _filled(block, values.get(name)) for name, block in inputs.items()}
    filled = view.payload() | {"state": {"values": state}}
    return _interaction(space, "view_submission", user) | {"view": filled, "response_urls": []}


def _filled(block: Json, value: str | None) -> Json:
    element = block["element"]
    if value is None:
        value = element.get("initial_value") or element.get("initial_option", {}).get("value")
    if not value and not block.get("optional"):
        raise ValueError(f"The input {block['block_id']} is required.")
    if len(value or "") > element.get("max_length", 3000):
        raise ValueError(f"The input {block['block_id']} is too long.")
    entry: Json = {"value": value or None}
    if "options" in element:
        options = {option["value"]: option for option in element["options"]}
        entry = {"selected_option": options[value] if value else None}
    return {element.get("action_id", "input"): {"type": element["type"]} | entry}


def event(space: Workspace, message: Message) -> Json | None:
    """Returns the event that a person's message causes, or None if the app would not get one."""
    channel = space.channels[message.channel]
    body = message.payload() | {"channel": channel.id, "event_ts": message.ts, "team": TEAM_ID}
    if channel.direct_with and space.allows("im:history"):
        body |= {"channel_type": "im"} | ({"subtype": "file_share"} if message.files else {})
    elif channel.direct_with or not (channel.bot_is_member and space.allows("app_mentions:read")):
        return None
    elif BOT_USER_ID in message.pings:
        body |= {"type": "app_mention", "user_team": space.users[message.user].team_id}
    else:
        return None
    if channel.shared_externally and message.files:
        body["files"] = [{"id": f.id, "file_access": "check_file_info"} for f in message.files]
    return _callback(space, body) | {"is_ext_shared_channel": channel.shared_externally}


def home_opened(space: Workspace, user: str, tab: str) -> Json:
    body = {"type": "app_home_opened", "user": user, "tab": tab, "event_ts": space.new_ts()}
    return _callback(space, body | {"channel": space.direct_channel(user).id})


def _callback(space: Workspace, body: Json) -> Json:
    return {
        "type": "event_callback",
        "team_id": TEAM_ID,
        "api_app_id": APP_ID,
        "event": body,
        "event_id": space.new_id("Ev"),
        "event_time": int(time.time()),
        "authorizations": [{"team_id": TEAM_ID, "user_id": BOT_USER_ID, "is_bot": True}],
    }
