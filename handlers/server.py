"""The running bot: its HTTP routes and its connection to Slack."""

from __future__ import annotations

import asyncio
import socket
import threading
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.config import Config, Secrets
from bot.errors import ConfigError
from bot.platforms.protocol import Platform
from handlers.app import Bot, working
from handlers.metrics import scrape
from handlers.slack import slack_app
from handlers.slack.transports import signed_route, socket_mode
from handlers.webhooks import webhook_routes


@dataclass(frozen=True)
class Running:
    url: str
    bot: Bot


@contextmanager
def running(
    config: Config, secrets: Secrets, platforms: Mapping[str, Platform] | None = None
) -> Iterator[Running]:
    """Runs the bot in the background."""
    with _listen(config) as listener, working(config, secrets, platforms) as bot:
        started = threading.Event()
        options = uvicorn.Config(
            _application(bot, started),
            log_config=None,
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        server = uvicorn.Server(options)
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])), name="http")
        thread.start()
        try:
            while not started.wait(0.1):
                if not thread.is_alive():
                    raise ConfigError("The server could not start. The log above says why.")
            host, port = listener.getsockname()[:2]
            yield Running(f"http://{f'[{host}]' if ':' in host else host}:{port}", bot)
        finally:
            server.should_exit = True
            thread.join()


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.address[0] else socket.AF_INET
    try:
        return socket.create_server(config.address, family=family, backlog=2048)
    except OSError as error:
        raise ConfigError(
            f"Cannot listen on {config.listen}: {error.strerror}. Change `listen` in the config."
        ) from None


def _application(bot: Bot, started: threading.Event) -> Starlette:
    slack, secrets = slack_app(bot), bot.secrets

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if secrets.app_token:
                connection = socket_mode(slack, secrets.app_token)
                app.state.socket = await stack.enter_async_context(connection)
            started.set()
            yield

    async def ready(request: Request) -> Response:
        troubles = [trouble] if (trouble := bot.worker.trouble) else []
        if secrets.app_token and not await request.app.state.socket.is_connected():
            troubles.append("Not connected to Slack.")
        if troubles:
            raise HTTPException(503, " ".join(troubles))
        return JSONResponse({"ok": True})

    def metrics(request: Request) -> Response:
        return Response(scrape(bot.store), media_type="text/plain; version=0.0.4")

    routes = [Route("/healthz", _alive), Route("/readyz", ready), Route("/metrics", metrics)]
    routes += webhook_routes(bot)
    if secrets.signing_secret:
        routes.append(signed_route(slack, secrets.signing_secret))
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: _refusal})


async def _alive(request: Request) -> Response:
    return JSONResponse({"ok": True})


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
