"""The "Not right?" dialog. It opens empty, and the bot fills it once it knows who is asking."""

from __future__ import annotations

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from aiohttp import ClientError
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_sdk.errors import SlackClientError
from slack_sdk.web.async_client import AsyncWebClient

from bot.model.events import Asker, Correction, Event
from bot.slack import dialogs
from bot.slack.blocks import notice
from bot.teaching import forms
from handlers.slack import payloads
from handlers.slack.payloads import Payload
from knowledge.diagnose.lessons import NOT_TEACHABLE, objection, tidied
from knowledge.logs.lines import without_prefixes
from knowledge.model import Cause

OPENING_SECONDS = 2
NOT_FOR_A_RULE = "A rule needs another cause than this. Choose one, or pick no line."
log = logging.getLogger(__name__)

Store = Callable[[Event], Awaitable[str | None]]
"""Stores an event, or returns the reason why it could not."""


def listen(app: AsyncApp, store: Store) -> None:
    @app.action(re.compile("^jobdoctor-correct-"))
    async def open_dialog(ack: AsyncAck, body: Payload, client: AsyncWebClient) -> None:
        click, dialog = payloads.click(body), await _open(client, body["trigger_id"])
        problem = await store(replace(click, asker=replace(click.asker, dialog=dialog)))
        await ack()
        if problem and dialog:
            await client.views_update(view_id=dialog, view=_notice(problem))

    @app.view(forms.CORRECTION)
    async def correction(ack: AsyncAck, body: Payload) -> None:
        asker, context, values = _submitted(body)
        cause, line = Cause(values["cause"]), values.get("line")
        if line and cause in NOT_TEACHABLE:
            await _answer(ack, cause=NOT_FOR_A_RULE)
        elif problem := await store(Correction(asker, context.button, cause)):
            await _answer(ack, cause=problem)
        elif line:
            words = without_prefixes(context.lines[int(line)])
            form = forms.lesson(replace(context, lines=[]), cause, words)
            await ack(response_action="update", view=dialogs.view(form.blocks))
        else:
            await ack()

    @app.view(forms.LESSON)
    async def lesson(ack: AsyncAck, body: Payload) -> None:
        asker, context, values = _submitted(body)
        words, advice = tidied(values["words"]), values["advice"].strip()
        if (reason := objection(words)) or not advice:
            await _answer(ack, words=reason, advice=None if advice else "Say what to do about it.")
        else:
            cause = Cause(values["meaning"])
            draft = Correction(asker, context.button, cause, words, advice, context.replaces)
            await _answer(ack, advice=await store(draft))


async def _open(client: AsyncWebClient, trigger: str) -> str | None:
    try:
        async with asyncio.timeout(OPENING_SECONDS):
            reply = await client.views_open(trigger_id=trigger, view=_notice("One moment…"))
    except (SlackClientError, ClientError, TimeoutError) as error:
        log.warning("Could not open a dialog: %s", type(error).__name__)
        return None
    return str(reply["view"]["id"])


def _notice(text: str) -> Payload:
    return dialogs.view(notice(text).blocks)


def _submitted(body: Payload) -> tuple[Asker, forms.DialogState, dict[str, str]]:
    view, user = body["view"], body["user"]
    context = forms.DialogState(**json.loads(view["private_metadata"]))
    fields = {name: block["value"] for name, block in view["state"]["values"].items()}
    values = {
        name: (field.get("selected_option") or field).get("value") or ""
        for name, field in fields.items()
    }
    asker = Asker(user["id"], user.get("team_id"), context.channel, context.thread_ts)
    return asker, context, values


async def _answer(ack: AsyncAck, **problems: str | None) -> None:
    """Shows each problem under its field. With none, the dialog closes."""
    if errors := {name: problem for name, problem in problems.items() if problem}:
        await ack(response_action="errors", errors=errors)
    else:
        await ack()
