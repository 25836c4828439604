"""Slack reaches the bot by signed HTTP requests or by Socket Mode."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp, AsyncBoltRequest
from slack_sdk.signature import SignatureVerifier
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handlers.bodies import TOO_DEEP, check_depth, read_body

MAX_BODY_MB = 1


def signed_route(app: AsyncApp, signing_secret: str) -> Route:
    verifier = SignatureVerifier(signing_secret)

    async def endpoint(request: Request) -> Response:
        body = await read_body(request, MAX_BODY_MB)
        if not _is_signed(verifier, body, request):
            raise HTTPException(401, "The Slack signature is wrong, missing or too old.")
        try:
            parsed = AsyncBoltRequest(body=body.decode(), headers=dict(request.headers))
        except RecursionError:
            raise HTTPException(400, TOO_DEEP) from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise HTTPException(400, "The body is not a Slack payload.") from None
        check_depth(parsed.body)
        reply = await app.async_dispatch(parsed)
        return Response(reply.body, reply.status, reply.first_headers())

    return Route("/slack/events", endpoint, methods=["POST"])


@asynccontextmanager
async def socket_mode(app: AsyncApp, app_token: str) -> AsyncIterator[SocketModeClient]:
    """Connects in the background, so that webhooks are taken while Slack is down."""
    handler = AsyncSocketModeHandler(app, app_token)
    connecting = asyncio.create_task(handler.client.connect())  # type: ignore[no-untyped-call]
    try:
        yield handler.client
    finally:
        connecting.cancel()
        with suppress(asyncio.CancelledError):
            await connecting
        await handler.close_async()  # type: ignore[no-untyped-call]


def _is_signed(verifier: SignatureVerifier, body: bytes, request: Request) -> bool:
    try:
        return verifier.is_valid_request(body, dict(request.headers))
    except (ValueError, TypeError, OverflowError):
        return False
