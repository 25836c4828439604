"""Turns Slack's payloads into the bot's events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.model.events import Asker, Click, Command, HomeOpened, Shared

Payload = dict[str, Any]
NEW_MESSAGES = (None, "file_share", "thread_broadcast", "me_message")
"""Other subtypes of a message tell of edits, deletions and the like."""


def command(body: Payload) -> Command:
    asker = Asker(body["user_id"], body["team_id"], body["channel_id"], None, body["response_url"])
    return Command(asker, body.get("text", ""))


def click(body: Payload) -> Click:
    if body["container"].get("type") == "view":
        # A click on the Home tab names no channel, so the tab carries that of the direct message.
        asker = _asker(body, body["view"]["private_metadata"], None)
        return Click(replace(asker, on_home=True), body["actions"][0]["value"])
    message = body.get("message") or {}
    thread_ts = message.get("thread_ts") or body["container"].get("thread_ts")
    is_parent = thread_ts == body["container"].get("message_ts")
    asker = _asker(body, body["container"]["channel_id"], None if is_parent else thread_ts)
    return Click(asker, body["actions"][0]["value"])


def home_opened(body: Payload) -> HomeOpened:
    event = body["event"]
    return HomeOpened(Asker(event["user"], None, event["channel"], on_home=True))


def shared(body: Payload) -> Shared:
    message = body["message"]
    asker = _in_thread_of(message, _asker(body, body["channel"]["id"], None))
    # Other bots put a log in blocks or attachments, and only a summary in `text`.
    blocks = message.get("blocks") if "bot_id" in message else None
    texts = [message.get("text", ""), *_texts([blocks, message.get("attachments")])]
    return Shared(asker, "\n".join(dict.fromkeys(texts)), _files(message))


def is_for_the_bot(event: Payload) -> bool:
    """Returns whether a person wrote this just now, as a mention or in a direct message."""
    is_addressed = event["type"] == "app_mention" or event.get("channel_type") == "im"
    is_new = "edited" not in event and event.get("subtype") in NEW_MESSAGES
    return is_addressed and is_new and "user" in event and "bot_id" not in event


def message(body: Payload) -> Command:
    event = body["event"]
    asker = Asker(event["user"], event.get("user_team"), event["channel"])
    if asker.channel.startswith("D"):
        asker = replace(asker, thread_ts=event.get("thread_ts"), wrote_directly=True)
    else:
        asker = _in_thread_of(event, asker)
    me = next((each["user_id"] for each in body.get("authorizations", [])), r"\w+")
    text = re.sub(rf"<@{me}(?:\|[^<>]*)?>", "", event.get("text", ""), count=1)
    return Command(asker, text, _files(event))


def _in_thread_of(message: Payload, asker: Asker) -> Asker:
    thread_ts = message.get("thread_ts")
    return replace(asker, thread_ts=thread_ts or message["ts"], starts_thread=not thread_ts)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("text"), str):
            yield value["text"]
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _texts(part)


def _asker(body: Payload, channel: str, thread_ts: str | None) -> Asker:
    user = body["user"]
    return Asker(user["id"], user.get("team_id"), channel, thread_ts, body.get("response_url"))


def _files(message: Payload) -> tuple[str, ...]:
    return tuple(file["id"] for file in message.get("files", []))
