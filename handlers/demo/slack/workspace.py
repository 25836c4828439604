"""The workspace's state. Whoever reads or changes it holds `lock`."""

import itertools
import re
import secrets
import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from handlers.demo.slack.block_kit import check_blocks
from handlers.demo.slack.model import BOT_USER_ID, Channel, File, Message, SlackError, User, View
from handlers.demo.slack.reading import Json

TRIGGER_SECONDS = 3
RESPONSE_URL_SECONDS = 30 * 60
RESPONSE_URL_USES = 5


@dataclass
class Trigger:
    user: str
    expires: float
    used: bool = False


@dataclass
class ResponseUrl:
    user: str
    channel: str
    clicked: Message | None
    expires: float
    uses_left: int = RESPONSE_URL_USES


class Workspace:
    def __init__(self, url: str, scopes: frozenset[str] | None) -> None:
        self.url = url
        self.scopes = scopes
        self.is_enterprise = False
        self.lock = threading.RLock()
        self.users = {BOT_USER_ID: User(BOT_USER_ID, "jobdoctor")}
        self.channels: dict[str, Channel] = {}
        self.groups: dict[str, list[str]] = {}
        self.messages: dict[str, Message] = {}
        self.files: dict[str, File] = {}
        self.uploads: dict[str, tuple[File, int]] = {}
        self.views: dict[str, View] = {}
        self.homes: dict[str, View] = {}
        self.triggers: dict[str, Trigger] = {}
        self.response_urls: dict[str, ResponseUrl] = {}
        self._serial = itertools.count(1)
        self._last_microsecond = 0

    def allows(self, scope: str) -> bool:
        return self.scopes is None or scope in self.scopes

    def require(self, scope: str) -> None:
        if not self.allows(scope):
            raise SlackError("missing_scope", scope)

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._serial):09}"

    def new_ts(self) -> str:
        self._last_microsecond = max(self._last_microsecond + 1, time.time_ns() // 1000)
        return "{}.{:06}".format(*divmod(self._last_microsecond, 10**6))

    def new_trigger(self, user: str) -> str:
        trigger_id = secrets.token_hex(12)
        self.triggers[trigger_id] = Trigger(user, time.monotonic() + TRIGGER_SECONDS)
        return trigger_id

    def new_response_url(self, user: str, channel: str, clicked: Message | None = None) -> str:
        key, expires = secrets.token_hex(12), time.monotonic() + RESPONSE_URL_SECONDS
        self.response_urls[key] = ResponseUrl(user, channel, clicked, expires)
        return f"{self.url}/respond/{key}"

    def new_file(self, name: str, content: bytes) -> File:
        file_id = self.new_id("F")
        return File(file_id, name, name, content, f"{self.url}/files/{file_id}")

    def user(self, user_id: str) -> User:
        if user_id not in self.users:
            raise SlackError("user_not_found", user_id)
        return self.users[user_id]

    def direct_channel(self, user_id: str) -> Channel:
        channel = Channel(f"D{user_id[1:]}", "directmessage", private=True, direct_with=user_id)
        return self.channels.setdefault(channel.id, channel)

    def visible_channel(self, channel_id: str) -> Channel:
        channel = self.channels.get(channel_id)
        if channel is None or (channel.private and not channel.bot_is_member):
            raise SlackError("channel_not_found", channel_id)
        return channel

    def joined_channel(self, channel_id: str) -> Channel:
        channel = self.visible_channel(channel_id)
        if not channel.bot_is_member:
            raise SlackError("not_in_channel", channel_id)
        return channel

    def writable_channel(self, channel_id: str) -> Channel:
        if channel_id in self.users:
            return self.direct_channel(channel_id)
        channel = self.visible_channel(channel_id)
        if channel.archived:
            raise SlackError("is_archived", channel_id)
        # This scope must be granted by name, or `scopes=None` could never give `not_in_channel`.
        if self.scopes is not None and "chat:write.public" in self.scopes:
            return channel
        return self.joined_channel(channel_id)

    def public_message(self, channel_id: str, ts: str, error: str) -> Message:
        message = self.messages.get(ts)
        if message is None or message.channel != channel_id or message.only_for:
            raise SlackError(error, f"no message {ts} in {channel_id}")
        return message

    def thread(self, channel_id: str, thread_ts: str | None) -> str | None:
        if thread_ts and self.public_message(channel_id, thread_ts, "thread_not_found").thread_ts:
            raise SlackError("thread_not_found", f"{thread_ts} is a reply, not a parent")
        return thread_ts or None

    def in_channel(self, channel_id: str, thread_ts: str | None = None) -> list[Message]:
        return [
            message
            for message in self.messages.values()
            if (message.channel, message.thread_ts, message.only_for)
            == (channel_id, thread_ts, None)
        ]

    def add(self, channel_id: str, **fields: Any) -> Message:
        message = Message(self.new_ts(), channel_id, **fields)
        self.messages[message.ts] = message
        return message

    def share(self, files: list[File], channel_id: str, thread_ts: str | None) -> tuple[File, ...]:
        shared = tuple(replace(file, channel=channel_id, thread_ts=thread_ts) for file in files)
        self.files |= {file.id: file for file in shared}
        return shared

    def post(self, channel_id: str, arguments: Json, only_for: str | None = None) -> Message:
        thread_ts = self.thread(channel_id, arguments.get("thread_ts"))
        metadata = None if only_for else _metadata(arguments)
        content = self._content(arguments)
        return self.add(
            channel_id, thread_ts=thread_ts, only_for=only_for, metadata=metadata, **content
        )

    def edit(self, message: Message, arguments: Json) -> Message:
        metadata = _metadata(arguments) or message.metadata
        edited = replace(message, metadata=metadata, edited=True, **self._content(arguments))
        self.messages[message.ts] = edited
        return edited

    def _content(self, arguments: Json) -> dict[str, Any]:
        text, blocks = arguments.get("text") or "", arguments.get("blocks") or []
        if not isinstance(text, str) or arguments.get("attachments"):
            raise SlackError("invalid_arguments", "text must be a string; attachments are refused")
        if not (text or blocks):
            raise SlackError("no_text")
        if len(text) > 40_000:
            raise SlackError("msg_too_long", f"{len(text)} characters would be cut at 40000")
        check_blocks(blocks)
        return {
            "text": text,
            "blocks": self.with_ids(blocks),
            "mrkdwn": is_true(arguments.get("mrkdwn", True)),
            "link_names": is_true(arguments.get("link_names")) or arguments.get("parse") == "full",
        }

    def with_ids(self, blocks: list[Json]) -> list[Json]:
        return [{"block_id": self.new_id("b")} | block for block in blocks]


def is_true(value: object) -> bool:
    return value in (True, "1", "true", "True")


def _metadata(arguments: Json) -> Json | None:
    """Slack drops bad metadata and posts the message anyway."""
    match arguments.get("metadata"):
        case {"event_type": str(kind), "event_payload": dict(payload)}:
            if re.fullmatch(r"[\w-]+", kind, re.ASCII):
                return {"event_type": kind, "event_payload": payload}
    return None
