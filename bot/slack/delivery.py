"""Gets one outbox message into Slack: as a post, update, file, private reply or Home tab."""

from __future__ import annotations

import base64
from collections.abc import Callable
from typing import Any

from bot.db.tables import Button, Message, Thread
from bot.model.events import Asker
from bot.model.wording import cut
from bot.slack import dialogs
from bot.slack.api import SlackApi, SlackRefused
from bot.slack.blocks import BUTTON_ROW, Block, plain, row

METADATA_TYPE = "jobdoctor_message"
BAD_BLOCKS = {"msg_blocks_too_long", "invalid_blocks", "invalid_blocks_format"}
CLOCK_SKEW_SECONDS = 120


class Delivery:
    def __init__(self, api: SlackApi, message: Message, redact: Callable[[str], str]) -> None:
        self._api = api
        self._message = message
        self._redact = redact

    def send(self) -> tuple[str, str] | None:
        """Returns the channel and `ts` of a new post."""
        try:
            return self._send(self._message.blocks)
        except SlackRefused as error:
            if str(error) not in BAD_BLOCKS:
                raise
            # Slack's limit on the total size is undocumented.
            return self._send([row(self._message.text)])

    def find_earlier_post(self) -> tuple[str, str] | None:
        """Finds the post of a try whose reply never came. Returns None if Slack will not say."""
        thread, since = self._message.thread, self._message.maybe_posted_at
        if thread is None or since is None or self._message.ts or self._message.filename:
            return None
        method = "conversations_replies" if thread.ts else "conversations_history"
        query: dict[str, Any] = {
            "channel": thread.channel,
            "oldest": f"{since.timestamp() - CLOCK_SKEW_SECONDS:.6f}",
            "include_all_metadata": True,
            "limit": 200,
            **({"ts": thread.ts} if thread.ts else {}),
        }
        while True:
            try:
                page = self._api.call(method, **query)
            except SlackRefused:
                return None
            for post in page["messages"]:
                if post.get("metadata", {}).get("event_payload") == self._payload():
                    return thread.channel, post["ts"]
            query["cursor"] = page.get("response_metadata", {}).get("next_cursor")
            if not query["cursor"]:
                return None

    def _send(self, blocks: list[Block]) -> tuple[str, str] | None:
        message, thread = self._message, self._message.thread
        if thread and message.filename:
            self._upload(thread)
            return None
        content = {"text": message.text, "blocks": self._with_buttons(blocks), "parse": "none"}
        # What it quotes may have been stored before one of the `redact` patterns was added.
        content = _redacted(content, self._redact)
        if thread is None:
            assert message.asker is not None
            self._post_private(message.asker, content)
        elif message.ts:
            self._api.call("chat_update", channel=thread.channel, ts=message.ts, **content)
        else:
            return self._post(thread, content)
        return None

    def _post(self, thread: Thread, content: dict[str, Any]) -> tuple[str, str]:
        reply = self._api.call(
            "chat_postMessage",
            channel=thread.channel,
            thread_ts=thread.ts,
            metadata={"event_type": METADATA_TYPE, "event_payload": self._payload()},
            mrkdwn=False,
            unfurl_links=False,
            unfurl_media=False,
            **content,
        )
        return reply["channel"], reply["ts"]

    def _post_private(self, asker: Asker, content: dict[str, Any]) -> None:
        if asker.dialog:
            try:
                view = dialogs.view(content["blocks"])
                self._api.call("views_update", view_id=asker.dialog, view=view)
                return
            except SlackRefused as error:
                if str(error) != "not_found":
                    raise
            # The dialog was closed. A form is dropped, and anything else comes as a message.
            if dialogs.is_form(content["blocks"]):
                return
        if asker.on_home:
            view = {"type": "home", "blocks": content["blocks"], "private_metadata": asker.channel}
            self._api.call("views_publish", user_id=asker.user, view=view)
            return
        # Slack shows no private reply under a message that has no thread yet.
        if asker.thread_ts and not asker.starts_thread:
            content = {**content, "thread_ts": asker.thread_ts}
        if asker.response_url:
            body = {**content, "response_type": "ephemeral", "replace_original": False}
            try:
                self._api.respond(asker.response_url, body)
                return
            except SlackRefused:
                pass  # a response URL lasts for five uses and thirty minutes
        self._api.call("chat_postEphemeral", channel=asker.channel, user=asker.user, **content)

    def _upload(self, thread: Thread) -> None:
        text, is_picture = self._message.text, str(self._message.filename).endswith(".png")
        self._api.call(
            "files_upload_v2",
            channel=thread.channel,
            thread_ts=thread.ts,
            filename=self._message.filename,
            content=base64.b64decode(text) if is_picture else text,
        )

    def _payload(self) -> dict[str, str]:
        return {"key": self._message.key}

    def _with_buttons(self, blocks: list[Block]) -> list[Block]:
        blocks, bottom = list(blocks), []
        for button in self._message.buttons:
            if button.hidden:
                continue
            if button.beside is None:
                bottom.append(_button(button))
            elif button.beside < len(blocks):
                blocks[button.beside] = _holding(blocks[button.beside], _button(button))
        return [*blocks, {"type": "actions", "elements": bottom}] if bottom else blocks


def _holding(block: Block, button: Block) -> Block:
    if block["type"] == BUTTON_ROW["type"]:
        return {**block, "elements": [*block["elements"], button]}
    return {**block, "accessory": button}


def _redacted(part: Any, redact: Callable[[str], str], key: str = "") -> Any:
    if isinstance(part, dict):
        return {name: _redacted(value, redact, name) for name, value in part.items()}
    if isinstance(part, list):
        return [_redacted(each, redact) for each in part]
    return redact(part) if key in ("text", "initial_value") else part


def _button(button: Button) -> Block:
    return {
        "type": "button",
        "action_id": f"jobdoctor-{button.purpose}-{button.position}",
        "text": plain(cut(button.label, 70)),
        "value": button.id,
        **({"style": button.style} if button.style else {}),
    }
