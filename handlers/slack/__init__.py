"""Listens for Slack's commands, clicks and events. A listener only stores and acknowledges."""

from __future__ import annotations

import asyncio
import logging
import re
from contextlib import suppress
from typing import Any

from aiohttp import ClientError
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.errors import SlackClientError
from slack_sdk.web.async_client import AsyncWebClient

from bot.errors import NotAccepted
from bot.model.events import Event, FromPerson
from handlers.app import Bot
from handlers.slack import dialogs, payloads, teaching

log = logging.getLogger(__name__)


def slack_app(bot: Bot) -> AsyncApp:
    async def authorize() -> AuthorizeResult:
        # Bolt's default calls Slack first, which would delay the acknowledgement.
        return AuthorizeResult(enterprise_id=None, team_id=None, bot_token=bot.secrets.bot_token)

    app = AsyncApp(
        name="jobdoctor",  # without one, Bolt inspects the whole stack to make one up
        client=AsyncWebClient(base_url=bot.secrets.slack_api_url, retry_handlers=[]),
        authorize=authorize,
        request_verification_enabled=False,  # the route does it; Socket Mode needs none
        process_before_response=True,
    )
    apologies: set[asyncio.Task[None]] = set()

    async def store(event: FromPerson) -> None:
        """Stores a click, or says that it failed: Slack neither resends one nor shows our reply."""
        try:
            await bot.intake.accept(event)
        except NotAccepted as refusal:
            apologies.add(task := asyncio.create_task(_apologise(bot, event, str(refusal))))
            task.add_done_callback(apologies.discard)
            raise

    @app.error
    async def refuse(error: Exception) -> BoltResponse:
        if isinstance(error, NotAccepted):
            return BoltResponse(status=503, body=str(error))
        log.error("Could not take a request from Slack", exc_info=error)
        return BoltResponse(status=500)

    async def try_to_store(event: Event) -> str | None:
        """Returns a message for the person if the event could not be stored."""
        try:
            await bot.intake.accept(event)
        except NotAccepted as refusal:
            return str(refusal)
        return None

    teaching.listen(app, try_to_store)

    @app.command(re.compile(""))  # a team may rename the command
    async def command(ack: AsyncAck, body: dict[str, Any]) -> None:
        await ack(await try_to_store(payloads.command(body)) or "")

    @app.action(re.compile("^jobdoctor-deny_with_reason-"))
    async def ask_for_a_reason(ack: AsyncAck, body: dict[str, Any], client: AsyncWebClient) -> None:
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=dialogs.denial(body))

    @app.view(dialogs.DENIAL)
    async def reason(ack: AsyncAck, body: dict[str, Any]) -> None:
        denial = dialogs.submitted(body)
        if denial.text:
            await store(denial)
            await ack()
        else:
            await ack(response_action="errors", errors=dialogs.NO_REASON)

    @app.action(re.compile("^jobdoctor-"))
    async def click(ack: AsyncAck, body: dict[str, Any]) -> None:
        await store(payloads.click(body))
        await ack()

    @app.message_shortcut("diagnose")
    async def shortcut(ack: AsyncAck, body: dict[str, Any]) -> None:
        await store(payloads.shared(body))
        await ack()

    @app.event("app_mention")
    @app.event("message")
    async def message(body: dict[str, Any]) -> None:
        event = body["event"]
        if payloads.is_for_the_bot(event):
            # One message is answered once, however many events tell of it.
            key = f"{event['channel']}-{event['ts']}"
            await bot.intake.accept(payloads.message(body), key=key)

    @app.event("app_home_opened")
    async def home_opened(body: dict[str, Any]) -> None:
        if body["event"].get("tab") == "home":
            await bot.intake.accept(payloads.home_opened(body))

    return app


async def _apologise(bot: Bot, event: FromPerson, text: str) -> None:
    """Posts without the outbox, which needs the database that has just refused the event."""
    slack = AsyncWebClient(bot.secrets.bot_token, bot.secrets.slack_api_url, retry_handlers=[])
    with suppress(SlackClientError, ClientError, TimeoutError):
        await slack.chat_postEphemeral(
            channel=event.asker.channel, user=event.asker.user, text=text
        )
