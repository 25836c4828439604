"""Delivers commands, clicks and events to the app, by Socket Mode or by signed HTTP."""

import asyncio
import hashlib
import hmac
import json
import secrets
import time
import uuid
from urllib.parse import urlencode

import aiohttp
from aiohttp import web

from handlers.demo.slack.model import APP_ID
from handlers.demo.slack.reading import Json

ACK_SECONDS = 3
MAX_CONNECTIONS = 10


class NotAcknowledged(Exception):
    """The app did not acknowledge in time, or could not be reached."""


class Delivery:
    """Its coroutines run on the server's loop."""

    def __init__(self, url: str) -> None:
        self.signing_secret = secrets.token_hex(16)
        self.request_url: str | None = None
        self.connections: dict[web.WebSocketResponse, web.Request] = {}
        self._url = url.replace("http://", "ws://")
        self._tickets: set[str] = set()
        self._open: set[web.WebSocketResponse] = set()
        self._acks: dict[str, asyncio.Future[Json]] = {}
        self._sent = 0

    def new_socket_url(self) -> str:
        ticket = secrets.token_hex(12)
        self._tickets.add(ticket)
        return f"{self._url}/link?ticket={ticket}"

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        ticket = request.query.get("ticket", "")
        if ticket not in self._tickets or len(self.connections) >= MAX_CONNECTIONS:
            raise web.HTTPForbidden
        self._tickets.remove(ticket)
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self._open.add(socket)
        try:
            await socket.send_json(self._hello())
            self.connections[socket] = request
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._take_ack(json.loads(frame.data))
        finally:
            self._open.discard(socket)
            self.connections.pop(socket, None)
        return socket

    def _hello(self) -> Json:
        return {
            "type": "hello",
            "num_connections": len(self.connections) + 1,
            "connection_info": {"app_id": APP_ID},
            "debug_info": {"approximate_connection_time": 18060},
        }

    def _take_ack(self, frame: Json) -> None:
        waiting = self._acks.get(frame.get("envelope_id", ""))
        if waiting and not waiting.done():
            waiting.set_result(frame.get("payload") or {})

    async def disconnect(self, reason: str) -> None:
        leaving, self.connections = self.connections, {}
        for socket in leaving:
            await socket.send_json({"type": "disconnect", "reason": reason})

    async def drop(self) -> None:
        leaving, self.connections = self.connections, {}
        for request in leaving.values():
            if request.transport:
                request.transport.abort()

    async def close(self, _: web.Application) -> None:
        for socket in list(self._open):
            await socket.close()

    async def send(self, kind: str, payload: Json, retry: int = 0) -> Json:
        """Returns what the acknowledgement carried."""
        try:
            async with asyncio.timeout(ACK_SECONDS):
                if self.request_url:
                    return await self._over_http(self.request_url, kind, payload, retry)
                return await self._over_socket(kind, payload, retry)
        except TimeoutError:
            raise NotAcknowledged(f"The app did not answer within {ACK_SECONDS} s.") from None
        except (aiohttp.ClientError, ConnectionError) as error:
            raise NotAcknowledged(f"The app could not be reached: {error}") from None

    async def _over_socket(self, kind: str, payload: Json, retry: int) -> Json:
        if not self.connections:
            raise NotAcknowledged("The app is not connected.")
        self._sent += 1
        socket = list(self.connections)[self._sent % len(self.connections)]
        envelope_id = str(uuid.uuid4())
        envelope: Json = {"type": kind, "envelope_id": envelope_id, "payload": payload}
        envelope["accepts_response_payload"] = kind != "events_api"
        if kind == "events_api":
            envelope |= {"retry_attempt": retry, "retry_reason": "timeout" if retry else ""}
        self._acks[envelope_id] = asyncio.get_running_loop().create_future()
        try:
            await socket.send_json(envelope)
            return await self._acks[envelope_id]
        finally:
            del self._acks[envelope_id]

    async def _over_http(self, url: str, kind: str, payload: Json, retry: int) -> Json:
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
            body, content_type = urlencode(form), "application/x-www-form-urlencoded"
        headers = {"Content-Type": content_type} | self._signature(body)
        if retry:
            headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"}
        async with aiohttp.request("POST", url, data=body.encode(), headers=headers) as response:
            text = await response.text()
        if response.status != 200:
            raise NotAcknowledged(f"The app answered {response.status}: {text}")
        if text and response.content_type == "application/json":
            return dict(json.loads(text))
        return {"text": text} if text else {}

    def _signature(self, body: str) -> dict[str, str]:
        now = str(int(time.time()))
        mac = hmac.new(self.signing_secret.encode(), f"v0:{now}:{body}".encode(), hashlib.sha256)
        return {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": f"v0={mac.hexdigest()}"}
