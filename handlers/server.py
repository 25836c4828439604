"""The running bot: its HTTP routes and its connection to Slack."""

from __future__ import annotations

import asyncio
import socket
import threading
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.app import Bot, working
from bot.config import Config, Secrets
from bot.errors import ConfigError
from bot.platforms.protocol import Platform
from handlers.slack import slack_app
from handlers.slack.transports import signed_route, socket_mode
from handlers.webhooks import webhook_routes


@dataclass(frozen=True)
class Running:
    url: str


class _Server(uvicorn.Server):
    """Ticks once a second. Uvicorn's ten would be a tenth of what an idle bot costs."""

    def __init__(self, options: uvicorn.Config) -> None:
        super().__init__(options)
        self._stopping = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def stop(self) -> None:
        self.should_exit = True
        if self._loop:
            with suppress(RuntimeError):  # it has ended already
                self._loop.call_soon_threadsafe(self._stopping.set)

    async def main_loop(self) -> None:
        self._loop = asyncio.get_running_loop()
        while not await self.on_tick(0):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)


@contextmanager
def running(
    config: Config,
    secrets: Secrets,
    platforms: Mapping[str, Platform] | None = None,
    may_start_deputy: bool = False,
) -> Iterator[Running]:
    """Runs the bot in the background. A process can run one at a time."""
    with _listen(config) as listener, working(config, secrets, platforms, may_start_deputy) as bot:
        started = threading.Event()
        options = uvicorn.Config(
            _application(bot, started),
            log_config=None,
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        server = _Server(options)
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])), name="http")
        thread.start()
        try:
            while not started.wait(0.1):
                if not thread.is_alive():
                    raise ConfigError("The server could not start. The log above says why.")
            host, port = listener.getsockname()[:2]
            yield Running(f"http://{f'[{host}]' if ':' in host else host}:{port}")
        finally:
            server.stop()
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
        troubles = bot.troubles()
        if secrets.app_token and not await request.app.state.socket.is_connected():
            troubles.append("Not connected to Slack.")
        if troubles:
            raise HTTPException(503, " ".join(troubles))
        return JSONResponse({"ok": True})

    def metrics(request: Request) -> Response:
        return Response(bot.metrics(), media_type="text/plain; version=0.0.4")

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
