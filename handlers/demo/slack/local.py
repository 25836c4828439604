"""The public interface of the local Slack. Its methods can be called from any thread."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Self, TypeVar

from aiohttp import web

from handlers.demo.loopback import LoopbackServer
from handlers.demo.slack import methods, payloads, reading
from handlers.demo.slack.delivery import Delivery
from handlers.demo.slack.faults import Fault
from handlers.demo.slack.model import BOT_USER_ID, TEAM_ID, Channel, File, Message, User, View
from handlers.demo.slack.reading import Json
from handlers.demo.slack.web_api import WebApi
from handlers.demo.slack.workspace import Workspace

T = TypeVar("T")
Attachments = Iterable[tuple[str, str | bytes]]


class LocalSlack:
    """Everyone is in every channel. `scopes=None` grants every scope but `chat:write.public`."""

    team_id = TEAM_ID
    bot_user_id = BOT_USER_ID

    def __init__(self, scopes: Iterable[str] | None = None, rate_limits: bool = False) -> None:
        self._server = LoopbackServer()
        self._space = Workspace(self._server.url, None if scopes is None else frozenset(scopes))
        self._delivery = Delivery(self._server.url)
        self._api = WebApi(self._space, self._delivery.new_socket_url, rate_limits)
        self._events: dict[str, Json] = {}
        self.api_url = f"{self._server.url}/api/"
        self.bot_token = self._api.bot_token
        self.app_token = self._api.app_token
        self.signing_secret = self._delivery.signing_secret
        self.calls = self._api.calls
        self.refusals = self._api.refusals

    def __enter__(self) -> Self:
        app = web.Application(client_max_size=64 * 2**20)
        app.add_routes([*self._api.routes(), web.get("/link", self._delivery.accept)])
        app.on_shutdown.append(self._delivery.close)
        self._server.start(app)
        return self

    def __exit__(self, *_: object) -> None:
        self._server.stop()

    # Setting up

    def add_user(
        self,
        id: str,
        name: str,
        email: str | None = None,
        guest: bool = False,
        external: bool = False,
    ) -> None:
        with self._space.lock:
            self._space.users[id] = User(id, name, email, guest, external)

    def place_in_organisation(self, id: str, teams: Iterable[str], home: str | None) -> None:
        """Also makes the workspace a part of an Enterprise organisation."""
        with self._space.lock:
            self._space.is_enterprise = True
            self._space.users[id] = replace(self._space.user(id), teams=tuple(teams), home=home)

    def add_channel(
        self,
        id: str,
        name: str,
        private: bool = False,
        bot_is_member: bool = True,
        shared_externally: bool = False,
        archived: bool = False,
    ) -> None:
        """Adding an existing channel changes its settings and keeps its messages."""
        channel = Channel(id, name, private, bot_is_member, shared_externally, archived)
        with self._space.lock:
            self._space.channels[id] = channel

    def add_user_group(self, id: str, users: Iterable[str]) -> None:
        with self._space.lock:
            self._space.groups[id] = list(users)

    def deliver_to(self, url: str | None) -> None:
        """Send signed HTTP requests to `url` instead of using Socket Mode."""
        self._delivery.request_url = url

    # What people do. A user's id as the channel means their direct messages with the bot.

    def command(self, text: str, *, user: str, channel: str) -> None:
        """`status 7` is short for `/jobdoctor status 7`."""
        name, _, rest = text.partition(" ") if text.startswith("/") else ("/jobdoctor", "", text)
        with self._space.lock:
            self._check_may_use_commands(user)
            channel = self.channel_id(channel)
            payload = payloads.command(self._space, name, rest, user, channel)
        ack = self._send("slash_commands", payload)
        if ack.get("text") or ack.get("blocks"):
            with self._space.lock:
                methods.answer(self._space, channel, user, ack)

    def click(self, label: str, *, on: Message | View, user: str, block: int | None = None) -> None:
        """Clicks the button with this label, or else the first whose label starts with it.

        `block` is the position of the block to look in, where several have such a button.
        """
        if on.only_for not in (None, user):
            raise PermissionError(f"Only {on.only_for} can see that message.")
        blocks = on.blocks if block is None else on.blocks[block : block + 1]
        matches = [(b, e) for b, e in reading.buttons(blocks) if _label(e).startswith(label)]
        if not matches:
            raise LookupError(f"No button {label!r} among {on.buttons} on:\n{on.shown}")
        holder, button = min(matches, key=lambda match: _label(match[1]) != label)
        with self._space.lock:
            payload = payloads.click(self._space, on, holder, button, user)
        self._send("interactive", payload)

    def open_home(self, user: str, tab: str = "home") -> None:
        """Opens the app's Home tab, or with `tab="messages"` the direct message beside it."""
        with self._space.lock:
            event = payloads.home_opened(self._space, self._space.user(user).id, tab)
        self._send("events_api", event)

    def shortcut(self, callback_id: str, *, on: Message, user: str) -> None:
        if on.only_for:
            raise PermissionError("Shortcuts are not offered on ephemeral messages.")
        with self._space.lock:
            self._check_may_use_commands(user)
            payload = payloads.shortcut(self._space, callback_id, on, user)
        self._send("interactive", payload)

    def say(
        self,
        text: str,
        *,
        user: str,
        channel: str,
        thread: Message | None = None,
        files: Attachments = (),
    ) -> Message:
        """Posts `text`, which must be escaped. Only direct messages and mentions reach the app."""
        space = self._space
        with space.lock:
            channel = self.channel_id(channel)
            thread_ts = space.thread(channel, (thread.thread_ts or thread.ts) if thread else None)
            new = [space.new_file(n, c.encode() if isinstance(c, str) else c) for n, c in files]
            shared = space.share(new, channel, thread_ts)
            author = space.user(user).id
            message = space.add(channel, user=author, text=text, thread_ts=thread_ts, files=shared)
            event = payloads.event(space, message)
        if event:
            self._events[message.ts] = event
            self._send("events_api", event)
        return message

    def mention(
        self,
        text: str,
        *,
        user: str,
        channel: str,
        thread: Message | None = None,
        files: Attachments = (),
    ) -> Message:
        text = f"<@{BOT_USER_ID}> {text}".rstrip()
        return self.say(text, user=user, channel=channel, thread=thread, files=files)

    def submit(self, view: View, values: Mapping[str, str], *, user: str) -> Json:
        """Submits `values`, keyed by block id. Returns the app's answer, perhaps with `errors`."""
        if view.user != user:
            raise PermissionError(f"Only {view.user} can see that dialog.")
        with self._space.lock:
            payload = payloads.submission(self._space, view, values, user)
        ack = self._send("interactive", payload)
        if stray := ack.get("errors", {}).keys() - payload["view"]["state"]["values"].keys():
            raise LookupError(f"The app's errors name {sorted(stray)}, which are no inputs.")
        with self._space.lock:
            if ack.get("response_action") in ("update", "push"):
                methods.show_view(self._space, view.id, user, ack["view"])
            elif ack.get("response_action") != "errors":
                self._space.views.pop(view.id, None)
        return ack

    def dismiss(self, view: View) -> None:
        with self._space.lock:
            self._space.views.pop(view.id, None)

    # What people see, oldest first

    def channel_id(self, channel_or_user: str) -> str:
        with self._space.lock:
            if channel_or_user in self._space.users:
                return self._space.direct_channel(channel_or_user).id
            return self._space.channels[channel_or_user].id

    def everything(self) -> list[Message]:
        with self._space.lock:
            return list(self._space.messages.values())

    def messages(self, channel: str) -> list[Message]:
        with self._space.lock:
            return self._space.in_channel(self.channel_id(channel))

    def replies(self, parent: Message) -> list[Message]:
        with self._space.lock:
            return self._space.in_channel(parent.channel, parent.ts)

    def private(self, user: str) -> list[Message]:
        return [message for message in self.everything() if message.only_for == user]

    def direct(self, user: str) -> list[Message]:
        return self.messages(user)

    def current(self, message: Message) -> Message:
        with self._space.lock:
            if message.ts not in self._space.messages:
                raise LookupError(f"This message was deleted:\n{message.shown}")
            return self._space.messages[message.ts]

    def files(self) -> list[File]:
        with self._space.lock:
            return list(self._space.files.values())

    def views(self, user: str) -> list[View]:
        with self._space.lock:
            return [view for view in self._space.views.values() if view.user == user]

    def home(self, user: str) -> View | None:
        with self._space.lock:
            return self._space.homes.get(user)

    def wait_for(self, condition: Callable[[], T | None], timeout: float = 20) -> T:
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting after {timeout} s. Slack holds:\n{self.dump()}")
            time.sleep(0.02)
        return value

    def dump(self) -> str:
        lines = [_described(message) for message in self.everything()] or ["no messages"]
        return "\n".join([*lines, f"refusals: {self.refusals}", f"last calls: {self.calls[-20:]}"])

    # Connections and faults

    def wait_until_connected(self, timeout: float = 20, connections: int = 1) -> None:
        self.wait_for(lambda: len(self._delivery.connections) >= connections, timeout)

    def disconnect(self, reason: str = "refresh_requested") -> None:
        """Asks the app to reconnect; nothing more is sent over its old connections."""
        self._server.run(self._delivery.disconnect(reason))

    def drop_connection(self) -> None:
        self._server.run(self._delivery.drop())

    def redeliver(self, message: Message) -> None:
        """Sends a message's event again, as Slack does after a late acknowledgement."""
        self._server.run(self._delivery.send("events_api", self._events[message.ts], retry=1))

    def fail(
        self,
        method: str,
        error: str | None = None,
        status: int | None = None,
        retry_after: int | None = None,
        times: int | None = 1,
    ) -> None:
        """Fails an API method, or `response_url`. With `times=None` it fails until `recover`."""
        self._plan(method, Fault(error, status, retry_after, times=_count(times)))

    def drop_reply(self, method: str, times: int | None = 1) -> None:
        """Does the work, then cuts the connection."""
        self._plan(method, Fault(drop_reply=True, times=_count(times)))

    def recover(self, method: str) -> None:
        with self._space.lock:
            self._api.faults.planned[method].clear()

    def _plan(self, method: str, fault: Fault) -> None:
        if method not in {*methods.METHODS, "apps.connections.open", "response_url"}:
            raise LookupError(f"The local Slack has no method {method}.")
        with self._space.lock:
            self._api.faults.planned[method].append(fault)

    def _send(self, kind: str, payload: Json) -> Json:
        return self._server.run(self._delivery.send(kind, payload))

    def _check_may_use_commands(self, user: str) -> None:
        self._space.require("commands")
        if self._space.user(user).external:
            raise PermissionError("People of another organisation cannot run the app's commands.")


def _label(button: Json) -> str:
    return str(button["text"]["text"])


def _count(times: int | None) -> float:
    return math.inf if times is None else times


def _described(message: Message) -> str:
    thread = f" in thread {message.thread_ts}" if message.thread_ts else ""
    reader = f" only for {message.only_for}" if message.only_for else ""
    files = "".join(f" [file {file.name}]" for file in message.files)
    shown = message.shown[:1500].replace("\n", "\n    ")
    return f"{message.channel} {message.ts}{thread}{reader}{files}:\n    {shown}"
