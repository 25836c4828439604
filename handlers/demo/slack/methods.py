"""The Web API's methods, each a function of the workspace and its arguments."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

from handlers.demo.slack.block_kit import HomeTab, check_view
from handlers.demo.slack.model import (
    BOT_ID,
    BOT_USER_ID,
    ORGANISATION_ID,
    OTHER_ORGANISATION_ID,
    OTHER_TEAM_ID,
    TEAM_ID,
    Channel,
    Message,
    SlackError,
    User,
    View,
)
from handlers.demo.slack.reading import Json
from handlers.demo.slack.workspace import Workspace, is_true

Work = Callable[[Workspace, Json], Json]


@dataclass(frozen=True)
class Method:
    work: Work
    scope: str | None
    per_minute: int
    required: tuple[str, ...]

    def __call__(self, space: Workspace, arguments: Json) -> Json:
        if self.scope:
            space.require(self.scope)
        for name in self.required:
            if arguments.get(name) in (None, ""):
                raise SlackError("invalid_arguments", f"missing required field: {name}")
        return self.work(space, arguments)


METHODS: dict[str, Method] = {}


def _method(name: str, scope: str | None, per_minute: int, *needs: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        METHODS[name] = Method(work, scope, per_minute, needs)
        return work

    return register


@_method("auth.test", None, 100)
def _auth(space: Workspace, arguments: Json) -> Json:
    team = {"url": f"{space.url}/", "team": "Local", "team_id": TEAM_ID}
    team |= {"enterprise_id": ORGANISATION_ID} if space.is_enterprise else {}
    return team | {"user": "jobdoctor", "user_id": BOT_USER_ID, "bot_id": BOT_ID}


@_method("chat.postMessage", "chat:write", 60, "channel")
def _post(space: Workspace, arguments: Json) -> Json:
    message = space.post(space.writable_channel(arguments["channel"]).id, arguments)
    return {"channel": message.channel, "ts": message.ts, "message": message.payload()}


@_method("chat.postEphemeral", "chat:write", 100, "channel", "user")
def _post_ephemeral(space: Workspace, arguments: Json) -> Json:
    channel = space.writable_channel(arguments["channel"])
    return {"message_ts": space.post(channel.id, arguments, space.user(arguments["user"]).id).ts}


@_method("chat.update", "chat:write", 50, "channel", "ts")
def _update(space: Workspace, arguments: Json) -> Json:
    channel = space.writable_channel(space.visible_channel(arguments["channel"]).id)
    message = space.public_message(channel.id, arguments["ts"], "message_not_found")
    if message.user != BOT_USER_ID:
        raise SlackError("cant_update_message")
    if len(str(arguments.get("text", ""))) > 4000:
        raise SlackError("msg_too_long", "chat.update takes 4000 characters of text")
    edited = space.edit(message, arguments)
    return {"channel": channel.id, "ts": edited.ts, "message": edited.payload()}


@_method("chat.getPermalink", None, 100, "channel", "message_ts")
def _permalink(space: Workspace, arguments: Json) -> Json:
    channel = space.visible_channel(arguments["channel"])
    message = space.public_message(channel.id, arguments["message_ts"], "message_not_found")
    link = f"{space.url}/archives/{channel.id}/p{message.ts.replace('.', '')}"
    thread = f"?thread_ts={message.thread_ts}&cid={channel.id}" if message.thread_ts else ""
    return {"channel": channel.id, "permalink": link + thread}


def _family(channel: Channel) -> str:
    return "im" if channel.direct_with else "groups" if channel.private else "channels"


@_method("conversations.info", None, 50, "channel")
def _channel_info(space: Workspace, arguments: Json) -> Json:
    channel = space.visible_channel(arguments["channel"])
    space.require(f"{_family(channel)}:read")
    common = {"id": channel.id, "is_archived": channel.archived}
    if channel.direct_with:
        return {"channel": common | {"is_im": True, "user": channel.direct_with}}
    details = {
        "name": channel.name,
        "is_channel": True,
        "is_im": False,
        "is_private": channel.private,
        "is_member": channel.bot_is_member,
        "is_shared": channel.shared_externally,
        "is_ext_shared": channel.shared_externally,
    }
    return {"channel": common | details}


def _readable(space: Workspace, arguments: Json) -> str:
    space.require(f"{_family(space.visible_channel(arguments['channel']))}:history")
    return space.joined_channel(arguments["channel"]).id


def _page(messages: list[Message], arguments: Json) -> Json:
    try:
        oldest = Decimal(str(arguments.get("oldest") or 0))
        latest = Decimal(str(arguments.get("latest") or "Infinity"))
        start, limit = int(arguments.get("cursor") or 0), int(arguments.get("limit") or 100)
    except (InvalidOperation, ValueError):
        raise SlackError("invalid_arguments", "bad oldest, latest, cursor or limit") from None
    ends = (oldest, latest) if is_true(arguments.get("inclusive")) else ()
    chosen = [m for m in messages if oldest < Decimal(m.ts) < latest or Decimal(m.ts) in ends]
    with_metadata = is_true(arguments.get("include_all_metadata"))
    more = start + limit < len(chosen)
    return {
        "messages": [message.payload(with_metadata) for message in chosen[start : start + limit]],
        "has_more": more,
        "response_metadata": {"next_cursor": str(start + limit) if more else ""},
    }


@_method("conversations.history", None, 50, "channel")
def _history(space: Workspace, arguments: Json) -> Json:
    return _page(space.in_channel(_readable(space, arguments))[::-1], arguments)


@_method("conversations.replies", None, 50, "channel", "ts")
def _replies(space: Workspace, arguments: Json) -> Json:
    parent = space.public_message(_readable(space, arguments), arguments["ts"], "thread_not_found")
    return _page([parent, *space.in_channel(parent.channel, parent.ts)], arguments)


def _profile(space: Workspace, user: User) -> Json:
    email = {"email": user.email} if user.email and space.allows("users:read.email") else {}
    return {
        "id": user.id,
        **({"team_id": user.team_id} if user.team_id else {}),
        **({"enterprise_user": _membership(user)} if space.is_enterprise else {}),
        "name": user.name.lower(),
        "real_name": user.name,
        "deleted": False,
        "is_bot": user.id == BOT_USER_ID,
        "is_restricted": user.guest,
        "is_ultra_restricted": False,
        "profile": {"real_name": user.name, "display_name": user.name} | email,
    }


def _membership(user: User) -> Json:
    if user.external:
        return {"id": user.id, "enterprise_id": OTHER_ORGANISATION_ID, "teams": [OTHER_TEAM_ID]}
    return {"id": user.id, "enterprise_id": ORGANISATION_ID, "teams": list(user.teams)}


@_method("users.info", "users:read", 100, "user")
def _user_info(space: Workspace, arguments: Json) -> Json:
    return {"user": _profile(space, space.user(arguments["user"]))}


@_method("users.lookupByEmail", "users:read.email", 50, "email")
def _user_by_email(space: Workspace, arguments: Json) -> Json:
    for user in space.users.values():
        if not user.external and (user.email or "").lower() == arguments["email"].lower():
            return {"user": _profile(space, user)}
    raise SlackError("users_not_found", arguments["email"])


@_method("usergroups.users.list", "usergroups:read", 20, "usergroup")
def _group_members(space: Workspace, arguments: Json) -> Json:
    if arguments["usergroup"] not in space.groups:
        raise SlackError("no_such_subteam", arguments["usergroup"])
    return {"users": space.groups[arguments["usergroup"]]}


def show_view(space: Workspace, view_id: str, user: str, definition: Json) -> Json:
    check_view(definition)
    definition = definition | {"blocks": space.with_ids(definition["blocks"])}
    space.views[view_id] = View(view_id, user, secrets.token_hex(6), definition)
    return {"view": space.views[view_id].payload()}


@_method("views.open", None, 100, "trigger_id", "view")
def _open_view(space: Workspace, arguments: Json) -> Json:
    trigger = space.triggers.get(arguments["trigger_id"])
    if trigger is None:
        raise SlackError("invalid_trigger_id")
    if trigger.used:
        raise SlackError("exchanged_trigger_id")
    if time.monotonic() > trigger.expires:
        raise SlackError("expired_trigger_id")
    trigger.used = True
    return show_view(space, space.new_id("V"), trigger.user, arguments["view"])


@_method("views.update", None, 100, "view_id", "view")
def _update_view(space: Workspace, arguments: Json) -> Json:
    view = space.views.get(arguments["view_id"])
    if view is None:
        raise SlackError("not_found", arguments["view_id"])
    if arguments.get("hash", view.hash) != view.hash:
        raise SlackError("hash_conflict")
    return show_view(space, view.id, view.user, arguments["view"])


@_method("views.publish", None, 100, "user_id", "view")
def _publish_home(space: Workspace, arguments: Json) -> Json:
    user, definition = space.user(arguments["user_id"]).id, arguments["view"]
    check_view(definition, HomeTab)
    view_id = space.homes[user].id if user in space.homes else space.new_id("V")
    definition = definition | {"blocks": space.with_ids(definition["blocks"])}
    space.homes[user] = View(view_id, user, secrets.token_hex(6), definition)
    return {"view": space.homes[user].payload()}


@_method("files.getUploadURLExternal", "files:write", 100, "filename", "length")
def _start_upload(space: Workspace, arguments: Json) -> Json:
    if not str(arguments["length"]).isdecimal() or int(arguments["length"]) == 0:
        raise SlackError("invalid_arguments", "length must be above 0")
    file = space.new_file(arguments["filename"], b"")
    space.uploads[file.id] = (file, int(arguments["length"]))
    return {"file_id": file.id, "upload_url": f"{space.url}/upload/{file.id}"}


@_method("files.completeUploadExternal", "files:write", 100, "files")
def _complete_upload(space: Workspace, arguments: Json) -> Json:
    files = []
    for entry in arguments["files"]:
        file, length = space.uploads.get(entry.get("id"), (None, 0))
        if file is None or len(file.content) != length:
            raise SlackError("file_not_found", "not uploaded, or not of the announced length")
        files.append(replace(file, title=entry.get("title") or file.name))
    if channel_id := arguments.get("channel_id"):
        space.writable_channel(space.joined_channel(channel_id).id)
        thread_ts = space.thread(channel_id, arguments.get("thread_ts"))
        files = list(space.share(files, channel_id, thread_ts))
        comment = arguments.get("initial_comment") or ""
        space.add(channel_id, thread_ts=thread_ts, text=comment, files=tuple(files))
    for file in files:
        space.files[file.id] = file
        del space.uploads[file.id]
    return {"files": [file.payload() for file in files]}


@_method("files.info", "files:read", 100, "file")
def _file_info(space: Workspace, arguments: Json) -> Json:
    if arguments["file"] not in space.files:
        raise SlackError("file_not_found", arguments["file"])
    return {"file": space.files[arguments["file"]].payload()}


def respond(space: Workspace, key: str, body: Json) -> Json:
    """Handles a POST to a `response_url`, which works even where the bot is not a member."""
    url = space.response_urls.get(key)
    if url is None or time.monotonic() > url.expires:
        raise SlackError("expired_url")
    if url.uses_left == 0:
        raise SlackError("used_url")
    url.uses_left -= 1
    original = space.messages.get(url.clicked.ts) if url.clicked else None
    if original and is_true(body.get("delete_original")):
        del space.messages[original.ts]
        if not (body.get("text") or body.get("blocks")):
            return {}
    elif original and is_true(body.get("replace_original", True)):
        space.edit(original, body)
        return {}
    answer(space, url.channel, url.user, body)
    return {}


def answer(space: Workspace, channel_id: str, user: str, body: Json) -> None:
    space.post(channel_id, body, None if body.get("response_type") == "in_channel" else user)
