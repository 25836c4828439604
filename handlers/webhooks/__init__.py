"""The webhook routes. Each authenticates, parses and stores a request before it answers 202."""

from __future__ import annotations

import asyncio
import hmac
import logging

from cachetools import TTLCache
from pydantic import SecretStr
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.config import Sender, suggestion
from bot.errors import DatabaseDown, NotAccepted
from bot.queue.accept import CANNOT_STORE
from handlers.app import Bot
from handlers.bodies import json_object, read_body
from handlers.webhooks import alertmanager, determined, job, slurm
from handlers.webhooks.source import Parsed, Source, platform_called

SOURCES = {
    "job": Source(job.parse, 8, "Send only the end of the log."),
    "alertmanager": Source(alertmanager.parse, 8, alertmanager.SEND_FEWER),
    "slurm": Source(slurm.parse, kind="slurm"),
    "determined": Source(determined.parse, kind="determined"),
}
log = logging.getLogger(__name__)


def webhook_routes(bot: Bot) -> list[Route]:
    return [_Webhook(bot, name, source).route for name, source in SOURCES.items()]


class _Webhook:
    def __init__(self, bot: Bot, name: str, source: Source) -> None:
        self.bot, self.name, self.source = bot, name, source
        # Alertmanager sends a whole group again whenever it changes. This cache only saves calls
        # to the platforms: a failure that it has forgotten is still posted only once.
        self.recent: TTLCache[int, bool] = TTLCache(maxsize=10_000, ttl=600)
        path = f"/webhooks/{name}" + ("/{platform}" if source.kind else "")
        self.route = Route(path, self.receive, methods=["POST"])
        senders = list(bot.config.webhooks.senders.values())
        if bot.secrets.webhook_token:
            senders.append(Sender(token=SecretStr(bot.secrets.webhook_token)))
        self.senders = [sender for sender in senders if sender.route in (None, name)]

    async def receive(self, request: Request) -> Response:
        try:
            body, allowed = await self._authenticated_body(request)
            in_path = request.path_params.get("platform")
            await self._store(await asyncio.to_thread(self._parse, body, in_path, allowed))
        except HTTPException as refusal:
            # Determined and Alertmanager show their operators little or nothing of our reply.
            log.warning("Refused a webhook to /webhooks/%s: %s", self.name, refusal.detail)
            raise
        return JSONResponse({"accepted": True}, 202)

    async def _authenticated_body(self, request: Request) -> tuple[bytes, set[str | None]]:
        """Returns the body, and the platforms that the sender may report on (None means all)."""
        allowed = self._allowed_by_token(request)
        is_signed = self.name == "determined" and determined.SIGNATURE in request.headers
        if not (allowed or is_signed):
            advice = "Send `Authorization: Bearer <token>`, with a token that opens this route."
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
        body = await read_body(request, self.source.limit_mb, self.source.if_too_large)
        if allowed:
            return body, allowed
        keys = self.bot.config.webhooks.signing_keys
        name = platform_called(request.path_params["platform"], keys)
        determined.verify(request.headers, body, keys[name].get_secret_value() if name else None)
        return body, {name}

    def _allowed_by_token(self, request: Request) -> set[str | None]:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        given = token.strip().encode() if scheme.lower() == "bearer" else b""
        return {
            sender.platform
            for sender in self.senders
            if hmac.compare_digest(given, sender.token.get_secret_value().encode())
        }

    def _parse(self, body: bytes, in_path: str | None, allowed: set[str | None]) -> list[Parsed]:
        implied = next(iter(allowed)) if len(allowed) == 1 else None
        if in_path is not None:
            implied = self._platform_in_path(in_path)
            _check_allowed({implied}, allowed)
        parsed = self.source.parse(json_object(body), self.bot.config.platforms, implied)
        _check_allowed({each.event.platform for each in parsed}, allowed)
        return parsed

    def _platform_in_path(self, word: str) -> str:
        kind, platforms = self.source.kind, self.bot.config.platforms
        names = [name for name, settings in platforms.items() if settings.kind == kind]
        if name := platform_called(word, names):
            return name
        advice = suggestion(word[:100], names) if names else "Add one under `platforms`."
        raise HTTPException(400, f"No platform of kind {kind} has that name. {advice}")

    async def _store(self, parsed: list[Parsed]) -> None:
        try:
            new = [each for each in dict.fromkeys(parsed) if await self._is_new(each)]
            if new:
                await self.bot.intake.accept(*(each.event for each in new))
        except NotAccepted as refusal:
            raise HTTPException(503, str(refusal)) from None
        except DatabaseDown:
            raise HTTPException(503, CANNOT_STORE) from None
        self.recent.update({hash(each): True for each in new if each.repeat_key is not None})

    async def _is_new(self, item: Parsed) -> bool:
        if item.success_of:
            return await self.bot.awaits_recovery(item.success_of)
        return hash(item) not in self.recent


def _check_allowed(platforms: set[str | None], allowed: set[str | None]) -> None:
    if None not in allowed and not platforms <= allowed:
        names = " or ".join(sorted(filter(None, allowed)))
        raise HTTPException(401, f"This token may only report on {names}.")
