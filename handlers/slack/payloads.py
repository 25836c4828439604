"""Turns Slack's payloads into the bot's events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.model.events import Asker, Click, Command, Shared

Payload = dict[str, Any]


def command(body: Payload) -> Command:
    asker = Asker(body["user_id"], body["team_id"], body["channel_id"], None, body["response_url"])
    return Command(asker, body.get("text", ""))


def click(body: Payload) -> Click:
    message = body.get("message") or {}
    thread_ts = message.get("thread_ts") or body["container"].get("thread_ts")
    is_parent = thread_ts == body["container"].get("message_ts")
    asker = _asker(body, body["container"]["channel_id"], None if is_parent else thread_ts)
    return Click(asker, body["actions"][0]["value"])


def shared(body: Payload) -> Shared:
    message = body["message"]
    asker = _in_thread_of(message, _asker(body, body["channel"]["id"], None))
    # Other bots put a log in blocks or attachments, and only a summary in `text`.
    blocks = message.get("blocks") if "bot_id" in message else None
    texts = [message.get("text", ""), *_texts([blocks, message.get("attachments")])]
    return Shared(asker, "\n".join(dict.fromkeys(texts)), _files(message))


def mention(body: Payload) -> Command:
    event = body["event"]
    asker = _in_thread_of(event, Asker(event["user"], event.get("user_team"), event["channel"]))
    me = next((each["user_id"] for each in body.get("authorizations", [])), r"\w+")
    # Words before the mention are a greeting, unless they are a pasted log.
    before, *after = re.split(rf"<@{me}(?:\|[^<>]*)?>", event.get("text", ""), maxsplit=1)
    text = "".join(after) if after and "```" not in before else before + "".join(after)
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
